import { defineStrategy } from '@sync/core';
import { expect, test } from 'vitest';
import { failsWith, rows, table, world } from './helpers.ts';

const since = new Date('2026-01-01');

/** Items that take their unit's name from another dataset, and are left out while that is "none". */
async function setUp(initial, sourceOptions = {}) {
  const unitErp = table([{ id: 'u1', name: 'box' }], { scope: 'units' });
  const erp = table(initial, sourceOptions);
  const units = defineStrategy({ name: 'units', source: unitErp.source });
  const state = { meanwhile: async () => {} };
  const items = defineStrategy({
    name: 'items',
    source: erp.source,
    dependsOn: [units],
    key: (item) => item.code ?? item.id,
    async map(item, { lookup }) {
      const { name } = await lookup(units, 'u1');
      await state.meanwhile();
      return name === 'none' ? null : { ...item, unit: name };
    },
  });
  const place = world();
  const sync = place.boot([units, items]);
  await sync.runAll();
  const rename = (name) => unitErp.put({ id: 'u1', name }) ?? sync.run(units);
  const after = async (options) => (await sync.run(items, options)) && sync.records(items);
  return { erp, sync, state, rename, after, ...place };
}

test('a record that a look-up left out comes back when the answer changes', async () => {
  const { rename, after } = await setUp([{ id: '1' }]);
  await rename('none');
  expect(await after({ allowMassDelete: 1 })).toEqual([]);
  await rename('bag');
  expect(await after()).toEqual([{ id: '1', unit: 'bag' }]);
});

test.each([
  ['lost it', '1', '2'],
  ['never had it', '2', '1'],
])(
  'a record that waits for a key and %s follows its look-up, then and afterwards',
  async (_, first, second) => {
    const { erp, rename, after } = await setUp([{ id: first, code: 'A' }]);
    erp.put({ id: second, code: 'A' });
    await after();
    await rename('bag');
    await after();
    erp.remove('2');
    erp.put({ id: '2', code: 'B' });
    expect(await after()).toContainEqual({ id: '1', code: 'A', unit: 'bag' });
    await rename('tin');
    expect(await after()).toContainEqual({ id: '1', code: 'A', unit: 'tin' });
  },
);

test('a record whose detail a full run did not ask for follows its look-up', async () => {
  const { rename, after } = await setUp([{ id: '1' }], { complete: async (records) => records });
  await rename('bag');
  expect(await after({ mode: 'full' })).toEqual([{ id: '1', unit: 'bag' }]);
});

test('a backfill brings every record up to date with its look-ups', async () => {
  const { erp, rename, after } = await setUp(rows(2));
  await rename('bag');
  erp.remove('r0000');
  expect(await after({ since })).toEqual(rows(2, { unit: 'bag' }));
  expect(await after()).toEqual(rows(2, { unit: 'bag' }));
  expect(erp.reads.at(-1).cursor).toBeDefined();
});

test('a backfill does not stand in for the full run that a rebuilt dependency calls for', async () => {
  const { erp, sync, rename, after } = await setUp(rows(1));
  await sync.drop('units');
  await rename('bag');
  await after({ since });
  await after();
  expect(erp.reads.at(-1).cursor).toBeUndefined();
});

test('nothing is published if the dataset that was looked up is dropped during the run', async () => {
  const { erp, sync, boot, state } = await setUp(rows(1));
  state.meanwhile = () => boot([]).drop('units');
  erp.put({ id: 'z' });
  await expect(sync.run('items')).rejects.toMatchObject(failsWith('HISTORY_PRUNED'));
  expect(await sync.dataset('items').count()).toBe(1);
});

test('a look-up of nothing is a miss, not a failure', async () => {
  const units = defineStrategy({ name: 'units', source: table(rows(1)).source, indexes: ['n'] });
  const items = defineStrategy({
    name: 'items',
    source: table([{ id: 'a', unit: null }]).source,
    dependsOn: [units],
    map: async ({ unit }, { lookup }) => ({
      found: [await lookup.optional(units, unit), await lookup.optional.by(units, 'n', unit)].some(Boolean),
    }),
  });
  const sync = world().boot([units, items]);
  await sync.runAll();
  expect(await sync.records(items)).toEqual([{ found: false }]);
});

test('a record whose delete was held follows its look-up once a second look finds it', async () => {
  const { erp, rename, after } = await setUp([{ id: '1' }], { recheck: async (ids) => ids });
  erp.remove('1');
  await expect(after({ mode: 'full' })).rejects.toMatchObject(failsWith('MASS_DELETE'));
  await rename('bag');
  expect(await after({ allowMassDelete: 1 })).toEqual([{ id: '1', unit: 'bag' }]);
});
