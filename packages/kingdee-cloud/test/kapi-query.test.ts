import { createSync, defineStrategy, memoryStore, readAll, timeWindow, watermark } from '@sync/core';
import { fakeKingdeeKapi } from '@sync/testing';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { createKingdeeKapi } from '../src/index.ts';
import { MINUTE_MS, path, site } from './kapi-site.ts';

/** Receipt notices after their first run. */
async function staged(options = {}, fakeOptions = {}, prepare = (_notices) => {}) {
  const { clock, fake, kapi } = site(fakeOptions);
  prepare(fake.receiptNotices);
  const strategy = defineStrategy({ name: 'notices', source: kapi.receiptNotices({ path, ...options }) });
  const sync = createSync({ store: memoryStore(), strategies: [strategy], clock });
  async function run(runOptions) {
    await clock.advance(MINUTE_MS);
    return clock.run(sync.run(strategy, runOptions));
  }
  const dataset = sync.dataset(strategy);
  return { clock, fake, notices: fake.receiptNotices, dataset, run, first: await run() };
}

const read = (make, fakeOptions = {}, range = {}) => {
  const { clock, fake, kapi } = site(fakeOptions);
  return { fake, records: clock.run(readAll(make(kapi, fake), { ...range, clock })) };
};

afterEach(() => vi.unstubAllEnvs());

describe('records', () => {
  test.each([false, true])('keep every digit of ids and amounts (bare ids: %s)', async (bareNumbers) => {
    const line = { id: '1900000000000000003', qty: '120', invqty: '0', price: '0.0000001' };
    const { dataset } = await staged({}, { receiptNotices: 0, quirks: { bareNumbers } }, (notices) => {
      notices.add({
        id: '1900000000000000001',
        billentry: [{ ...line, amount: '1234567890123.1234567891' }],
      });
      notices.add({ id: '1900000000000000002', billno: 'SL-2', acme_rank: 7, billentry: [] });
      notices.add({ id: '7' });
    });
    expect((await dataset.get('1900000000000000001')).billentry).toEqual([
      { ...line, seq: 1, amount: '1234567890123.1234567891' },
    ]);
    expect(await dataset.getBy('billno', 'SL-2')).toMatchObject({
      id: '1900000000000000002',
      acme_rank: 7,
      billentry: [],
    });
    expect((await dataset.get('7')).id).toBe('7');
  });

  test("take types for the tenant's own fields, in entries too", async () => {
    const { records } = read(
      (kapi, fake) => {
        fake.receiptNotices.add({
          acme_rate: '1.5',
          billentry: [{ qty: '2', acme_qty: '3', acme_price: '4' }],
        });
        return kapi.receiptNotices({
          path,
          fields: { acme_rate: 'decimal', billentry: { acme_qty: 'decimal' } },
        });
      },
      { receiptNotices: 0 },
    );
    expect(await records).toMatchObject([
      { acme_rate: '1.5', billentry: [{ qty: '2', acme_qty: '3', acme_price: 4 }] },
    ]);
  });

  test('with shuffled entries are no change, and cost no further call', async () => {
    const { first, run, dataset, notices } = await staged(
      {},
      { receiptNotices: 450, quirks: { entries: 'shuffled' } },
    );
    // Signing in, and five pages.
    expect(first.requests).toBe(1 + 5);
    expect(await run({ mode: 'full' })).toMatchObject({ unchanged: 450, updated: 0 });
    const { id } = notices.all().find(({ billentry }) => billentry.length === 4);
    expect((await dataset.get(id)).billentry.map(({ seq }) => seq)).toEqual([1, 2, 3, 4]);
  });

  test('of any query come over real HTTP, with an empty list for null entries', async () => {
    const fake = fakeKingdeeKapi({ salesOrders: 0 });
    const id = fake.salesOrders.add({ billentry: [] });
    const { url, close } = await fake.listen();
    onTestFinished(close);
    const kapi = createKingdeeKapi({ ...fake.options, baseUrl: url, fetch: undefined });
    const source = kapi.query({ path: '/kapi/v2/acme/sm/sm_salorder/list' });
    expect(await readAll(source)).toEqual([fake.salesOrders.get(id)]);
  });

  test('that share a bill number are both kept', async () => {
    const { dataset } = await staged({}, {}, (notices) => notices.add({ billno: 'SL-000001' }));
    expect(await dataset.findBy('billno', 'SL-000001')).toHaveLength(2);
  });
});

describe('incremental runs', () => {
  test('take one call when nothing is new, and drop a removed line', async () => {
    const { notices, dataset, run } = await staged({}, { receiptNotices: 300 });
    expect(await run()).toMatchObject({ mode: 'incremental', requests: 1, fetched: 0, warnings: [] });
    const { id, billentry } = notices.all().find((notice) => notice.billentry.length > 1);
    notices.edit(id, { billentry: billentry.slice(0, 1) });
    expect(await run()).toMatchObject({ requests: 1, fetched: 1, warnings: [] });
    expect((await dataset.get(id)).billentry).toHaveLength(1);
  });

  test('leave a record with no modifytime, an unstamped change and a delete to the full run', async () => {
    const { notices, dataset, run } = await staged({}, { quirks: { statusChangeStamps: false } });
    const [stocked, removed] = notices.ids();
    const unstamped = notices.add({ modifytime: null });
    notices.putIntoStock(stocked);
    notices.remove(removed);
    expect((await run()).fetched).toBe(0);
    await run({ mode: 'full' });
    expect(await dataset.get(unstamped)).toMatchObject({ modifytime: null });
    expect((await dataset.get(stocked)).billentry[0].invqty).toBe(notices.get(stocked).billentry[0].qty);
    expect(await dataset.get(removed)).toBeUndefined();
  });

  test.each(['UTC', 'America/Los_Angeles', 'Pacific/Kiritimati'])(
    'send wall time under TZ=%s',
    async (zone) => {
      vi.stubEnv('TZ', zone);
      const { fake, run } = await staged();
      await run();
      expect(fake.queries.map(({ filter }) => filter)).toEqual([
        {},
        { start_modifytime: '2026-03-01 23:50:59', end_modifytime: '2026-03-03 00:02:01' },
      ]);
    },
  );

  test('use the names and the time format that the API has', async () => {
    const { fake, run } = await staged({
      changedAt: 'createtime',
      bounds: { until: false },
      timeFormat: 'iso',
    });
    expect((await run()).warnings).toEqual([]);
    expect(fake.queries.at(-1).filter).toEqual({ start_createtime: '2026-03-01T23:50:59.000+08:00' });
  });

  test('give full runs a start too, for an API that demands one', async () => {
    const cursor = timeWindow({ earliest: new Date('2020-01-01T00:00:01+08:00') });
    const { fake, dataset } = await staged({ cursor });
    expect(fake.queries[0].filter.start_modifytime).toBe('2020-01-01 00:00:00');
    expect(await dataset.count()).toBe(30);
  });

  test('notice an ignored watermark, even with no echo', async () => {
    const options = { cursor: watermark('billno'), bounds: { since: 'from' } };
    const { run } = await staged(options, { quirks: { echo: false } });
    expect((await run()).warnings).toEqual([expect.stringContaining('ignores the filter "from"')]);
  });

  test('follow the largest bill number on request', async () => {
    const { fake, notices, dataset, run } = await staged({ cursor: watermark('billno') });
    const added = notices.add();
    expect(await run()).toMatchObject({ fetched: 2, warnings: [] });
    expect(fake.queries.at(-1).filter).toEqual({ start_billno: 'SL-000030' });
    expect((await dataset.get(added)).billno).toBe('SL-000031');
  });
});

describe.each([
  ['ignores', { timeFilter: false }],
  ['ignores', { timeFilter: false, echo: false }],
  ['ignores', { timeFilter: false, echo: false, isoTimes: true }],
  ['refuses', { timeFilter: false, undeclared: 'refused' }],
])('an API that %s the window (%j)', (how, quirks) => {
  test('is noticed once, and read whole', async () => {
    const { notices, dataset, run } = await staged({ pageSize: 10 }, { quirks });
    const [id] = notices.ids();
    notices.edit(id, { comment: '改过' });
    expect((await run()).warnings).toEqual([expect.stringContaining(`${how} the filter "start_modifytime"`)]);
    expect((await dataset.get(id)).comment).toBe('改过');
    expect(await dataset.count()).toBe(30);
  });

  test('still gives just the range that was asked for', async () => {
    const range = {
      since: new Date('2026-03-01T21:00:00+08:00'),
      until: new Date('2026-03-01T22:00:00+08:00'),
    };
    const idsUnder = async (given) =>
      (await read((kapi) => kapi.query({ path }), { quirks: given }, range).records).map(({ id }) => id);
    expect(await idsUnder(quirks)).toHaveLength(6);
    expect(await idsUnder(quirks)).toEqual(await idsUnder({ bounds: 'exclusive' }));
  });
});

describe('a fixed filter', () => {
  const closeOne = (notices) =>
    notices.edit(notices.ids()[0], { closestatus: 'B', biztime: '2026-02-01 00:00:00' });

  test('is sent without its blanks, and raises no warning when it is applied', async () => {
    const { fake, first, dataset } = await staged({ filter: { billstatus: ['B'], billno: '', org: null } });
    expect(fake.queries[0].filter).toEqual({ billstatus: ['B'] });
    expect([await dataset.count(), first.warnings]).toEqual([3, []]);
  });

  test.each([
    [{ closestatus: 'B' }, {}],
    [{ closestatus: ['B'] }, { echo: false }],
    [{ closestatus: 'B', billstatus: ['B', 'C'] }, {}],
    [{ end_biztime: '2026-02-01' }, {}],
  ])('%j is applied here if the API ignores it (%j)', async (filter, quirks) => {
    const { first, dataset } = await staged({ filter, pageSize: 10 }, { quirks }, (notices) => {
      for (const id of notices.ids()) notices.edit(id, { biztime: '2026-02-02 00:00:00' });
      closeOne(notices);
    });
    expect(await dataset.count()).toBe(1);
    expect(first.warnings).toEqual([
      expect.stringContaining(`ignores the filter "${Object.keys(filter)[0]}"`),
    ]);
  });

  test('that is applied here lets a record leave the dataset', async () => {
    const { notices, dataset, run } = await staged({ filter: { closestatus: 'A' } });
    closeOne(notices);
    await run({ mode: 'full' });
    expect(await dataset.count()).toBe(29);
  });

  test('that rows cannot be checked against is reported, and loses nothing', async () => {
    const { first, dataset } = await staged({ filter: { org_number: '100' } });
    expect(first.warnings).toEqual([expect.stringMatching(/"org_number".*are kept/)]);
    expect(await dataset.count()).toBe(30);
  });

  test('that the API applies as a pattern is left to the API', async () => {
    const { records } = read((kapi, fake) => {
      const rows = [{ id: '1', billno: 'SL-1' }];
      const body = { rows, lastPage: true, totalCount: 1, filter: "[billno like 'SL%']" };
      fake.failNext({ status: 200, body }, { when: ({ url }) => url.pathname === path });
      return kapi.query({ path, filter: { billno: 'SL' } });
    });
    expect(await records).toHaveLength(1);
  });
});

describe('options', () => {
  const { kapi } = site();

  test.each([
    [{}, /path/],
    [{ path: 'http://127.0.0.1/kapi/v2/x' }, /no host/],
    [{ path, filter: { pageNo: 1 } }, /filter\.pageNo/],
    [{ path, filter: { billno: [] } }, /filter\.billno/],
    [{ path, method: 'GET', filter: { billno: ['A'] } }, /needs a POST/],
    [{ path, fields: { qty: 'money' } }, /fields\.qty/],
    [{ path, filter: { start_modifytime: '2020-01-01' } }, /earliest/],
    [{ path, pagesize: 5 }, /pagesize.*pageSize/],
  ])('%j is refused', (options, message) => expect(() => kapi.query(options)).toThrow(message));

  test('inventory needs its organisation and a key', () => {
    expect(() => kapi.inventory({})).toThrow(/org: required; key: required/);
  });

  test('whatever decides the records is in the scope', () => {
    const variants = [
      {},
      { filter: { billstatus: 'C' } },
      { fields: { a: 'decimal' } },
      { cursor: watermark('billno') },
    ];
    const sources = variants.map((options) => kapi.receiptNotices({ path, ...options }));
    sources.push(site({}, { username: 'other' }).kapi.receiptNotices({ path }));
    expect(new Set(sources.map(({ scope }) => JSON.stringify(scope))).size).toBe(5);
  });
});
