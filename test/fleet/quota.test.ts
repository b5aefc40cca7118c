import { setTimeout as sleep } from 'node:timers/promises';
import { shareThroughRedis } from '@sync/bullmq';
import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { fakeYxc } from '@sync/testing';
import { describe, expect, onTestFinished, test } from 'vitest';
import { isInstalled } from '../servers/index.ts';
import { scaledClock, scaledShared } from './scaled.ts';
import { contentsOf, eventually, everyMinute, fleetOf, useRedis } from './support.ts';

const MINUTE = { limit: 2, perMs: 60_000 };

describe.runIf(isInstalled('redis'))('a quota and a token in Redis', () => {
  const redis = useRedis();

  function share() {
    const { shared, close } = shareThroughRedis({ connection: redis.url });
    onTestFinished(close);
    return shared;
  }

  test('keep ten workers within 500 calls and 2 token calls a minute, and hold no secret', async () => {
    const scale = 10;
    const erp = fakeYxc({ clock: scaledClock(scale), latencyMs: ({ inFlight }) => (inFlight % 7) * 200 });
    let tokenCalls = 0;
    erp.beforeRequest(({ url }) => url.pathname.endsWith('auth_token') && tokenCalls++);
    const fleet = fleetOf(redis.url, () => []);
    const clients = Array.from({ length: 10 }, () => {
      const { shared } = fleet.start({ namespaces: () => [] });
      return createKingdeeYxc({ ...erp.options, timeoutMs: 3_600_000, ...scaledShared(shared, scale) });
    });
    const callAll = (times: number) =>
      Promise.all(
        clients.flatMap((yxc) => Array.from({ length: times }, () => yxc.request({ path: 'bd/currency' }))),
      );

    await callAll(1);
    expect(tokenCalls).toBe(1);
    for (const _ of [1, 2]) {
      erp.expireTokens();
      await callAll(1);
    }
    await callAll(75);
    expect({ tokenCalls, throttled: erp.stats.throttled }).toEqual({ tokenCalls: 3, throttled: 0 });
    const contents = await contentsOf(redis.client);
    expect(contents).toContain(':token"');
    for (const secret of erp.secrets()) expect(contents).not.toContain(secret);
  });

  test('count a place from the end of its request, however long that took', async () => {
    const { rateLimit } = share();
    const windows = [{ limit: 1, perMs: 1500 }];
    const slow = await rateLimit.reserve('key', windows);
    await sleep(2000);
    expect((await rateLimit.reserve('key', windows)).waitMs).toBeGreaterThan(0);

    const endedAt = Date.now();
    await slow.settle?.();
    const { waitMs } = await rateLimit.reserve('key', windows);
    expect(Date.now() + waitMs).toBeGreaterThanOrEqual(endedAt + 1500);
  });

  test('take a place in every window or in none, and name the whole wait', async () => {
    const { rateLimit } = share();
    const day = { limit: 1, perMs: 86_400_000 };
    await rateLimit.reserve('key', [MINUTE, day]);
    expect((await rateLimit.reserve('key', [MINUTE, day])).waitMs).toBeGreaterThan(86_000_000);
    expect((await rateLimit.reserve('key', [MINUTE])).waitMs).toBe(0);
    expect((await rateLimit.reserve('other', [MINUTE, day])).waitMs).toBe(0);
  });

  test('count together the calls of clients that disagree on the limit', async () => {
    const { rateLimit } = share();
    const loose = { ...MINUTE, limit: 10 };
    for (const _ of [1, 2]) expect((await rateLimit.reserve('key', [loose, MINUTE])).waitMs).toBe(0);
    expect((await rateLimit.reserve('key', [loose])).waitMs).toBe(0);
    expect((await rateLimit.reserve('key', [{ ...MINUTE, limit: 3 }])).waitMs).toBeGreaterThan(0);
  });

  test.each([
    ['wiped', () => redis.client.flushall()],
    ['restarted', () => redis.server.restart()],
  ])('wait out the window that a %s Redis forgot, in a new process too', async (_, lose) => {
    const { rateLimit } = share();
    expect((await rateLimit.reserve('key', [MINUTE])).waitMs).toBe(0);
    const lostAt = Date.now();
    await lose();
    for (const limiter of [() => rateLimit, () => share().rateLimit]) {
      const { waitMs } = await limiter().reserve('key', [MINUTE]);
      expect(Date.now() + waitMs).toBeGreaterThanOrEqual(lostAt + 60_000);
    }
  });

  test('wait out the window when the whole fleet is as new as Redis, and only the store remembers', async () => {
    const fleet = fleetOf(redis.url, () => [everyMinute('items', () => [{ id: '1' }])]);
    await fleet.syncOf('a').run('items');
    const { shared } = fleet.start({ namespaces: () => ['a'] });
    await eventually(async () => expect((await fleet.syncOf('a').runs('items')).length).toBeGreaterThan(1));
    expect((await shared.rateLimit.reserve('key', [MINUTE])).waitMs).toBeGreaterThan(0);
  });

  test('distrust a Redis that came back from a snapshot', async () => {
    const { rateLimit } = share();
    await rateLimit.reserve('other', [MINUTE]);
    await redis.client.save();
    onTestFinished(
      async () =>
        void (await redis.client
          .multi()
          .flushall()
          .exec()
          .then(() => redis.client.save())),
    );
    for (const _ of [1, 2]) await rateLimit.reserve('key', [MINUTE]);
    await redis.server.kill();
    await redis.server.restart();
    expect(await redis.client.keys('*:other:*')).toHaveLength(1);
    expect((await rateLimit.reserve('key', [MINUTE])).waitMs).toBeGreaterThan(0);
  });
});
