import { defineStrategy, fingerprint, fromRecords, linesOf } from '@sync/core';
import { expect, test, vi } from 'vitest';
import { DAY, failsWith, rows, table, world } from './helpers.ts';

async function loaded(count, options = {}, sourceOptions = {}) {
  const erp = table(rows(count), sourceOptions);
  const items = defineStrategy({ name: 'items', source: erp.source, ...options });
  const place = world();
  const sync = place.boot([items]);
  await sync.run(items);
  const removeFirst = (gone) => erp.remove(...rows(gone).map(({ id }) => id));
  const full = (more) => sync.run(items, { mode: 'full', ...more });
  return { erp, items, sync, removeFirst, full, count: () => sync.dataset(items).count(), ...place };
}

test('only a full run deletes, even when an insert keeps the total the same', async () => {
  const { erp, items, sync, removeFirst, full } = await loaded(3);
  removeFirst(1);
  erp.put({ id: 'z' });
  await sync.run(items);
  expect(await sync.dataset(items).get('r0000')).toBeDefined();
  expect(await full()).toMatchObject({ deleted: 1 });
  expect((await sync.records(items)).map(({ id }) => id)).toEqual(['r0001', 'r0002', 'z']);
  erp.put(rows(1)[0]);
  await sync.run(items);
  expect((await sync.dataset(items).history('r0000')).map(({ op }) => op)).toEqual([
    'upsert',
    'delete',
    'upsert',
  ]);
});

test('a record stays if a second look finds it', async () => {
  const asked = [];
  const recheck = async (ids) => asked.push(...ids) && ['r0001'];
  const { sync, removeFirst, full } = await loaded(4, {}, { recheck });
  removeFirst(2);
  await full();
  expect(asked).toEqual(['r0000', 'r0001']);
  expect(await sync.records('items')).toEqual(rows(4).slice(1));
});

test('nothing is deleted if the read or the second look fails', async () => {
  const { erp, removeFirst, full, count } = await loaded(
    500,
    {},
    { recheck: () => Promise.reject(new Error('down')) },
  );
  removeFirst(1);
  erp.failOnPage(2);
  await expect(full()).rejects.toMatchObject(failsWith('UNAVAILABLE'));
  await expect(full()).rejects.toMatchObject(failsWith('SOURCE_FAILED'));
  expect(await count()).toBe(500);
});

test.each([
  [100, 20, 80],
  [100, 21, 100],
  [12, 10, 2],
  [12, 11, 12],
  [2, 2, 2],
  [500, 500, 500],
])('of %i records, %i going leaves %i', async (before, gone, after) => {
  const { removeFirst, full, count } = await loaded(before);
  removeFirst(gone);
  expect(
    await full().then(
      () => undefined,
      ({ code }) => code,
    ),
  ).toBe(after === before ? 'MASS_DELETE' : undefined);
  expect(await count()).toBe(after);
  await full({ allowMassDelete: true });
  expect(await count()).toBe(before - gone);
});

test('another tenant with as many records is a mass delete', async () => {
  const { erp, sync, removeFirst, full } = await loaded(50);
  removeFirst(50);
  erp.put(...rows(50).map(({ id }) => ({ id: `other-${id}` })));
  await expect(full()).rejects.toMatchObject(failsWith('MASS_DELETE'));
  expect((await sync.records('items')).slice(50)).toEqual(rows(50));
});

test('while a mass delete is held, the other records go on updating', async () => {
  const { erp, items, sync, removeFirst, clock, count } = await loaded(100);
  removeFirst(50);
  erp.slip({ id: 'r0099', n: 'unstamped' });
  await clock.advance(DAY);
  await expect(sync.run(items)).rejects.toMatchObject(failsWith('MASS_DELETE'));
  erp.put({ id: 'z' });
  expect(await sync.run(items)).toMatchObject({ mode: 'incremental', created: 1, updated: 0 });
  expect(await sync.dataset(items).get('r0099')).toEqual({ id: 'r0099', n: 'unstamped' });
  expect(await count()).toBe(101);
});

test('a source that is far short is refused without a request for each record', async () => {
  const asked = [];
  const { removeFirst, full } = await loaded(100, {}, { recheck: async (ids) => asked.push(...ids) && [] });
  removeFirst(90);
  await expect(full()).rejects.toMatchObject(failsWith('MASS_DELETE'));
  expect(asked).toEqual([]);
});

test("onMissing: 'keep' never deletes", async () => {
  const { sync, removeFirst, full } = await loaded(30, { onMissing: 'keep' });
  removeFirst(30);
  await full();
  await full();
  expect(await sync.records('items')).toEqual(rows(30));
});

test.each(['delete', 'keep'])(
  'rows known only by their content can all be edited at once (%s)',
  async (onMissing) => {
    let sheet = rows(40);
    const source = fromRecords(() => sheet, { key: fingerprint });
    const codes = defineStrategy({ name: 'codes', source, key: (row) => row.id, onMissing });
    const sync = world().boot([codes]);
    await sync.run(codes);
    sheet = rows(40, { n: 'edited' });
    expect(await sync.run(codes)).toMatchObject({ updated: 40, deleted: 0, rejected: 0 });
    expect(await sync.records(codes)).toEqual(sheet);
  },
);

test('a second look is asked about ids, whatever they look like, and about nothing else', async () => {
  const asked = [];
  let odd = [
    { id: '3#' },
    { id: '"3"' },
    { id: ['a', 'b'] },
    { id: 'twice' },
    { id: 'twice', n: 2 },
    { n: 3 },
  ];
  const source = {
    ...fromRecords(() => [...rows(5), ...odd], { key: (record) => record.id }),
    recheck: async (ids) => asked.push(...ids) && [],
  };
  const sync = world().boot([defineStrategy({ name: 'items', source })]);
  await sync.run('items');
  odd = [];
  expect(await sync.run('items')).toMatchObject({ deleted: 4, rejected: 0 });
  expect(new Set(asked)).toEqual(new Set(['3#', '"3"', ['a', 'b'], 'twice']));
});

test('a source that answers with nothing is refused without a second look', async () => {
  const { removeFirst, full } = await loaded(2, {}, { recheck: () => Promise.reject(new Error('asked')) });
  removeFirst(2);
  await expect(full()).rejects.toMatchObject(failsWith('MASS_DELETE'));
});

test('a few records do not all go because the source has only others, which are left out', async () => {
  const { erp, removeFirst, full, count } = await loaded(2, { map: (item) => (item.out ? null : item) });
  removeFirst(2);
  erp.put({ id: 'z', out: true });
  await expect(full()).rejects.toMatchObject(failsWith('MASS_DELETE'));
  expect(await count()).toBe(2);
});

test("a record that onMissing: 'keep' kept costs no second look, and goes once that is lifted", async () => {
  const asked = [];
  const recheck = async (ids) => asked.push(...ids) && [];
  const { erp, removeFirst, full, boot, count } = await loaded(3, { onMissing: 'keep' }, { recheck });
  removeFirst(1);
  await full();
  expect([await count(), asked]).toEqual([3, []]);
  await boot([defineStrategy({ name: 'items', source: erp.source })]).run('items', { mode: 'full' });
  expect([await count(), asked]).toEqual([2, ['r0000']]);
});

test('another tenant is a mass delete where records have a key of their own, too', async () => {
  const { erp, sync, removeFirst, full } = await loaded(50, { key: (item) => `code-${item.id}` });
  removeFirst(50);
  erp.put(...rows(50).map(({ id }) => ({ id: `other-${id}` })));
  await expect(full()).rejects.toMatchObject(failsWith('MASS_DELETE'));
  expect((await sync.records('items')).slice(50)).toEqual(rows(50));
});

test('set-aside records that go from the source are not counted as deletes', async () => {
  const { erp, full } = await loaded(30, {
    map: (item) => (item.out ? null : item.bad ? item.no.such : item),
  });
  const bad = rows(20).map(({ id }) => ({ id: `bad-${id}`, bad: true }));
  erp.put(...bad);
  await full();
  erp.remove(...bad.map(({ id }) => id));
  erp.put(...rows(10, { out: true }));
  expect(await full()).toMatchObject({ deleted: 10, rejected: 0 });
});

test('a second look is asked about the missing id, not about keys', async () => {
  const recheck = vi.fn(async () => []);
  const { removeFirst, full } = await loaded(3, { key: (item) => `code-${item.n}` }, { recheck });
  removeFirst(1);
  expect(await full()).toMatchObject({ deleted: 1 });
  expect(recheck.mock.calls.map(([ids]) => ids)).toEqual([['r0000']]);
});

test("records that onMissing: 'keep' kept have their fields still, after a new version", async () => {
  const { erp, sync, removeFirst, boot } = await loaded(0, { onMissing: 'keep' });
  erp.put({ id: 'r0000', lines: [{ id: 'a' }] });
  await sync.run('items');
  removeFirst(1);
  const items = defineStrategy({ name: 'items', source: erp.source, onMissing: 'keep', version: '2' });
  const lines = defineStrategy({ name: 'lines', source: linesOf(items, 'lines') });
  const next = boot([items, lines]);
  await next.runAll();
  expect(await next.dataset(lines).count()).toBe(1);
});
