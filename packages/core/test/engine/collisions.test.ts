import { defineStrategy, fromRecords } from '@sync/core';
import { describe, expect, test } from 'vitest';
import { HOUR, rows, table, world } from './helpers.ts';

function listed(records, options = {}) {
  const list = { records };
  const source = fromRecords(() => list.records, { key: (record) => record.id });
  const items = defineStrategy({ name: 'items', source, ...options });
  return { list, items, sync: world().boot([items]) };
}

function byCode(initial, options = {}) {
  const erp = table(initial);
  const map = (item) => (item.bad ? item.no.such : item.out ? null : item);
  const items = defineStrategy({
    name: 'items',
    source: erp.source,
    map,
    key: (item) => item.code,
    ...options,
  });
  const { boot, clock } = world();
  const sync = boot([items]);
  const holders = async (runOptions) => {
    await sync.run(items, runOptions);
    return Object.fromEntries((await sync.records(items)).map(({ code, id }) => [code, id]));
  };
  const setAside = async () => (await sync.rejectedRecords(items)).map(({ code }) => code).sort();
  return { erp, items, sync, clock, holders, setAside };
}

describe('of records that want one key', () => {
  test.each([
    ['9', '10'],
    ['10', '9'],
    ['10', '11'],
    ['11', '10'],
  ])('the larger id is kept when %s comes before %s', async (...ids) => {
    const { items, sync } = listed(
      ids.map((id) => ({ id })),
      { key: () => 'A' },
    );
    await sync.run(items);
    expect(await sync.records(items)).toEqual([{ id: String(Math.max(...ids)) }]);
  });

  test('the same one of a dozen with one id is kept, whichever comes first', async () => {
    const dozen = Array.from({ length: 12 }, (_, n) => ({ id: 'SP001', n }));
    const { list, items, sync } = listed(dozen);
    expect(await sync.run(items)).toMatchObject({ created: 1, rejected: 11 });
    const kept = await sync.dataset(items).get('SP001');
    for (const first of [3, 7, 11]) {
      list.records = [...dozen.slice(first), ...dozen.slice(0, first)];
      await sync.run(items);
      expect(await sync.records(items)).toEqual([kept]);
    }
  });

  test('two that are identical leave one record, run after run', async () => {
    const { items, sync } = listed([{ id: 'a' }, { id: 'a' }]);
    await sync.run(items);
    expect(await sync.run(items)).toMatchObject({ version: 1, rejected: 1 });
    expect(await sync.records(items)).toEqual([{ id: 'a' }]);
  });

  test.each([
    ['is deleted', (erp) => erp.remove('2')],
    ['is left out', (erp) => erp.put({ id: '2', code: 'A', out: true })],
  ])('the one that waits gets it when the holder %s', async (_, change) => {
    const { erp, holders, setAside } = byCode([
      { id: '1', code: 'A' },
      { id: '2', code: 'A' },
    ]);
    await holders();
    change(erp);
    expect(await holders({ mode: 'full' })).toEqual({ A: '1' });
    expect(await setAside()).toEqual([]);
  });

  test.each([
    ['waits', '1', '2'],
    ['holds it', '2', '1'],
  ])('the other has the key once the one that %s is deleted', async (_, deleted, other) => {
    const { erp, holders, setAside } = byCode([{ id: '1', code: 'A' }]);
    await holders();
    erp.put({ id: '2', code: 'A' });
    expect(await holders()).toEqual({ A: '2' });
    expect(await setAside()).toEqual(['DUPLICATE_KEY']);
    erp.remove(deleted);
    expect(await holders({ mode: 'full' })).toEqual({ A: other });
    expect(await setAside()).toEqual([]);
  });

  test('one that is refused loses the key, and does not come back as it last was', async () => {
    const { erp, holders, setAside } = byCode([{ id: '1', code: 'A' }]);
    await holders();
    erp.put({ id: '1', code: 'A', bad: true }, { id: '2', code: 'A' });
    expect(await holders()).toEqual({ A: '2' });
    expect(await setAside()).toEqual(['MAP_FAILED']);
    erp.put({ id: '2', code: 'B' });
    expect(await holders()).toEqual({ B: '2' });
  });

  test('one that was kept after leaving the source gives way, even to a smaller id', async () => {
    const { erp, holders, setAside } = byCode(
      [
        { id: '2', code: 'A' },
        { id: '3', code: 'B' },
      ],
      { onMissing: 'keep' },
    );
    await holders();
    erp.remove('2');
    expect(await holders({ mode: 'full' })).toEqual({ A: '2', B: '3' });
    erp.put({ id: '1', code: 'A' });
    expect(await holders()).toEqual({ A: '1', B: '3' });
    expect(await setAside()).toEqual([]);
  });

  test.each([
    ['its own id', { id: '1' }, { id: 'z', code: '1' }],
    ['the id of the later one', { id: '1', code: 'z' }, { id: 'z' }],
    ['a code', { id: '1', code: 'A' }, { id: 'z', code: 'A' }],
  ])('a first load sets one aside that had it as %s many pages before', async (_, early, late) => {
    const source = table([early, ...rows(2100), late], { pageSize: 2101 }).source;
    const items = defineStrategy({ name: 'items', source, key: ({ id, code = id }) => code });
    const sync = world().boot([items]);
    expect(await sync.run(items)).toMatchObject({ created: 2101, rejected: 1 });
    expect(await sync.rejectedRecords(items)).toMatchObject([{ sourceId: '1' }]);
  });

  test('the loser is set aside since it first lost', async () => {
    const { erp, items, sync, clock, holders } = byCode([
      { id: '1', code: 'A' },
      { id: '2', code: 'A' },
    ]);
    await holders();
    const [{ since }] = await sync.rejectedRecords(items);
    expect(since).toEqual(new Date(clock.now()));
    await clock.advance(HOUR);
    erp.put({ id: '1', code: 'A', n: 'edited' });
    await holders();
    expect(await sync.rejectedRecords(items)).toMatchObject([{ since }]);
  });
});

test("a key may be another record's id, and two records may swap keys", async () => {
  const { erp, holders } = byCode([
    { id: '1', code: '2' },
    { id: '2', code: '1' },
  ]);
  expect(await holders()).toEqual({ 1: '2', 2: '1' });
  erp.put({ id: '1', code: '1' }, { id: '2', code: '2' });
  expect(await holders()).toEqual({ 1: '1', 2: '2' });
  erp.remove('1');
  expect(await holders({ mode: 'full' })).toEqual({ 2: '2' });
});

test('a record that is refused holds its key until it has a good one, and then leaves it', async () => {
  const { erp, holders } = byCode([{ id: '1', code: 'A' }]);
  await holders();
  erp.put({ id: '1', code: 'B', bad: true });
  expect(await holders({ mode: 'full' })).toEqual({ A: '1' });
  erp.put({ id: '1', code: 'B' });
  expect(await holders()).toEqual({ B: '1' });
});

test('a record that was kept after leaving the source leaves its old key when it returns with another', async () => {
  const { erp, holders } = byCode([{ id: '1', code: 'A' }], { onMissing: 'keep' });
  await holders();
  erp.remove('1');
  await holders({ mode: 'full' });
  erp.put({ id: '1', code: 'B' });
  expect(await holders()).toEqual({ B: '1' });
});

test("a source's own key is used where it has an id besides, and a record follows it", async () => {
  const erp = table([{ id: '1', code: 'A' }], { idOf: (item) => item.id, key: (item) => item.code });
  const sync = world().boot([defineStrategy({ name: 'items', source: erp.source })]);
  await sync.run('items');
  erp.put({ id: '1', code: 'B' }, { id: '2' });
  expect(await sync.run('items')).toMatchObject({ created: 1, deleted: 1 });
  expect(await sync.dataset('items').get('B')).toEqual({ id: '1', code: 'B' });
  expect(await sync.rejectedRecords('items')).toMatchObject([{ code: 'INVALID_KEY', record: { id: '2' } }]);
});

test('a dataset with no records sets a bad one aside after its first run, and takes it once mended', async () => {
  const { erp, items, sync, holders, setAside } = byCode([{ id: '1', out: true }]);
  await holders();
  erp.put({ id: '2', bad: true });
  await holders();
  expect(await setAside()).toEqual(['MAP_FAILED']);
  erp.put({ id: '2', code: '2' });
  expect(await sync.run(items)).toMatchObject({ created: 1, rejected: 0 });
});

test('a kept record that returns and is refused stays set aside when another takes its key', async () => {
  const { erp, holders, setAside } = byCode(
    [
      { id: '1', code: 'A' },
      { id: '3', code: 'C' },
    ],
    { onMissing: 'keep' },
  );
  await holders();
  erp.remove('1');
  await holders({ mode: 'full' });
  erp.put({ id: '1', code: 'B', bad: true }, { id: '2', code: 'A' });
  expect(await holders()).toEqual({ A: '2', C: '3' });
  expect(await setAside()).toEqual(['MAP_FAILED']);
});
