import { defineSink, defineStrategy, fromRecords } from '@sync/core';
import { expect, test } from 'vitest';
import { HOUR, MINUTE, materials, onEveryStore, recorder, statusOf, table } from './support.ts';

onEveryStore((place) => {
  async function deploys() {
    const erp = table(materials(20));
    const destination = recorder();
    const { boot, clock } = await place();
    const deploy = (map, sink = destination.sink) =>
      boot([defineStrategy({ name: 'items', source: erp.source, sink, map })]);
    const builds = () => [...new Set([...destination.held.values()].map(({ build }) => build))];
    return { erp, destination, deploy, builds, clock };
  }
  const [oldMap, newMap] = [(m) => ({ ...m, build: 'old' }), (m) => ({ ...m, build: 'new' })];

  test('of two builds, the one started last maps the records once, and a roll-back works', async () => {
    const { destination, deploy, builds } = await deploys();
    const old = deploy(oldMap);
    await old.run('items');
    const next = deploy(newMap);
    for (const sync of [next, old, next, old]) await sync.run('items');
    expect([builds(), destination.sent.length]).toEqual([['new'], 40]);
    expect(await old.run('items')).toMatchObject({ status: 'skipped', error: { code: 'SUPERSEDED' } });

    const back = deploy(oldMap);
    for (const sync of [back, next, old]) await sync.run('items');
    expect([builds(), destination.sent.length]).toEqual([['old'], 60]);
  });

  test.each([
    ['closed', 6 * MINUTE],
    ['died', HOUR],
  ])('an older build takes over once the newer has %s', async (how, waitMs) => {
    const { deploy, builds, clock } = await deploys();
    const [old, next] = [deploy(oldMap), deploy(newMap)];
    await next.run('items');
    if (how === 'closed') await next.close();
    await clock.advance(waitMs - 2 * MINUTE);
    expect(await old.run('items')).toMatchObject({ status: 'skipped' });
    await clock.advance(2 * MINUTE);
    await old.run('items');
    expect(builds()).toEqual(['old']);
  });

  test('two spellings of one address share the work, and nothing is sent twice', async () => {
    const { erp, destination, deploy } = await deploys();
    const spelled = (id) => deploy(oldMap, defineSink({ ...destination.sink, id, locate: () => 'server 1' }));
    const syncs = [spelled('localhost'), spelled('127.0.0.1')];
    for (const [qty, sync] of [...syncs, ...syncs].entries()) {
      erp.put({ id: 'm1000', qty });
      expect(await sync.run('items')).toMatchObject({ status: 'succeeded', delivered: qty ? 1 : 20 });
    }
  });

  test('a plan by newer code does not take the strategy from the running build', async () => {
    const { deploy } = await deploys();
    const old = deploy(oldMap);
    await old.run('items');
    await deploy(newMap).plan('items');
    expect(await old.run('items')).toMatchObject({ status: 'succeeded', mode: 'incremental' });
  });

  test('a dependent with no schedule is not shown as fresh while it is behind', async () => {
    const erp = table(materials(1));
    const items = defineStrategy({ name: 'items', source: erp.source });
    const source = fromRecords(() => materials(1), { key: ({ id }) => id });
    const { boot, clock, alerts } = await place();
    const sync = boot([items, defineStrategy({ name: 'report', source, dependsOn: [items] })]);
    await sync.runAll();
    erp.put({ id: 'new' });
    await sync.run(items);
    expect(await statusOf(sync, 'report')).toMatchObject({ behind: true, health: 'warning' });
    await clock.advance(HOUR);
    await sync.runDue('report');
    await sync.run('report');
    expect(alerts.filter((alert) => alert.startsWith('stale'))).toEqual(['stale firing', 'stale resolved']);
    expect(await statusOf(sync, 'report')).toMatchObject({ behind: false, health: 'healthy' });
  });
});
