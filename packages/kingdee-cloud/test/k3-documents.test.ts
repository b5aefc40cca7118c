import { fakeKingdeeCloud, virtualClock } from '@sync/testing';
import { expect, test } from 'vitest';
import { createKingdeeCloud } from '../src/index.ts';

const call = { signal: new AbortController().signal, onRequest() {} };
const line = (n = 1, more = {}) => ({
  FMaterialID: { FNumber: `WL0000${n}` },
  FRealQty: n,
  FTaxPrice: '9.90',
  ...more,
});
const bill = (key, more = {}) => ({
  key,
  attempt: '1',
  record: {
    FBillNo: key,
    FDate: '2026-03-02 10:00:00',
    FCustomerID: { FNumber: 'CUST00001' },
    FEntity: [line()],
    ...more,
  },
});

function site(options = {}, quirks = {}) {
  const clock = virtualClock();
  const fake = fakeKingdeeCloud({ clock, records: { SAL_OUTSTOCK: 0 }, quirks });
  const { documents } = createKingdeeCloud(fake.options).documentSink({ form: 'SAL_OUTSTOCK', ...options });
  const saves = () => fake.requests.filter(({ url }) => url.pathname.includes('Save'));
  const answerSave = (body) =>
    fake.failNext({ status: 200, body }, { when: ({ url }) => url.pathname.includes('Save') });
  return { clock, fake, documents, saves, answerSave, bills: fake.form('SAL_OUTSTOCK').records };
}

test('a model is sent in its own order, without nulls, with instants as wall time, and has its references verified', async () => {
  const { documents, saves } = site();
  const more = {
    FDate: '2026-03-01T17:00:00.000Z',
    FNote: null,
    FEntity: [line(1, { FLot: { FNumber: null } })],
  };
  await documents.create([bill('A', more)], call);
  expect(saves()[0].body).toBe(
    '{"formid":"SAL_OUTSTOCK","data":{"IsDeleteEntry":true,"IsVerifyBaseDataField":true,"Model":[{"FBillNo":"A","FDate":"2026-03-02 01:00:00","FCustomerID":{"FNumber":"CUST00001"},"FEntity":[{"FMaterialID":{"FNumber":"WL00001"},"FRealQty":1,"FTaxPrice":"9.90"}]}]}}',
  );
});

test.each(['lose-reply', 'cut', 'html', { status: 503 }])(
  'a save that ends in %j is sent once',
  async (fault) => {
    const { clock, fake, documents, saves } = site();
    fake.failNext(fault, { when: ({ url }) => url.pathname.includes('Save') });
    await expect(clock.run(documents.create([bill('A')], call))).rejects.toMatchObject({
      notCarriedOut: false,
    });
    expect(saves()).toHaveLength(1);
  },
);

const error = (DIndex, Message) => ({ FieldName: null, Message, DIndex });

test.each([
  [
    'successes by number, whatever their place; interleaved errors; a bill in neither list',
    {
      IsSuccess: false,
      MsgCode: 11,
      Errors: [error(0, 'x'), error(3, 'y'), error(0, 'z')],
      SuccessEntitys: [{ Id: 7, Number: 'B', DIndex: 0 }],
    },
    [
      { key: 'A', refused: 'x; z' },
      { key: 'D', refused: 'y' },
      { key: 'B', id: '7' },
    ],
  ],
  [
    'keys in another case, ids as text, and a replaced number',
    { isSuccess: 'true', successEntitys: [{ id: '8', number: 'XSCK1', dIndex: '2' }] },
    [{ key: 'C', id: '8' }],
  ],
  [
    'a call limit that was met half way',
    {
      IsSuccess: false,
      MsgCode: 14,
      Errors: [error(1, 'x')],
      SuccessEntitys: [{ Id: 7, Number: 'A', DIndex: 0 }],
    },
    [
      { key: 'B', refused: 'x' },
      { key: 'A', id: '7' },
    ],
  ],
  [
    'a bad parameter, which refuses them all',
    { IsSuccess: false, MsgCode: 8, Errors: [error(0, 'x')] },
    [...'ABCD'].map((key) => ({ key, refused: 'x' })),
  ],
])('reads %s', async (_, ResponseStatus, answers) => {
  const { clock, documents, saves, answerSave } = site();
  answerSave({ Result: { ResponseStatus } });
  expect(
    await clock.run(
      documents.create(
        [...'ABCD'].map((key) => bill(key)),
        call,
      ),
    ),
  ).toEqual(answers);
  expect(saves()).toHaveLength(1);
});

test.each([
  [6, 'REQUEST_REFUSED'],
  [2, 'PERMISSION_DENIED'],
])('MsgCode %i is no verdict on a bill', async (MsgCode, code) => {
  const { documents, answerSave } = site();
  answerSave({ Result: { ResponseStatus: { IsSuccess: false, MsgCode, Errors: [error(0, 'x')] } } });
  await expect(documents.create([bill('A')], call)).rejects.toMatchObject({ code });
});

test('a look-up reads every line past a silent cap on pages, and takes a quote in a number as text', async () => {
  const { documents } = site({}, { maxLimit: 2, decimalsAsText: true });
  const wanted = [bill("O'1", { FEntity: [1, 2, 3].map((n) => line(n)) }), bill('B')];
  await documents.create(wanted, call);
  const found = await documents.find([...wanted, bill("x' or '1'='1")], call);
  expect(found.map(({ key, content }) => [key, content.FEntity.map((it) => it.FRealQty)])).toEqual([
    ["O'1", [1, 2, 3]],
    ['B', [1]],
  ]);
});

test("a key that the form lacks stops no other bill's look-up, and is blank if it names a price", async () => {
  const { documents } = site();
  const wanted = [bill('A', { FNope: 'x', FEntity: [line(1, { FNetPrice: 5 })] }), bill('B')];
  await documents.create(wanted, call);
  const [typo, sound] = await documents.find(wanted, call);
  expect(typo.content).not.toHaveProperty('FNope');
  expect(typo.content.FEntity[0].FNetPrice).toBeNull();
  expect(sound).toMatchObject({ key: 'B', status: 'saved' });
});

test('a lost save can be looked for in a form that has no FModifyDate', async () => {
  const { fake, documents } = site();
  const Errors = [error(0, '元数据中标识为FModifyDate的字段不存在')];
  fake.failNext(
    { status: 200, body: [[{ Result: { ResponseStatus: { IsSuccess: false, MsgCode: 9, Errors } } }]] },
    { when: ({ body }) => body.includes('FModifyDate') },
  );
  expect(await documents.find([{ ...bill('A'), lostAt: new Date(0) }], call)).toEqual([]);
});

test("another organisation's copy of a master is not ours", async () => {
  const { fake, documents } = site({ form: 'BD_MATERIAL' });
  const copy = fake.form('BD_MATERIAL').add({ FNumber: 'WL00001', 'FUseOrgId.FNumber': '200' });
  const record = { FNumber: 'WL00001', FUseOrgId: { FNumber: '200' } };
  expect(await documents.find([{ key: 'WL00001', record }], call)).toMatchObject([{ id: String(copy) }]);
});

test.each([
  [{ FBillNo: 'B' }, 'Its FBillNo is "B", but its key is "A"'],
  [{ fid: 100001 }, 'would overwrite'],
  [{ FEntity: [line(1, { FEntryID: 5 })] }, 'no FEntryID'],
])('a record with %j is not sent', (more, reason) => {
  const { documents } = site();
  expect(documents.check(bill('A', more).record, 'A')).toContain(reason);
  expect(documents.check(bill('A', { FID: 0 }).record, 'A')).toBeUndefined();
});

test('a bill that ends a whole call holds up no other, whichever the server blames', async () => {
  const { fake, documents, bills } = site();
  const wanted = [...'ABCD'].map((key) => bill(key));
  await documents.create(wanted, call);
  const known = (await documents.find(wanted, call)).map((stored) => ({ ...bill(stored.key), stored }));
  const body = {
    Result: { ResponseStatus: { IsSuccess: false, MsgCode: 11, Errors: [error(0, '是否继续？')] } },
  };
  fake.failNext(
    { status: 200, body },
    { times: 9, when: (request) => request.body.includes(known[2].stored.id) },
  );
  const answers = await documents.advance(known, 'submit', call);
  expect(answers.filter(({ refused }) => refused)).toMatchObject([{ key: 'C' }]);
  expect(bills.map((it) => it.FDocumentStatus)).toEqual(['B', 'B', 'A', 'B']);
});
