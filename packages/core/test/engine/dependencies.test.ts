import { createSync, defineStrategy, linesOf, memoryStore, readAll, recordsOf } from '@sync/core';
import { describe, expect, test } from 'vitest';
import { DAY, failsWith, gate, rows, table, world } from './helpers.ts';

const named = (name, dependsOn = [], erp = table(rows(1))) =>
  defineStrategy({ name, source: erp.source, dependsOn });

describe('the graph', () => {
  test.each([
    ['DEPENDENCY_CYCLE', 'b -> c -> b', [named('a', ['b']), named('b', ['c']), named('c', ['b'])]],
    ['UNKNOWN_STRATEGY', 'a -> b -> unit', [named('a', ['b']), named('b', ['unit'])]],
    ['UNKNOWN_STRATEGY', 'a -> up', [defineStrategy({ name: 'a', source: recordsOf(named('up')) })]],
    ['DUPLICATE_STRATEGY', '"a"', [named('a'), named('a')]],
  ])('is refused with %s, showing %s', (code, path, strategies) => {
    expect(() => createSync({ store: memoryStore(), strategies })).toThrow(
      expect.objectContaining({ code, message: expect.stringContaining(path) }),
    );
  });

  test('runs independent branches together, and a failure skips only its dependents', async () => {
    const [slow, broken, other] = [table(rows(1)), table(rows(1)), table(rows(1))];
    const reached = gate();
    slow.beforePage = () => reached.opened;
    other.beforePage = async () => reached.open();
    broken.failOnPage(1);
    const sync = world().boot([
      named('last', ['child']),
      named('child', ['broken']),
      named('broken', [], broken),
      named('slow', [], slow),
      named('other', [], other),
    ]);
    const error = await sync.runAll().catch((thrown) => thrown);
    expect(error).toMatchObject(failsWith('UNAVAILABLE'));
    expect(error.reports.map(({ strategy, status }) => `${strategy} ${status}`)).toEqual([
      'broken failed',
      'child skipped',
      'last skipped',
      'slow succeeded',
      'other succeeded',
    ]);
    expect(await sync.records('slow')).toEqual(rows(1));
    await expect(sync.records('child')).rejects.toMatchObject(failsWith('NOT_PUBLISHED'));
  });

  test('a dependent is skipped until its dependency has published, and waits while it runs elsewhere', async () => {
    const erp = table(rows(2));
    const up = named('up', [], erp);
    const down = defineStrategy({ name: 'down', source: recordsOf(up) });
    const { boot, clock } = world();
    const sync = boot([up, down]);
    expect(await sync.run(down)).toMatchObject({ status: 'skipped' });
    erp.beforePage = () => clock.sleep(5000);
    const elsewhere = boot([up]).run(up);
    await clock.advance(1);
    await clock.run(Promise.all([sync.run(down), elsewhere]));
    expect(await sync.records(down)).toEqual(rows(2));
  });
});

describe('a look-up', () => {
  function setUp(map, count = 2) {
    const unitErp = table([{ id: 'u1', code: 'BOX', name: '箱' }]);
    const itemErp = table([
      ...rows(count - 1, { unit: 'u1', code: 'BOX' }),
      { id: 'z', unit: 'u2', code: 'BAG' },
    ]);
    const units = defineStrategy({ name: 'units', source: unitErp.source, indexes: ['code'] });
    const items = defineStrategy({
      name: 'items',
      source: itemErp.source,
      dependsOn: [units],
      map: async (item, { lookup }) => ({
        id: item.id,
        unit: (await map(lookup, units, item))?.name ?? null,
      }),
    });
    const place = world();
    const sync = place.boot([units, items]);
    const unitsAfterRun = async () =>
      (await sync.runAll()) && (await sync.records(items)).map(({ unit }) => unit);
    return { unitErp, itemErp, items, sync, unitsAfterRun, ...place };
  }

  test.each([
    ['key', 'u2', (lookup, units, item) => lookup(units, item.unit)],
    ['field', 'BAG', (lookup, units, item) => lookup.by(units, 'code', item.code)],
  ])('by %s sets a miss aside, and follows the other dataset with no full run', async (_, missing, map) => {
    const { unitErp, itemErp, items, sync, unitsAfterRun } = setUp(map);
    expect(await unitsAfterRun()).toEqual(['箱']);
    expect(await sync.rejectedRecords(items)).toMatchObject([
      { key: 'z', code: 'LOOKUP_MISSED', reason: expect.stringContaining(missing) },
    ]);
    unitErp.put({ id: 'u1', code: 'BOX', name: '盒' }, { id: 'u2', code: 'BAG', name: '袋' });
    expect(await unitsAfterRun()).toEqual(['盒', '袋']);
    expect(itemErp.reads[1].cursor).toBeDefined();
  });

  test.each([
    ['stored whole', (lookup, units, item) => ({ name: lookup(units, item.unit) })],
    ['read from', (lookup, units, item) => ({ name: lookup.by(units, 'code', item.code).name })],
    ['spread', (lookup, units, item) => ({ ...lookup.optional(units, item.unit) })],
    ['used as a condition', (lookup, units, item) => (lookup.optional(units, item.unit) ? null : item)],
  ])('that is %s without await publishes nothing', async (_, map) => {
    const { sync, items } = setUp(map);
    await expect(sync.runAll()).rejects.toMatchObject(
      failsWith('ALL_REJECTED', { message: expect.stringContaining('Write "await"') }),
    );
    await expect(sync.dataset(items).count()).rejects.toMatchObject(failsWith('NOT_PUBLISHED'));
  });

  test('that misses while another is awaited sets its record aside, with no unhandled rejection', async () => {
    const { sync, items, unitsAfterRun } = setUp(async (lookup, units, item) => {
      const [byKey, byCode] = [lookup(units, item.unit), lookup.by(units, 'code', item.code)];
      return { ...(await byKey), ...(await byCode.finally(() => {})) };
    });
    expect(await unitsAfterRun()).toEqual(['箱']);
    expect(await sync.rejectedRecords(items)).toMatchObject([{ key: 'z', code: 'LOOKUP_MISSED' }]);
  });

  test('that is optional follows a match that appears, changes its code, or is deleted', async () => {
    const { unitErp, sync, unitsAfterRun } = setUp((lookup, units, item) =>
      lookup.optional.by(units, 'code', item.code),
    );
    expect(await unitsAfterRun()).toEqual(['箱', null]);
    unitErp.put({ id: 'u1', code: 'BAG', name: '袋' }, { id: 'other' });
    expect(await unitsAfterRun()).toEqual([null, '袋']);
    unitErp.remove('u1');
    await sync.run('units', { mode: 'full' });
    expect(await unitsAfterRun()).toEqual([null, null]);
  });

  test('that a resumed run made before a change is made again', async () => {
    const { unitErp, itemErp, sync, unitsAfterRun } = setUp(
      (lookup, units, item) => lookup.optional(units, item.unit),
      900,
    );
    itemErp.failOnPage(8);
    await sync.runAll().catch(() => {});
    unitErp.put({ id: 'u1', name: '盒' });
    expect(new Set(await unitsAfterRun())).toEqual(new Set(['盒', null]));
  });

  test('costs a query for a batch, not for a record', async () => {
    const { store, boot } = world();
    const codes = named('codes', [], table(rows(1000)));
    const items = defineStrategy({
      name: 'items',
      source: table(rows(1000)).source,
      dependsOn: [codes],
      map: (item, { lookup }) => lookup(codes, item.id),
    });
    await boot([codes]).run(codes);
    let queries = 0;
    const dataset = (namespace, name) => {
      const stored = store.dataset(namespace, name);
      const get = (...args) => ++queries && stored.get(...args);
      return name === 'codes' ? { head: () => stored.head(), get } : stored;
    };
    const sync = boot([codes, items], { store: { dataset, heads() {}, close() {} } });
    expect(await sync.run(items)).toMatchObject({ created: 1000 });
    expect(queries).toBe(4);
  });

  test.each([
    ['INVALID_OPTION', (lookup) => lookup('items', 'x').catch(() => undefined)],
    ['NOT_INDEXED', (lookup, units) => lookup.by(units, 'name', 'x')],
  ])('that the program got wrong fails the run with %s', async (code, map) => {
    await expect(setUp(map).sync.runAll()).rejects.toMatchObject(failsWith(code));
  });
});

describe('recordsOf', () => {
  async function setUp() {
    const erp = table(rows(50));
    const up = named('up', [], erp);
    const down = defineStrategy({ name: 'down', source: recordsOf(up), map: ({ n }) => ({ n }) });
    const place = world();
    const sync = place.boot([up, down]);
    await sync.runAll();
    return { erp, down, sync, ...place };
  }

  test("keeps the upstream's keys, and reads only its changes", async () => {
    const { erp, down, sync } = await setUp();
    erp.put({ id: 'r0001', n: 'edited' }, { id: 'r0002', n: 2, unmapped: true });
    expect((await sync.runAll())[1]).toMatchObject({ fetched: 2, updated: 1, requests: 0 });
    expect(await sync.dataset(down).get('r0001')).toEqual({ n: 'edited' });
  });

  test.each([[{}], [{ mode: 'full' }]])(
    'passes on a mass delete that the upstream was allowed (%j)',
    async (options) => {
      const { erp, down, sync } = await setUp();
      erp.remove(...rows(49).map(({ id }) => id));
      await sync.run('up', { mode: 'full', allowMassDelete: true });
      await sync.run(down, options);
      expect(await sync.records(down)).toEqual([{ n: 49 }]);
    },
  );

  test('does not empty itself because the upstream was dropped and came back empty', async () => {
    const { erp, down, sync } = await setUp();
    await sync.drop('up');
    erp.remove(...rows(50).map(({ id }) => id));
    await expect(sync.runAll()).rejects.toMatchObject(failsWith('MASS_DELETE'));
    expect(await sync.dataset(down).count()).toBe(50);
  });

  test('reads everything again if the changes it needs were pruned', async () => {
    const { erp, down, sync, clock } = await setUp();
    erp.remove('r0000');
    for (let day = 0; day < 33; day++) await clock.advance(DAY).then(() => sync.run('up'));
    await sync.run(down);
    expect(await sync.dataset(down).count()).toBe(49);
  });

  test('says that it needs a store when read alone', async () => {
    await expect(readAll(recordsOf('up'))).rejects.toThrow(/needs a store/);
  });
});

describe('linesOf', () => {
  const bill = (id, ...lines) => ({ id, no: `B-${id}`, lines });

  test('gives each line its header, and loses the lines that a bill loses', async () => {
    const erp = table([
      bill('1', { id: 'a', qty: 1 }, { id: 'b', qty: 2 }),
      bill('2', { qty: 3 }),
      { id: '3', lines: null },
    ]);
    const bills = named('bills', [], erp);
    const lines = defineStrategy({ name: 'lines', source: linesOf(bills, 'lines') });
    const sync = world().boot([bills, lines]);
    await sync.runAll();
    expect(await sync.dataset(lines).get(['2', 1])).toEqual({ qty: 3, header: { id: '2', no: 'B-2' } });
    erp.put(bill('1', { id: 'b', qty: 2 }));
    erp.remove('2');
    await sync.run(bills, { mode: 'full' });
    expect(await sync.run(lines)).toMatchObject({ mode: 'incremental', deleted: 2, unchanged: 1 });
    expect(await sync.records(lines)).toEqual([{ id: 'b', qty: 2, header: { id: '1', no: 'B-1' } }]);
  });

  test('names the lists that there are when given another field', async () => {
    const bills = named('bills', [], table([bill('1', { qty: 1 })]));
    const sync = world().boot([bills, defineStrategy({ name: 'lines', source: linesOf(bills, 'entries') })]);
    await expect(sync.runAll()).rejects.toThrow(/"entries". Name one of: lines/);
  });
});

test('an unfinished run starts afresh once the look-up changes that it needs are pruned', async () => {
  const { boot, clock } = world();
  const [labels, erp] = [table([{ id: 'kg', label: 0 }]), table(rows(3), { pageSize: 1 })];
  const units = named('units', [], labels);
  const map = async ({ id }, { lookup }) => ({ id, label: (await lookup(units, 'kg')).label });
  const items = defineStrategy({ name: 'items', source: erp.source, dependsOn: [units], map });
  const sync = boot([units, items], { historyMs: 0 });
  await sync.run(units);
  for (let label = 1; label <= 2; label++) {
    erp.failOnPage(2);
    await expect(sync.run(items)).rejects.toMatchObject(failsWith('UNAVAILABLE'));
    await clock.advance(DAY);
    labels.put({ id: 'kg', label });
    await sync.run(units);
  }
  await sync.run(items);
  expect((await sync.records(items)).map(({ label }) => label)).toEqual([2, 2, 2]);
});

test('records that a run does not read are mapped again when it cannot tell which look-ups changed', async () => {
  const [labels, erp] = [table([{ id: 'kg', label: 'old' }]), table(rows(1))];
  const units = named('units', [], labels);
  const map = async ({ id }, { lookup }) => ({ id, label: (await lookup(units, 'kg')).label });
  const items = defineStrategy({ name: 'items', source: erp.source, dependsOn: [units], map });
  const sync = world().boot([units, items]);
  const backfill = { since: new Date('2026-01-01') };
  await sync.run(units);
  await sync.run(items, backfill);
  labels.put({ id: 'kg', label: 'new' });
  erp.remove('r0000');
  await sync.run(units);
  await sync.run(items, backfill);
  expect(await sync.records(items)).toEqual([{ id: 'r0000', label: 'new' }]);
});
