import { defineSink, defineStrategy, memoryStore, recordsOf } from '@sync/core';
import { expect, test } from 'vitest';
import { failsWith, HOUR, MINUTE, materials, place, recorder, shop, statusOf, table } from './support.ts';

const held = failsWith('MASS_DELETE');

test("a typo in an upstream's map sends nothing through its follower, and a roll-back needs no consent", async () => {
  const [erp, destination] = [table(materials(30)), recorder()];
  const { boot, clock } = place();
  const deploy = (map) => {
    const items = defineStrategy({ name: 'items', source: erp.source, map });
    const skus = { name: 'skus', source: recordsOf(items), key: (m) => m.sku, sink: destination.sink };
    return boot([items, defineStrategy(skus)]);
  };
  const right = (m) => ({ sku: m.code, qty: m.qty });
  await deploy(right).runAll();
  await expect(deploy((m) => ({ sku: m.id, qty: m.qty })).runAll()).rejects.toMatchObject(held);
  expect(destination.sent).toHaveLength(30);

  erp.put({ ...materials(1)[0], qty: 2 });
  const back = deploy(right);
  await clock.advance(MINUTE);
  await back.run('items');
  expect((await back.runDue('skus')).report).toMatchObject({ status: 'succeeded', delivered: 1 });
  expect(await statusOf(back, 'skus')).toMatchObject({ count: 30, held: undefined });
});

test('neither a backfill nor a webhook gets round a definition that is held', async () => {
  const [erp, destination] = [table(materials(30)), recorder()];
  const { boot, clock } = place();
  const source = {
    ...erp.source,
    read: (context) => (context.range ? table([{ id: 'late', code: 'L' }]) : erp).source.read(context),
  };
  const deploy = (key) => boot([defineStrategy({ name: 'items', source, key, sink: destination.sink })]);
  await deploy(undefined).run('items');
  const sync = deploy((m) => m.code);
  await expect(sync.run('items')).rejects.toMatchObject(held);
  await expect(sync.run('items', { since: new Date(0) })).rejects.toMatchObject(held);
  expect([destination.sent.length, (await statusOf(sync, 'items')).held?.count]).toEqual([30, 30]);

  erp.reads.length = 0;
  for (let minutes = 0; minutes < 10; minutes++) {
    await sync.wake('items');
    await clock.advance(MINUTE);
  }
  expect(erp.reads).toEqual([]);
  await clock.advance(HOUR);
  expect(erp.reads).toHaveLength(1);
});

test('a follower that gains a look-up waits quietly for it to be published', async () => {
  const { boot, clock } = place();
  const items = defineStrategy({ name: 'items', source: table(materials(3)).source });
  const units = defineStrategy({ name: 'units', source: table([{ id: 'kg' }]).source });
  const skus = { name: 'skus', source: recordsOf(items) };
  await boot([items, defineStrategy(skus)]).runAll();
  const map = async (m, { lookup }) => ({ ...m, unit: await lookup(units, 'kg') });
  const sync = boot([items, units, defineStrategy({ ...skus, dependsOn: [units], map })]);
  await clock.advance(MINUTE);
  expect(await sync.runDue('skus')).toMatchObject({ report: undefined });
  await sync.run(units);
  expect((await sync.runDue('skus')).report).toMatchObject({ updated: 3 });
});

test.each(['closed', 'cut off'])(
  'an older build soon takes over from one that ran, started and was %s',
  async (how) => {
    const store = memoryStore();
    const { boot, clock } = place(store);
    const line = { ...store };
    const { source } = table(materials(3));
    const deploy = (version, options) => boot([defineStrategy({ name: 'items', source, version })], options);
    const [old, next] = [deploy('1'), deploy('2', { store: line })];
    await next.runAll();
    next.start();
    await clock.advance(MINUTE);
    if (how === 'closed') await next.close();
    else line.heads = () => Promise.reject(new Error('down'));
    await clock.advance(6 * MINUTE);
    expect(await old.run('items')).toMatchObject({ status: 'succeeded' });
  },
);

test('a baseline holds however the address is spelled, and after a wrong sink is rolled back', async () => {
  const [erp, destination] = [table(materials(3)), recorder()];
  const { boot } = place();
  const deploy = (sink) => boot([defineStrategy({ name: 'items', source: erp.source, sink })]);
  const spelled = (id) => deploy(defineSink({ ...destination.sink, id, locate: () => 'server 1' }));
  await spelled('localhost').baseline('items');
  await spelled('127.0.0.1').run('items');
  expect(destination.sent).toEqual([]);

  erp.put({ id: 'm1000', qty: 2 });
  await deploy(recorder({ id: 'wrong' }).sink).run('items');
  await spelled('localhost').run('items');
  expect([...destination.held]).toEqual([['m1000', { id: 'm1000', qty: 2 }]]);
});

test.each(['items', 'skus'])(
  'held deletes of %s that go at last disable no successor at a sink with no knownBy',
  async (name) => {
    const [erp, destination] = [table(materials(30)), shop()];
    const sinkOf = (strategy) => (strategy === name ? destination.sink : undefined);
    const items = defineStrategy({ name: 'items', source: erp.source, sink: sinkOf('items') });
    const sync = place().boot([
      items,
      defineStrategy({ name: 'skus', source: recordsOf(items), sink: sinkOf('skus') }),
    ]);
    await sync.runAll();
    erp.remove(...materials(30).map(({ id }) => id));
    erp.put(...materials(29).map((m) => ({ ...m, id: `new ${m.id}` })));
    await expect(sync.runAll({ mode: 'full' })).rejects.toMatchObject(held);
    await sync.runAll();
    await sync.run(items, { allowMassDelete: 30 });
    await sync.run('skus');
    expect(destination.enabled()).toEqual(materials(29).map(({ code }) => code));
  },
);
