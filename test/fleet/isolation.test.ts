import { createWorker } from '@sync/bullmq';
import { createSync, memoryStore, type Store, type Sync, SyncError } from '@sync/core';
import { describe, expect, test } from 'vitest';
import { isInstalled } from '../servers/index.ts';
import { contentsOf, endless, eventually, everyMinute, fleetOf, useRedis } from './support.ts';

const one = () => [{ id: '1' }];

describe.runIf(isInstalled('redis'))('a worker', () => {
  const redis = useRedis();

  test('with one slot serves others during a tenant’s endless loads, however many', async () => {
    let [loading, reads] = [0, 0];
    const load: typeof endless = (context) => {
      loading++;
      return endless(context);
    };
    const fleet = fleetOf(redis.url, (tenant) =>
      tenant === 'big'
        ? Array.from({ length: 30 }, (_, i) => everyMinute(`list${i}`, load))
        : [everyMinute('items', () => [{ id: `${++reads}` }])],
    );
    fleet.start({ namespaces: () => ['big', 'small'], concurrency: 1 });

    await eventually(() => expect(loading).toBe(8));
    reads = 0;
    await eventually(() => expect(reads).toBeGreaterThan(2));
    expect(loading).toBe(8);
  });

  test('serves a tenant’s other strategies, and a new one, during its endless load', async () => {
    const reads: string[] = [];
    const counted = (name: string) => everyMinute(name, () => [{ id: `${reads.push(name)}` }]);
    const load = everyMinute('load', (context) => {
      reads.push('load');
      return endless(context);
    });
    let other = 'old';
    const fleet = fleetOf(redis.url, () => [load, counted(other)]);
    fleet.start({ namespaces: () => new Set(['a']) });
    await eventually(() =>
      expect(reads.slice(reads.indexOf('load'))).toEqual(expect.arrayContaining(['load', 'old'])),
    );

    other = 'new';
    await eventually(() => expect(reads.slice(-2)).toEqual(['new', 'new']));
    expect(reads.filter((name) => name === 'load')).toHaveLength(1);
  });

  test('stops the run of a tenant that is removed', async () => {
    let tenants = ['a'];
    const fleet = fleetOf(redis.url, () => [everyMinute('load', endless)]);
    fleet.start({ namespaces: () => tenants });
    const strategy = async () => (await fleet.syncOf('a').status()).strategies[0];
    await eventually(async () => expect((await strategy())?.running).toBeDefined());

    tenants = [];
    await eventually(async () =>
      expect(await strategy()).toMatchObject({ running: undefined, lastRun: { status: 'paused' } }),
    );
  });

  test('serves others beside tenants that fail, and keeps records and failures out of Redis', async () => {
    let [broken, reads] = [true, 0];
    const refused = () => Promise.reject(new SyncError('AUTH_FAILED', 'CANARY-refusal'));
    const fleet = fleetOf(redis.url, (tenant) => [
      everyMinute('items', tenant === 'refused' ? refused : () => [{ id: `CANARY-record-${++reads}` }]),
    ]);
    fleet.start({
      namespaces: () => ['refused', 'unbuilt', 'sound'],
      concurrency: 1,
      createSync(tenant) {
        if (tenant === 'unbuilt' && broken) throw new Error('CANARY-setting');
        return fleet.syncOf(tenant);
      },
    });

    await eventually(() => expect(reads).toBeGreaterThan(2));
    expect((await fleet.syncOf('refused').runs('items'))[0]?.error?.code).toBe('AUTH_FAILED');
    expect(fleet.logged[0]).toBe(
      '[sync worker] "unbuilt" could not be served, and will be tried again: CANARY-setting',
    );
    const contents = await contentsOf(redis.client);
    expect(contents).toContain('failedReason');
    expect(contents).not.toContain('CANARY');

    broken = false;
    await eventually(async () => expect(await fleet.keysOf('unbuilt', 'items')).toHaveLength(1));
  });

  test('goes on after the store has failed, even if the logger throws', async () => {
    const store = memoryStore();
    let failures = 0;
    const heads: Store['heads'] = (tenant) =>
      ++failures < 3 ? Promise.reject(new Error('down')) : store.heads(tenant);
    const fleet = fleetOf(redis.url, () => [everyMinute('items', one)], { store: { ...store, heads } });
    const fail = () => {
      throw new Error('The log is full.');
    };
    fleet.start({ namespaces: () => ['a'], logger: { info: fail, warn: fail, error: fail } });
    await eventually(async () => expect(await fleet.keysOf('a', 'items')).toEqual(['1']));
  });

  test('refuses a sync that was not given its tenant’s namespace', async () => {
    const fleet = fleetOf(redis.url, () => [everyMinute('items', one)]);
    fleet.start({ namespaces: () => ['a'], createSync: () => fleet.syncOf('default') });
    await eventually(() => expect(fleet.logged[0]).toContain('Pass the namespace on'));
    expect((await fleet.syncOf('default').status()).strategies[0]?.lastRun).toBeUndefined();
  });

  test('closes a sync that is idle, and the rest when it closes', async () => {
    const fleet = fleetOf(redis.url, () => [everyMinute('items', one)]);
    const built: Sync[] = [];
    const isOpen = (sync?: Sync) => sync?.runDue('items').then(Boolean, ({ code }) => code !== 'CLOSED');
    const worker = fleet.start({
      namespaces: () => ['a'],
      createSync: async (tenant) => built[built.push(fleet.syncOf(tenant)) - 1] as Sync,
    });
    await eventually(async () => expect(await isOpen(built[0])).toBe(false));
    await worker.close();
    expect(await Promise.all(built.map(isOpen))).not.toContain(true);
    await expect(worker.wake('a')).rejects.toMatchObject({ code: 'CLOSED' });
  });

  test('keeps no more than 100 syncs open for tenants that are idle', async () => {
    let closed = 0;
    const fleet = fleetOf(redis.url, () => [], {
      store: { ...memoryStore(), close: async () => void closed++ },
    });
    fleet.start({ namespaces: () => Array.from({ length: 250 }, (_, i) => `t${i}`), refreshMs: 3_600_000 });
    await eventually(() => expect(closed).toBeGreaterThanOrEqual(150));
  });

  test('hands a run over when it closes, with no wait for a lease or a stall', async () => {
    let reads = 0;
    const fleet = fleetOf(
      redis.url,
      () => [everyMinute('items', (context) => (++reads > 1 ? one() : endless(context)))],
      {
        leaseMs: 2 ** 30,
      },
    );
    const options = { namespaces: () => ['a'], stallMs: 3_600_000 };
    const first = fleet.start(options);
    await eventually(() => expect(reads).toBe(1));
    fleet.start(options);
    await first.close();
    await eventually(async () => expect(await fleet.keysOf('a', 'items')).toEqual(['1']));
    await eventually(async () => expect(await redis.client.llen('sync:tenants:active')).toBe(0));
  });

  test.each([
    ['options', () => ({ host: '127.0.0.1', port: Number(new URL(redis.url).port) })],
    ['a client, which it leaves open', () => redis.client],
  ])('connects with %s', async (_, connection) => {
    const fleet = fleetOf(connection(), () => [everyMinute('items', one)]);
    const worker = fleet.start({ namespaces: () => ['a'], prefix: 'other' });
    await eventually(async () => expect(await fleet.keysOf('a', 'items')).toEqual(['1']));
    expect(await redis.client.info('clients')).toContain('connected_clients:4\r');
    await worker.close();
    expect(await redis.client.keys('sync:*')).toEqual([]);
    await eventually(async () =>
      expect(await redis.client.info('clients')).toContain('connected_clients:1\r'),
    );
  });

  test.each([
    [{ connection: undefined }, 'connection: expected a redis:// URL'],
    [{ connection: 'http://:CANARY@127.0.0.1:1' }, 'expected a redis://'],
    [
      { connection: { host: '127.0.0.1', port: 1, password: 'CANARY', keyPrefix: 'x' } },
      'use the option "prefix"',
    ],
    [{ connection: 'redis://127.0.0.1:1?keyPrefix=x' }, 'use the option "prefix"'],
    [{ namespaces: ['a'] }, 'namespaces: expected a function'],
    [{ concurency: 2 }, 'Its options are'],
  ])('refuses %j', (wrong, advice) => {
    const sound = {
      connection: redis.url,
      namespaces: () => [],
      createSync: () => createSync({ store: memoryStore(), strategies: [] }),
    };
    const start = () => createWorker({ ...sound, ...Object(wrong) });
    expect(start).toThrow(advice);
    expect(start).not.toThrow('CANARY');
  });
});
