import { defineStrategy, fromRecords, recordsOf } from '@sync/core';
import { expect, test } from 'vitest';
import { failsWith, materials, onEveryStore, recorder, statusOf, table } from './support.ts';

const held = failsWith('MASS_DELETE');

onEveryStore((place) => {
  /** 100 materials, which `skus` follows into a destination. */
  async function live(first = {}) {
    const erp = table(materials(100));
    const destination = recorder();
    const { boot, ...rest } = await place();
    const deploy = (options) => {
      const items = defineStrategy({ name: 'items', source: erp.source });
      const skus = { name: 'skus', source: recordsOf(items), sink: destination.sink };
      return boot([items, defineStrategy({ ...skus, map: (m) => (m.is_active ? m : null), ...options })]);
    };
    const sync = deploy(first);
    await sync.runAll();
    destination.sent.length = 0;
    const remove = (count) => erp.remove(...materials(count).map(({ id }) => id));
    return { erp, destination, deploy, sync, remove, boot, ...rest };
  }

  test.each([
    ['a typo in map', { map: (m) => (m.isActive ? m : null) }],
    ['a new key', { key: (m) => m.code }],
  ])('%s is held, sends nothing, and is undone by a roll-back', async (_, mistake) => {
    const { erp, destination, deploy, alerts } = await live();
    erp.put({ id: 'new', code: 'new', is_active: true, isActive: true });
    const mistaken = deploy(mistake);
    await expect(mistaken.runAll()).rejects.toMatchObject(held);
    await expect(mistaken.runAll()).rejects.toMatchObject(held);
    expect([destination.sent, destination.held.size]).toEqual([[], 100]);
    expect((await statusOf(mistaken, 'skus')).held).toMatchObject({
      count: 100,
      of: 100,
      cause: 'definition',
    });

    const mended = deploy({});
    await mended.runAll();
    expect(destination.sent.map(({ key }) => key)).toEqual(['new']);
    expect(alerts.filter((alert) => alert.startsWith('mass'))).toEqual([
      'mass-delete firing',
      'mass-delete resolved',
    ]);
    expect(await statusOf(mended, 'skus')).toMatchObject({ held: undefined });
  });

  test('consent is to a number, and holds for the followers too', async () => {
    const { destination, sync, remove } = await live();
    remove(40);
    await expect(sync.runAll({ mode: 'full' })).rejects.toThrow('{ allowMassDelete: 40 }');
    remove(41);
    await expect(sync.run('items', { allowMassDelete: 40 })).rejects.toMatchObject(held);
    expect(await sync.dataset('items').count()).toBe(100);
    expect(await sync.run('items', { allowMassDelete: 41 })).toMatchObject({ mode: 'full', deleted: 41 });
    await sync.run('skus');
    expect(destination.held.size).toBe(59);
  });

  test('where every run is full, only the deletes wait, and they are dropped if the rows come back', async () => {
    let stock = materials(100);
    const destination = recorder();
    const rows = defineStrategy({ name: 'rows', source: fromRecords(() => stock, { key: ({ id }) => id }) });
    const { boot, alerts } = await place();
    const sync = boot([
      rows,
      defineStrategy({ name: 'levels', source: recordsOf(rows), sink: destination.sink }),
    ]);
    await sync.runAll();

    stock = [...materials(74), { ...materials(75)[74], qty: 0 }];
    await expect(sync.runAll()).rejects.toMatchObject(held);
    expect([destination.held.size, destination.held.get('m1074').qty]).toEqual([100, 0]);

    stock = materials(97);
    await sync.runAll();
    expect(destination.held.size).toBe(97);
    expect(alerts).toEqual(['mass-delete firing', 'mass-delete resolved']);
  });

  test('what an incremental read shows to have changed leaves uncounted, but not what a full run finds', async () => {
    const { erp, destination, sync } = await live();
    const disabled = materials(100).map((m) => ({ ...m, is_active: false }));
    erp.put(...disabled.slice(0, 50));
    await sync.runAll();
    expect(destination.held.size).toBe(50);

    disabled.slice(50, 80).forEach(erp.slip);
    await sync.run('items', { mode: 'full' });
    await expect(sync.run('skus')).rejects.toMatchObject(held);
    expect(destination.held.size).toBe(50);
  });

  test('records that are only read again cannot carry off a mistake in what map calls', async () => {
    const erp = table(materials(100));
    let field = 'is_active';
    const items = defineStrategy({ name: 'items', source: erp.source, map: (m) => (m[field] ? m : null) });
    const sync = (await place()).boot([items]);
    await sync.run(items);
    field = 'isActive';
    erp.put(...materials(100));
    await expect(sync.run(items)).rejects.toMatchObject({ ...held, report: { mode: 'incremental' } });
    expect(await sync.dataset(items).count()).toBe(100);
  });

  test('what a changed look-up leaves out is counted', async () => {
    let wanted = 'yes';
    const source = fromRecords(() => [{ id: 'all', wanted }], { key: ({ id }) => id });
    const rules = defineStrategy({ name: 'rules', source });
    const items = defineStrategy({
      name: 'items',
      source: table(materials(30)).source,
      dependsOn: [rules],
      map: async (m, { lookup }) => ((await lookup(rules, 'all')).wanted === 'yes' ? m : null),
    });
    const sync = (await place()).boot([rules, items]);
    await sync.runAll();
    wanted = 'Yes';
    await expect(sync.runAll()).rejects.toMatchObject(held);
    wanted = 'yes';
    await sync.runAll();
    expect(await statusOf(sync, 'items')).toMatchObject({ count: 30, held: undefined, health: 'healthy' });
  });

  test.each([
    [0, 1, 100],
    [5, 5, 95],
    [0.5, 50, 50],
    [0.5, 51, 100],
  ])('with maxDeletes %d, %d going leaves %d', async (maxDeletes, gone, left) => {
    const erp = table(materials(100));
    const sync = (await place()).boot([defineStrategy({ name: 'items', source: erp.source, maxDeletes })]);
    await sync.run('items');
    erp.remove(...materials(gone).map(({ id }) => id));
    const code = await sync.run('items', { mode: 'full' }).then(
      () => undefined,
      ({ code }) => code,
    );
    expect([await sync.dataset('items').count(), code]).toEqual([
      left,
      left === 100 ? 'MASS_DELETE' : undefined,
    ]);
  });
});
