import { setTimeout as sleep } from 'node:timers/promises';
import {
  defineSink,
  defineStrategy,
  fromRecords,
  recordsOf,
  type Strategy,
  type Sync,
  systemClock,
} from '@sync/core';
import { describe, expect, test } from 'vitest';
import { offsetOf } from '../../packages/bullmq/src/worker/timing.ts';
import { isInstalled } from '../servers/index.ts';
import { eventually, everyMinute, fleetOf, useRedis } from './support.ts';

const HOUR_MS = 3_600_000;

/** A clock at the real pace that can be set to just before a minute's end. */
function settableClock() {
  let aheadMs = 0;
  const now = () => Date.now() + aheadMs;
  const tickIn = (ms: number) => {
    const tick = Math.ceil((now() + ms) / 60_000) * 60_000;
    aheadMs = tick - ms - Date.now();
    return tick;
  };
  return { clock: { now, sleep: systemClock.sleep }, tickIn };
}

describe.runIf(isInstalled('redis'))("a fleet's schedules", () => {
  const redis = useRedis();
  const scheduled = () => redis.client.zrange('sync:tenants:repeat', 0, '-1').then((ids) => ids.sort());

  test('run each tick once among all workers, no sooner than the tenant’s offset after it', async () => {
    const { clock, tickIn } = settableClock();
    const tenants = ['a', 'b', 'c', 'd', 'e', '深圳:1:2:3:4'];
    const reads: { tenant: string; at: number }[] = [];
    const read = (tenant: string) => () => [{ id: `${reads.push({ tenant, at: clock.now() })}` }];
    const fleet = fleetOf(redis.url, (tenant) => [everyMinute('items', read(tenant))], { clock });
    const tick = tickIn(3000);
    for (const _ of [1, 2, 3]) fleet.start({ namespaces: () => tenants, refreshMs: HOUR_MS, spreadMs: 2000 });

    await eventually(() => expect(reads).toHaveLength(tenants.length));
    await sleep(300);
    expect(reads.map(({ tenant }) => tenant).sort()).toEqual(tenants);
    for (const { tenant, at } of reads) expect(at + 5).toBeGreaterThanOrEqual(tick + offsetOf(tenant, 2000));
    expect(await redis.client.zcard('sync:tenants:delayed')).toBe(2 * tenants.length);
    expect(fleet.logged).toEqual([]);
  });

  test('run a dependent after its dependency, once, with no poll in between', async () => {
    const { clock, tickIn } = settableClock();
    const order: string[] = [];
    const slowly = (name: string) => async () => {
      await sleep(100);
      return [{ id: `${name} ${order.push(name)}` }];
    };
    const units = everyMinute('units', slowly('units'));
    const source = fromRecords(slowly('items'), { key: (row) => row.id });
    const items = defineStrategy({ name: 'items', source, dependsOn: [units], schedule: '* * * * *' });
    const skus = defineStrategy({ name: 'skus', source: recordsOf(items) });
    const fleet = fleetOf(redis.url, () => [skus, items, units], { clock, pollMs: HOUR_MS });
    tickIn(2000);
    for (const _ of [1, 2]) fleet.start({ namespaces: () => ['a'], refreshMs: HOUR_MS });

    await eventually(async () => expect(await fleet.keysOf('a', 'skus')).toEqual(['items 2']));
    expect(order).toEqual(['units', 'items']);
    expect(await fleet.syncOf('a').runs('items')).toHaveLength(1);
  });

  describe('wake a follower of what was published outside them', () => {
    const items = defineStrategy({
      name: 'items',
      source: fromRecords(() => [{ id: '1' }], { key: (row) => row.id }),
    });
    const skus = defineStrategy({ name: 'skus', source: recordsOf(items) });

    async function idleFleet(refreshMs: number) {
      const fleet = fleetOf(redis.url, () => [items, skus]);
      const built: Sync[] = [];
      const createSync = (tenant: string) => built[built.push(fleet.syncOf(tenant)) - 1] as Sync;
      const worker = fleet.start({ namespaces: () => ['a'], createSync, refreshMs });
      await eventually(async () => expect(await redis.client.zcard('sync:tenants:delayed')).toBe(2));
      const followed = () => eventually(async () => expect(await fleet.keysOf('a', 'skus')).toEqual(['1']));
      return { ...fleet, built, worker, followed };
    }

    test('by themselves', async () => {
      const { syncOf, followed } = await idleFleet(200);
      await syncOf('a').run(items);
      await followed();
    });

    test('at once, if it went through a worker’s sync', async () => {
      const { built, followed } = await idleFleet(HOUR_MS);
      await built[0]?.run(items);
      await followed();
    });

    test('at once, if told to', async () => {
      const { syncOf, worker, followed } = await idleFleet(HOUR_MS);
      await syncOf('a').run(items);
      await worker.wake('a');
      await followed();
    });
  });

  test('come and go with tenants and strategies', async () => {
    const reads = new Map<string, number>();
    const counted = (tenant: string, name: string) =>
      everyMinute(name, () => {
        reads.set(`${tenant}/${name}`, (reads.get(`${tenant}/${name}`) ?? 0) + 1);
        return [{ id: '1' }];
      });
    let tenants = ['a', 'b'];
    let names = ['old'];
    const fleet = fleetOf(redis.url, (tenant): Strategy[] => names.map((name) => counted(tenant, name)));
    for (const _ of [1, 2]) fleet.start({ namespaces: async () => tenants });
    await eventually(() => expect([...reads.keys()].sort()).toEqual(['a/old', 'b/old']));

    [tenants, names] = [['b', 'c'], ['new']];
    await eventually(() => expect(reads.get('c/new')).toBeGreaterThan(1));
    expect(await scheduled()).toEqual(['b', 'c']);
    reads.clear();
    await eventually(() => expect(reads.get('b/new')).toBeGreaterThan(2));
    expect([...reads.keys()].sort()).toEqual(['b/new', 'c/new']);
    expect((await redis.client.keys('*')).filter((key) => /:a(:|$)/.test(key))).toEqual([]);
  });

  test.each([
    ['throws', () => Promise.reject(new Error('The directory is down.')), 'The directory is down.'],
    ['gives no list', async () => JSON.parse('{ "rows": [] }'), 'expected array'],
  ])('stay when namespaces() %s', async (_, broken, reason) => {
    let reads = 0;
    let list = async () => ['a'];
    const fleet = fleetOf(redis.url, () => [everyMinute('items', () => [{ id: `${++reads}` }])]);
    fleet.start({ namespaces: () => list() });
    await eventually(() => expect(reads).toBeGreaterThan(0));

    list = broken;
    fleet.start({ namespaces: broken });
    await eventually(() => expect(fleet.logged.filter((line) => line.includes(reason))).toHaveLength(2));
    reads = 0;
    await eventually(() => expect(reads).toBeGreaterThan(1));
    expect(await scheduled()).toEqual(['a']);
  });

  test.each([
    ['wiped', () => redis.client.flushall()],
    ['restarted', () => redis.server.restart()],
  ])('come back after Redis is %s, and deliver each change once', async (_, lose) => {
    const rows = [{ id: '1' }];
    const delivered: string[] = [];
    const fleet = fleetOf(redis.url, (tenant) => [
      defineStrategy({
        name: 'items',
        source: fromRecords(() => rows, { key: (row) => row.id }),
        schedule: '* * * * *',
        sink: defineSink({
          id: 'log',
          write: async (changes) => void delivered.push(...changes.map(({ key }) => tenant + key)),
        }),
      }),
    ]);
    for (const _ of [1, 2]) fleet.start({ namespaces: () => ['a', 'b'] });
    await eventually(() => expect(delivered).toHaveLength(2));

    await lose();
    await eventually(async () => expect(await scheduled()).toEqual(['a', 'b']));
    rows.push({ id: '2' });
    await eventually(() => expect(delivered.toSorted()).toEqual(['a1', 'a2', 'b1', 'b2']));
  });

  test('book a tenant’s visit again if it alone was lost', async () => {
    const rows = [{ id: '1' }];
    const fleet = fleetOf(redis.url, () => [everyMinute('items', () => rows)]);
    const first = fleet.start({ namespaces: () => ['a'] });
    await eventually(() => fleet.keysOf('a', 'items'));
    await first.close();
    const visits = (await redis.client.keys('sync:tenants:*')).filter((key) =>
      /tenants:(\d+|de:a|wait)$/.test(key),
    );
    for (const key of visits) await redis.client.zrem('sync:tenants:delayed', key.split(':')[2] ?? '');
    expect(await redis.client.del(visits)).toBeGreaterThan(1);

    rows.push({ id: '2' });
    fleet.start({ namespaces: () => ['a'] });
    await eventually(async () => expect(await fleet.keysOf('a', 'items')).toEqual(['1', '2']));
  });
});
