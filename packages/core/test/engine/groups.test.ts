import { defineStrategy, groupsOf, limits, recordsOf, sum } from '@sync/core';
import { describe, expect, test } from 'vitest';
import { failsWith, HOUR, hooked, MINUTE, recorder, table, world } from './helpers.ts';

const stock = (count, skus) =>
  Array.from({ length: count }, (_, i) => ({ id: `r${i}`, sku: `S${i % skus}`, qty: '0.1' }));
const total = ({ key, records }) => ({ key, qty: sum(records.map(({ qty }) => qty)) });

function levels(initial, by = (row) => row.sku, options = {}, map = total) {
  const [erp, out, place] = [table(initial, { pageSize: 1000 }), recorder(), world()];
  const deploy = (by, syncOptions) => {
    const rows = defineStrategy({ name: 'rows', source: erp.source, ...options.upstream });
    const source = groupsOf(rows, by, { closesAt: options.closesAt });
    return place.boot([rows, defineStrategy({ name: 'levels', source, map, sink: out.sink })], syncOptions);
  };
  const held = () => Object.fromEntries([...out.held.values()].map(({ key, qty }) => [key, qty]));
  return { erp, out, deploy, sync: deploy(by), held, ...place };
}

test('sum is exact, and refuses what is no number', () => {
  expect([sum([]), sum(['0.1', 0.2, '-1e-1']), sum(['9007199254740993.10', 1n])]).toEqual([
    '0',
    '0.2',
    '9007199254740994.1',
  ]);
  for (const value of [null, undefined, '', 'N/A', Number.NaN])
    expect(() => sum([1, value])).toThrow('sum() cannot add');
});

test('a new process reads one group for one changed row', async () => {
  const { erp, out, sync, deploy, store } = levels(stock(3000, 1000));
  await sync.runAll();
  erp.put({ id: 'r7', sku: 'S7', qty: '5' });
  await sync.run('rows');
  let read = 0;
  const hooks = { get: (_shelf, _at, keys) => (read += keys.length), scan: () => (read += 1000) };
  out.sent.length = 0;
  expect(await deploy((row) => row.sku, { store: hooked(store, hooks) }).run('levels')).toMatchObject({
    fetched: 1,
  });
  expect(out.sent).toMatchObject([{ record: { key: 'S7', qty: '5.2' } }]);
  expect(read).toBeLessThan(20);
});

test('follows rows that move, vanish and are left out', async () => {
  const { erp, sync, held } = levels(stock(5, 3), (row) => (row.hidden ? null : row.sku));
  await sync.runAll();
  erp.put({ id: 'r2', sku: 'S0', qty: '1' }, { id: 'r1', sku: 'S1', qty: '1', hidden: true });
  erp.remove('r0');
  await sync.runAll({ mode: 'full' });
  expect(held()).toEqual({ S0: '1.1', S1: '0.1' });
});

test('regroups when "by" changes, in its text or only in what it closes over', async () => {
  let field = 'sku';
  const { erp, sync, deploy, held } = levels(stock(4, 2));
  await sync.runAll();
  const next = deploy((row) => row[field]);
  await next.run('levels');
  field = 'qty';
  erp.put({ id: 'r0', sku: 'S0', qty: '2' });
  await next.runAll({ allowMassDelete: true });
  expect(held()).toEqual({ '0.1': '0.3', 2: '2' });
  await deploy(() => 'all').run('levels', { allowMassDelete: true });
  expect(held()).toEqual({ all: '2.3' });
});

test('sets aside a row that "by" fails for, until it is mended', async () => {
  const { erp, sync, held } = levels([...stock(2, 1), { id: 'bad', qty: '1' }]);
  await sync.runAll();
  expect(await sync.rejectedRecords('levels')).toMatchObject([
    { code: 'INVALID_KEY', key: '(no group) bad' },
  ]);
  erp.put({ id: 'bad', sku: 'S0', qty: '1' });
  await sync.runAll();
  expect([held(), await sync.rejectedRecords('levels')]).toEqual([{ S0: '1.2' }, []]);
});

test("takes the upstream's consent to a mass delete, and guards its re-mapping", async () => {
  const { erp, sync, held } = levels(stock(60, 60), (row) => (row.qty === '0' ? null : row.sku));
  await sync.runAll();
  erp.remove(...stock(30, 1).map(({ id }) => id));
  await sync.run('rows', { mode: 'full', allowMassDelete: 30 });
  await sync.run('levels');
  for (const row of stock(60, 60).slice(30)) erp.slip({ ...row, qty: '0' });
  await sync.run('rows', { mode: 'full' });
  await expect(sync.run('levels')).rejects.toMatchObject(failsWith('MASS_DELETE'));
  expect(Object.keys(held())).toHaveLength(30);
});

test('a group may be larger than a record, and is still mapped again when it was set aside', async () => {
  const note = 'x'.repeat(limits.recordBytes / 2);
  let mended = false;
  const map = (group) => (mended || group.key === 'small' ? total(group) : group.unknown.fails);
  const { sync, held } = levels(
    [...stock(3, 1).map((row) => ({ ...row, note })), { id: 's', sku: 'small', qty: 1 }],
    undefined,
    {},
    map,
  );
  await sync.runAll();
  mended = true;
  await sync.run('levels');
  expect(held()).toEqual({ S0: '0.3', small: '1' });
});

describe('closesAt', () => {
  // The clock starts at 2026-03-02 00:00 in the source's zone.
  const closesAt = () => '2026-03-02 01:00';

  test('a group appears once its upstream has been read past that time, not when the clock passes it', async () => {
    const { sync, clock, held } = levels(stock(2, 1), undefined, { closesAt });
    await sync.runAll();
    await clock.advance(2 * HOUR);
    await sync.run('levels');
    await sync.run('rows', { since: new Date(0) });
    await sync.run('levels', { mode: 'full' });
    expect(held()).toEqual({});
    await sync.runAll();
    expect(held()).toEqual({ S0: '0.2' });
  });

  test('a quiet upstream closes it too, through a dataset in between', async () => {
    const { boot, clock } = world();
    const rows = defineStrategy({
      name: 'rows',
      source: table(stock(2, 1)).source,
      schedule: '*/30 * * * *',
    });
    const between = defineStrategy({ name: 'between', source: recordsOf(rows) });
    const groups = defineStrategy({
      name: 'groups',
      source: groupsOf(between, (row) => row.sku, { closesAt }),
    });
    const sync = boot([rows, between, groups]);
    sync.start();
    await clock.advance(55 * MINUTE);
    expect(await sync.records(groups)).toEqual([]);
    await clock.advance(10 * MINUTE);
    expect(await sync.records(groups)).toMatchObject([{ key: 'S0', records: [{ id: 'r0' }, { id: 'r1' }] }]);
    await sync.close();
  });

  test.for([
    ['its own group, if that can be told', { sku: 'S0' }, { S1: '0.1' }],
    ['every group, if not', { code: 'S0' }, {}],
  ])('a member that is set aside holds %s', async ([, fields, meanwhile]) => {
    const map = ({ id, sku, code, qty }) => ({ id, sku: sku ?? code, qty: sum([qty]) });
    const { erp, sync, clock, held } = levels([...stock(2, 2), { id: 'bad', ...fields }], undefined, {
      closesAt,
      upstream: { map },
    });
    await clock.advance(2 * HOUR);
    await sync.run('rows');
    expect((await sync.run('levels')).warnings).toEqual([expect.stringContaining('set aside')]);
    expect(held()).toEqual(meanwhile);
    erp.put({ id: 'bad', ...fields, qty: 1 });
    await sync.runAll();
    expect(held()).toEqual({ S0: '1.1', S1: '0.1' });
    erp.put({ id: 'bad', ...fields });
    await sync.runAll({ mode: 'full' });
    expect(held()).toEqual({ S0: '1.1', S1: '0.1' });
  });

  test('a group whose time cannot be read is set aside', async () => {
    const closesAt = ({ key }) => (key === 'S0' ? new Date(0) : 'tomorrow');
    const { sync, held } = levels(stock(2, 2), undefined, { closesAt });
    await sync.runAll();
    expect(await sync.rejectedRecords('levels')).toMatchObject([
      { key: 'S1', reason: expect.stringContaining('"closesAt" gave tomorrow') },
    ]);
    expect(held()).toEqual({ S0: '0.1' });
  });
});
