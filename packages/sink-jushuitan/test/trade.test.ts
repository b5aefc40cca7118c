import { defineStrategy, formatWallTime, readAll } from '@sync/core';
import { createJushuitan } from '@sync/sink-jushuitan';
import { fakeJushuitan, sourceConformance } from '@sync/testing';
import { describe, expect, test } from 'vitest';
import { DAY_MS, merchant, syncOf } from './merchant.ts';

const wall = (at) => formatWallTime(at, 'Asia/Shanghai');
const KINDS = { salesOutbound: 'outbound', salesReturns: 'returns', otherMovements: 'movements' };

/** Adds documents evenly over a stretch of days that ends `until` days ago. */
function fill(table, clock, count, from, until = 1) {
  return Array.from({ length: count }, (_, at) =>
    table.add({ modified: wall(clock.now() - DAY_MS * (from - ((from - until) * at) / count)) }),
  );
}

/** A merchant whose documents of one kind are copied from `days` ago. */
function copying(kind = 'salesOutbound', quirks = {}, days = 10) {
  const jst = merchant({ quirks });
  const source = jst.client[kind]({ since: new Date(jst.clock.now() - days * DAY_MS) });
  const { sync, run } = syncOf(jst.clock, [defineStrategy({ name: 'documents', source })]);
  const copy = sync.dataset('documents');
  return { ...jst, table: jst.fake[KINDS[kind]], copy, run: (options) => run('documents', options) };
}

describe.each([
  ['salesOutbound', { unnamedStatuses: 'all' }],
  ['salesReturns', { bounds: 'exclusive', startTs: 'exclusive', looseTypes: true }],
  ['otherMovements', { unwrappedPages: true }],
])('%s under %j', (kind, quirks) => {
  sourceConformance(test, ({ clock }) => {
    const fake = fakeJushuitan({ clock, quirks });
    const table = fake[KINDS[kind]];
    fill(table, clock, 110, 5);
    return {
      source: createJushuitan(fake.options)[kind]({ since: new Date(clock.now() - 6 * DAY_MS) }),
      ids: () => table.all().map(({ io_id }) => io_id),
      add: (at) => table.add({ modified: wall(at) }).io_id,
      edit: (id, at) => table.edit(id, { status: 'Cancelled', modified: wall(at) }),
      remove: table.remove,
      beforeRequest: fake.beforeRequest,
    };
  });
});

describe.each(Object.keys(KINDS))('%s', (kind) => {
  test('leaves history out, also when it is edited, and does not page through it', async () => {
    const { table, clock, copy, run } = copying(kind);
    const [old] = fill(table, clock, 2000, 300, 11);
    fill(table, clock, 120, 9);
    const report = await run();
    expect(report).toMatchObject({ created: 120, warnings: [] });
    expect(report.requests).toBeLessThan(20);

    table.edit(old.io_id, { remark: '补记' });
    table.add();
    expect(await run()).toMatchObject({ mode: 'incremental', created: 1 });
    expect(await copy.get(old.io_id)).toBeUndefined();
  });

  test('sees a cancellation although the query hides it unless asked', async () => {
    const { table, clock, copy, run } = copying(kind, { unnamedStatuses: 'confirmed' });
    const [first] = fill(table, clock, 3, 9);
    await run();
    table.edit(first.io_id, { status: 'Cancelled' });
    await run();
    expect(await copy.get(first.io_id)).toMatchObject({ status: 'Cancelled' });
  });

  test('a daily full run reads a week, mends what changed unnoticed, and deletes nothing', async () => {
    const { table, clock, copy, run } = copying(kind, {}, 400);
    const documents = fill(table, clock, 1500, 390);
    await run();
    for (const { io_id } of documents.slice(0, 700)) table.remove(io_id);
    const { io_id, ts, modified } = documents.at(-3);
    table.edit(io_id, { remark: '改过', ts, modified });
    await clock.advance(DAY_MS);
    const report = await run();
    expect(report).toMatchObject({ mode: 'full', deleted: 0, updated: 1 });
    expect(report.requests).toBeLessThan(12);
    expect(await copy.count()).toBe(1500);
  });

  test('needs a real "since"', () => {
    const { client } = merchant();
    for (const options of [undefined, {}, { since: 'yesterday' }, { since: new Date(Number.NaN) }])
      expect(() => client[kind](options)).toThrow(/since/);
  });
});

test('"since" is wall time in the zone of the merchant, and includes its own second', async () => {
  const { fake, client, clock } = merchant();
  for (const io_date of ['2026-02-01 07:59:59', '2026-02-01 08:00:00']) fake.outbound.add({ io_date });
  for (const since of ['2026-02-01 08:00:00', new Date('2026-02-01T00:00:00Z')]) {
    const records = await clock.run(readAll(client.salesOutbound({ since }), { clock }));
    expect(records).toMatchObject([{ io_date: '2026-02-01 08:00:00' }]);
  }
});

test('a later "since" takes the earlier documents out, so that they are never posted', async () => {
  const { fake, client, clock } = merchant();
  fill(fake.outbound, clock, 10, 10.5, 0.5);
  const from = (days) => [
    defineStrategy({
      name: 'out',
      source: client.salesOutbound({ since: new Date(clock.now() - days * DAY_MS) }),
    }),
  ];
  const { store, run } = syncOf(clock, from(20));
  await run('out');
  expect(await syncOf(clock, from(8), store).run('out')).toMatchObject({ deleted: 3 });
});

test.each(['all', 'confirmed'])(
  'a first run finds settled and archived shipments (%s)',
  async (unnamedStatuses) => {
    const { table, copy, run } = copying('salesOutbound', { unnamedStatuses });
    const ids = [{ status: 'Archive' }, { archived: true }, { archived: true, status: 'Archive' }].map(
      table.add,
    );
    await run();
    for (const { io_id } of ids) expect(await copy.get(io_id)).toMatchObject({ is_shipped: true });
  },
);

test('only Confirmed and Archive are shipped', async () => {
  const { table, copy, run } = copying();
  const statuses = ['WaitConfirm', 'OuterConfirming', 'Confirmed', 'Archive', 'Delete', 'Cancelled'];
  const ids = statuses.map((status) => table.add({ status }).io_id);
  await run();
  const records = await Promise.all(ids.map((id) => copy.get(id)));
  expect(records.map(({ is_shipped }) => is_shipped)).toEqual([false, false, true, true, false, false]);
});

test.each(['absent', 'null', 'zero'])(
  'a price hidden as %s is null, and a free one is 0',
  async (hiddenPrices) => {
    const { fake, table, copy, run } = copying('salesOutbound', {
      hiddenPrices,
      looseTypes: hiddenPrices === 'null',
    });
    const sold = (shop_id, sale_price) =>
      table.add({ shop_id, items: [{ sku_id: 'A', qty: 2, sale_price }] }).io_id;
    fake.shops.push({ shop_id: '14', shop_name: '已停用', shop_site: '拼多多', enabled: false });
    const [tmall, closed, free, paid] = [
      sold('12', '9.9'),
      sold('14', '9.9'),
      sold('13', '0'),
      sold('11', '9.9'),
    ];
    await run();
    for (const id of [tmall, closed]) {
      expect(await copy.get(id)).toMatchObject({
        pay_amount: null,
        freight: null,
        items: [{ qty: 2, sale_price: null, sale_amount: null }],
      });
    }
    expect(await copy.get(free)).toMatchObject({ pay_amount: '0', items: [{ sale_price: '0' }] });
    expect(await copy.get(paid)).toMatchObject({
      freight: '0',
      items: [{ sale_price: '9.9', sale_amount: '19.8' }],
    });
  },
);

test('goes on after row versions have started over', async () => {
  const { table, clock, copy, run } = copying();
  const documents = fill(table, clock, 5, 9);
  await run();
  for (const [at, { io_id, modified }] of documents.entries())
    table.edit(io_id, { ts: String(at + 1), modified });
  for (const ts of ['6', '7', '8']) {
    const { io_id } = table.add({ ts });
    await clock.advance(DAY_MS / 24);
    expect(await run()).toMatchObject({ mode: 'incremental' });
    expect(await copy.get(io_id)).toBeDefined();
  }
});

test('an idle run is one request once cancellations are known to come unasked', async () => {
  const { table, clock, run } = copying();
  const [first] = fill(table, clock, 3, 9);
  await run();
  expect(await run()).toMatchObject({ requests: 2 });
  table.edit(first.io_id, { status: 'Cancelled' });
  await clock.advance(DAY_MS / 24);
  await run();
  expect(await run()).toMatchObject({ requests: 1 });
});

test('inventory is the total of all sites, or that of one, and follows changes by version', async () => {
  const { fake, client, clock } = merchant();
  for (let at = 0; at < 250; at++) fake.stock.set(`A${at}`, at);
  fake.stock.set('A5', 7, { wms_co_id: 10002 });
  const { sync, run } = syncOf(clock, [defineStrategy({ name: 'all', source: client.inventory() })]);
  await clock.advance(DAY_MS / 24);
  expect(await run('all')).toMatchObject({ created: 250, warnings: [] });
  expect(await sync.dataset('all').get('A5')).toMatchObject({ qty: 12 });
  fake.stock.set('A0', 3);
  expect(await run('all')).toMatchObject({ updated: 1, requests: 2 });
  const site = await clock.run(readAll(client.inventory({ wms_co_id: '10002' }), { clock }));
  expect(site).toMatchObject([{ sku_id: 'A5', qty: 7 }]);
});

test('shops and sites are read whole, without those that are disabled', async () => {
  const { fake, client, clock } = merchant();
  for (let at = 0; at < 70; at++) fake.warehouses.push({ wms_co_id: `2${at}`, name: '分仓', is_main: false });
  fake.shops[0].enabled = false;
  expect(await clock.run(readAll(client.warehouses(), { clock }))).toEqual(fake.warehouses);
  expect(await clock.run(readAll(client.shops(), { clock }))).toEqual(fake.shops.slice(1));
});

test('a full run names the declared fields that no row carries', async () => {
  const { table, run } = copying();
  table.add({ shop_id: undefined, items: [{ sku_id: 'A', qty: undefined, sale_price: 1, sale_amount: 1 }] });
  expect((await run()).warnings).toEqual([expect.stringContaining('shop_id, shop_name, items.qty.')]);
});

test.each(Object.keys(KINDS))('%s that come without their lines do not pass as empty', async (kind) => {
  const { table, run } = copying(kind);
  delete table.add().items;
  expect((await run()).warnings).toEqual([expect.stringMatching(/declared fields .*\bitems\. /)]);
});

test("a full run applies today's code to documents that it does not read", async () => {
  const { fake, client, clock } = merchant();
  const [archived, old] = fill(fake.outbound, clock, 3, 90);
  let book = 'A';
  const source = client.salesOutbound({ since: '2025-01-01' });
  const { sync, run } = syncOf(clock, [
    defineStrategy({ name: 'out', source, map: ({ io_id }) => ({ io_id, book }) }),
  ]);
  await run('out');
  fake.outbound.remove(archived.io_id);
  book = 'B';
  expect(await run('out', { mode: 'full' })).toMatchObject({ fetched: 1, updated: 3 });
  for (const { io_id } of [archived, old])
    expect(await sync.dataset('out').get(io_id)).toEqual({ io_id, book });
  expect(await run('out', { mode: 'full' })).toMatchObject({ updated: 0, deleted: 0 });
});
