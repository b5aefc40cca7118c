import { readAll } from '@sync/core';
import { type FakeKingdeeCloudOptions, fakeKingdeeCloud, virtualClock } from '@sync/testing';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { createKingdeeCloud, filter } from '../src/index.ts';

function setUp(options: FakeKingdeeCloudOptions = {}) {
  const fake = fakeKingdeeCloud(options);
  return { fake, k3: createKingdeeCloud({ ...fake.options, retry: { minDelayMs: 0 } }) };
}

const ORDERS = 'PUR_PurchaseOrder';
const ENTRY = 'FPOOrderEntry_FEntryID';

const inOrder = <T extends { FID: string }>(bills: T[]) =>
  bills.toSorted((a, b) => a.FID.localeCompare(b.FID));

afterEach(() => vi.unstubAllEnvs());

describe('records', () => {
  test('a bill is one record, with flat keys, and its lines in order', async () => {
    const { k3 } = setUp({ records: { [ORDERS]: 1 }, linesPerBill: 2 });
    const source = k3.billQuery({
      form: ORDERS,
      key: 'FID',
      fields: { FBillNo: 'string', 'FSupplierId.FNumber': 'string' },
      lines: { key: ENTRY, fields: { 'FMaterialId.FNumber': 'string', FQty: 'decimal' } },
    });
    expect(await readAll(source)).toEqual([
      {
        FID: '100001',
        FBillNo: 'CGDD00001',
        FSupplierId_FNumber: 'VEN00002',
        lines: [
          { [ENTRY]: '500001', FMaterialId_FNumber: 'WL00002', FQty: '2' },
          { [ENTRY]: '500002', FMaterialId_FNumber: 'WL00003', FQty: '5.25' },
        ],
      },
    ]);
    expect(source).toMatchObject({
      indexes: ['FBillNo'],
      timeZone: 'Asia/Shanghai',
      fields: { FID: { type: 'id' }, lines: { type: 'json', fields: { FQty: { type: 'decimal' } } } },
    });
  });

  test.each([0, null] as const)(
    'bills of any length survive a hidden cap, with %s for no line',
    async (emptyEntryId) => {
      const { fake, k3 } = setUp({ records: { [ORDERS]: 0 }, quirks: { maxLimit: 4, emptyEntryId } });
      const sizes = [0, 3, 4, 13, 0, 0, 1, 8, 0];
      for (const lineCount of sizes) fake.form(ORDERS).add({}, { lineCount });
      expect(inOrder(await readAll(k3.purchaseOrders())).map(({ lines }) => lines.length)).toEqual(sizes);
      expect(
        await readAll(k3.billQuery({ form: ORDERS, key: ENTRY, fields: { FBillNo: 'unknown' } })),
      ).toHaveLength(29);
    },
  );

  test.each([false, true])(
    '19-digit ids and 23-digit amounts keep every digit (as text: %s)',
    async (decimalsAsText) => {
      const { fake, k3 } = setUp({ records: { [ORDERS]: 0 }, latencyMs: 1, quirks: { decimalsAsText } });
      const ids = Array.from({ length: 30 }, (_, i) => String(1_900_000_000_000_000_001n + BigInt(i)));
      const linesOf = (id: string) =>
        [0n, 1n, 2n].map((n) => ({ [ENTRY]: String(BigInt(id) * 3n + n), FQty: '1234567890123.1234567891' }));
      for (const FID of ids) fake.form(ORDERS).add({ FID, lines: linesOf(FID) });
      const bills = await readAll(k3.purchaseOrders({ pageSize: 2 }));
      expect(inOrder(bills)).toMatchObject(ids.map((FID) => ({ FID, lines: linesOf(FID) })));
      expect(fake.stats.peakConcurrency).toBeGreaterThan(1);
    },
  );

  test('a text key is quoted and read in one stream, even if it is all digits', async () => {
    const { fake, k3 } = setUp({ records: { STK_Inventory: 0 } });
    const ids = [...Array.from({ length: 120 }, (_, i) => String(i + 1)), "it's", 'B', 'a'];
    for (const FID of ids) fake.form('STK_Inventory').add({ FID });
    expect((await readAll(k3.inventory({ pageSize: 1 }))).map(({ FID }) => FID)).toEqual(
      fake.form('STK_Inventory').ids(),
    );
  });

  test('each type reads its blanks and odd spellings', async () => {
    const fields = {
      FID: 'number',
      A: 'text',
      B: 'text',
      C: 'text',
      D: 'number',
      E: 'number',
      F: 'boolean',
      G: 'date',
    } as const;
    const { fake, k3 } = setUp({ forms: { X: { key: 'FID', fields } }, quirks: { emptyText: ' ' } });
    fake.form('X').add({ A: '', B: ' padded ', D: 0, E: '0.0000001', F: true });
    const declared = {
      A: 'string',
      B: 'unknown',
      C: 'string!',
      D: 'id',
      E: 'decimal',
      F: 'boolean',
      G: 'date',
    } as const;
    expect(await readAll(k3.billQuery({ form: 'X', key: 'FID', fields: declared }))).toEqual([
      { FID: '100001', A: '', B: ' padded ', C: '', D: null, E: '0.0000001', F: true, G: null },
    ]);
  });

  test('auxiliary data can be narrowed to categories', async () => {
    const source = setUp().k3.auxiliaryData({ categories: ['Region', 'Colour'] });
    const first = (await readAll(source)).filter(({ FNumber }) => FNumber === '01');
    expect(first.map(source.key).sort()).toEqual([
      ['Colour', '01'],
      ['Region', '01'],
    ]);
    expect(first).toContainEqual({
      FEntryID: expect.any(String),
      FNumber: '01',
      FDataValue: '地区1',
      FDescription: null,
      FId_FNumber: 'Region',
      FSeq: 1,
    });
  });

  test('the scope changes with tenant, form, filter and fields, and not with the secret', () => {
    const { fake, k3 } = setUp();
    const other = (options: object) => createKingdeeCloud({ ...fake.options, ...options }).units();
    const sources = [
      k3.units(),
      k3.currencies(),
      k3.units({ where: filter`FNumber = ${'1'}` }),
      k3.units({ fields: { FForbidDate: 'date' } }),
      other({ accountId: 'other' }),
      other({ baseUrl: 'http://127.0.0.2/K3Cloud' }),
    ];
    expect(new Set(sources.map(({ scope }) => JSON.stringify(scope))).size).toBe(sources.length);
    expect(other({ appSecret: 'rotated' }).scope).toEqual(k3.units().scope);
  });
});

test.each(['UTC', 'America/Los_Angeles', 'Pacific/Kiritimati'])(
  "windows are in the server's zone on a host in %s",
  async (zone) => {
    vi.stubEnv('TZ', zone);
    const { fake, k3 } = setUp({ clock: virtualClock('2026-03-09T00:00:00Z') });
    // 02:30 on that day does not exist in Los Angeles.
    for (const [i, time] of ['02:29:59.9', '02:30:00', '02:45:00.5', '02:45:01'].entries()) {
      fake.form('BD_UNIT').edit(100001 + i, { FModifyDate: `2026-03-08T${time}` });
    }
    const units = await readAll(k3.units(), {
      since: new Date('2026-03-07T18:30:00Z'),
      until: new Date('2026-03-07T18:45:00Z'),
    });
    expect(units.map(({ FModifyDate }) => FModifyDate)).toEqual([
      '2026-03-08T02:30:00',
      '2026-03-08T02:45:00.5',
    ]);
  },
);

test('a large form is read in under a third of the time of one stream', async () => {
  const clock = virtualClock();
  const { fake, k3 } = setUp({
    clock,
    records: { [ORDERS]: 5000 },
    linesPerBill: 5,
    latencyMs: 50,
    msPerRow: 5,
  });
  const timeOf = async (client: typeof k3) => {
    const began = clock.now();
    expect(await clock.run(readAll(client.purchaseOrders({ pageSize: 100 })))).toHaveLength(5000);
    return clock.now() - began;
  };
  expect(await timeOf(k3)).toBeLessThan(
    (await timeOf(createKingdeeCloud({ ...fake.options, concurrency: 1 }))) / 3,
  );
});

describe('errors', () => {
  describe.each(['row', 'list', 'object', 'topLevel', 'plainText'] as const)('as %s', (errorShape) => {
    test('an unknown field is named', async () => {
      const source = setUp({ quirks: { errorShape } }).k3.units({ fields: { F_Missing: 'string' } });
      await expect(readAll(source)).rejects.toMatchObject({
        code: 'REQUEST_REFUSED',
        message: expect.stringContaining('F_Missing'),
      });
    });

    test('a session lost in mid-scan is renewed', async () => {
      const { fake, k3 } = setUp({ quirks: { errorShape } });
      fake.beforeRequest(() => fake.stats.requests === 4 && fake.dropSessions());
      expect(await readAll(k3.units({ pageSize: 10 }))).toHaveLength(30);
      expect(fake.auth.logins).toBe(2);
    });
  });

  test.each(['{}', 'null', '"ok"', '[[1]]', '[[1,{}]]', '[{"FUNITID":1}]', 'OK', ''])(
    'the body %j is neither data nor "no rows"',
    async (body) => {
      const { fake, k3 } = setUp();
      fake.failNext({ status: 200, body }, { times: 9, when: ({ url }) => url.pathname.includes('Query') });
      const source = k3.billQuery({ form: 'BD_UNIT', key: 'FUNITID', fields: { FName: 'string' } });
      await expect(readAll(source)).rejects.toMatchObject({ code: 'BAD_RESPONSE' });
    },
  );

  test('locks and call limits are waited out, and a missing permission is not', async () => {
    const { fake, k3 } = setUp();
    fake.refuseNext(13);
    fake.refuseNext(14);
    expect(await readAll(k3.units())).toHaveLength(30);
    fake.refuseNext(2);
    await expect(readAll(k3.units())).rejects.toMatchObject({ code: 'PERMISSION_DENIED', vendorCode: '2' });
  });

  test.each([
    [{ fields: { FQty: 'decimal' } }, /several rows where FID is 100001.*"lines"/],
    [{ fields: { FBillNo: 'decimal' } }, /FBillNo is declared as "decimal"/],
    [{ form: 'Nothing' }, /Nothing/],
  ] as const)('a wrong declaration %o fails, and says why', async (options, message) => {
    const source = setUp().k3.billQuery({ form: ORDERS, key: 'FID', fields: {}, ...options });
    await expect(readAll(source)).rejects.toThrow(message);
  });

  test('two fields that flatten to one name are refused', () => {
    expect(() => setUp().k3.units({ fields: { 'FA.FB': 'string', FA_FB: 'string' } })).toThrow(
      /FA_FB and FA.FB/,
    );
  });
});

describe('other operations', () => {
  test("describe gives a form's keys and fields", async () => {
    const form = await setUp().k3.describe(ORDERS);
    expect(form).toMatchObject({
      form: ORDERS,
      key: 'FID',
      lines: [{ entity: 'FPOOrderEntry', key: ENTRY }],
    });
    expect(form.fields).toContainEqual({
      key: 'FMaterialId',
      name: 'MaterialId',
      entity: 'FPOOrderEntry',
      required: false,
      references: 'BD_MATERIAL',
    });
  });

  test('request sends a read again, and a write never', async () => {
    const { fake, k3 } = setUp();
    const data = { FormId: 'BD_UNIT', FieldKeys: 'FNumber', FilterString: 'FUNITID=100001' };
    fake.failNext('lose-reply', { when: ({ url }) => url.pathname.includes('BillQuery') });
    expect(await k3.request({ operation: 'BillQuery', data })).toEqual([{ FNumber: 'UOM00001' }]);
    fake.failNext('lose-reply');
    await expect(
      k3.request({ operation: 'Save', form: 'BD_UNIT', data: { Model: { FID: 2n ** 60n } } }),
    ).rejects.toMatchObject({ code: 'UNAVAILABLE' });
    expect(fake.requests.filter(({ url }) => url.pathname.includes('Save')).map(({ body }) => body)).toEqual([
      '{"formid":"BD_UNIT","data":{"Model":{"FID":1152921504606846976}}}',
    ]);
  });
});
