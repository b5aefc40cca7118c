import { seededRandom } from '@sync/testing';
import { describe, expect, test, vi } from 'vitest';
import { failureOf, ok, onVirtualClock, times } from './api.ts';

const MINUTE = 60_000;
const perMinute = (limit) => [{ limit, perMs: MINUTE }];

describe('quota', () => {
  function metered(quota, latencyMs) {
    const api = onVirtualClock({
      quota,
      latencyMs,
      handle: () => (admit() ? ok() : Response.json({}, { status: 429 })),
    });
    const admit = api.server.quota(...quota);
    return api;
  }

  test('a large load uses 99% of it and is never throttled, though latency jitters', async () => {
    const random = seededRandom(1);
    const { load, server, elapsed } = metered(perMinute(500), () => random.int(20, 780));
    // Five whole windows must pass before the last request can leave.
    await load(2501);
    expect(server.stats.throttled).toBe(0);
    expect((5 * MINUTE) / elapsed()).toBeGreaterThan(0.99);
  });

  test('every window holds at once', async () => {
    const random = seededRandom(2);
    const { load, server } = metered([{ limit: 5, perMs: 1000 }, ...perMinute(100)], () =>
      random.int(0, 3000),
    );
    await load(350);
    expect(server.stats).toMatchObject({ requests: 350, throttled: 0 });
  });

  test('a load that fits is not paced', async () => {
    const { load, elapsed } = metered(perMinute(500), 0);
    await load(500);
    expect(elapsed()).toBe(0);
  });

  test('a spent daily quota fails at once, and works again the next day', async () => {
    const { load, get, clock, elapsed } = metered([{ limit: 3, perMs: 24 * 60 * MINUTE }], 0);
    await load(3);
    expect(await failureOf(get())).toMatchObject({ code: 'QUOTA_EXHAUSTED' });
    expect(elapsed()).toBe(0);
    await clock.advance(24 * 60 * MINUTE + 1);
    expect(await get()).toEqual({ ok: true });
  });

  test('a named quota holds back only the calls that name it', async () => {
    const { load, get, sentAt } = onVirtualClock({ namedQuotas: { token: perMinute(2) } });
    await Promise.all([load(3, { quota: 'token' }), get()]);
    expect(sentAt()).toEqual([0, 0, 0, MINUTE + 1]);
  });

  test('rateLimit replaces the published limits, and false lifts them all', async () => {
    const published = { quota: perMinute(1), namedQuotas: { token: perMinute(1) } };
    const lifted = onVirtualClock({ ...published, rateLimit: false });
    await lifted.load(3, { quota: 'token' });
    expect(lifted.sentAt()).toEqual([0, 0, 0]);
    const raised = onVirtualClock({ ...published, rateLimit: { limit: 2, perMs: 10 } });
    await raised.load(3);
    expect(raised.sentAt()).toEqual([0, 0, 11]);
  });

  test('a shared limiter is asked under one key an account, obeyed, and told when a request ends', async () => {
    const settle = vi.fn();
    const reserve = vi.fn(async () => ({ waitMs: 0, settle })).mockResolvedValueOnce({ waitMs: 700 });
    const { connect, clock, sentAt } = onVirtualClock({ quota: perMinute(9), rateLimit: { reserve } });
    for (const account of ['book-1', 'book-1', 'book-2'])
      await clock.run(connect({ account }).request({ path: '/a' }));
    const [, [first, windows], [same], [other]] = reserve.mock.calls;
    expect([windows, same === first, other === first]).toEqual([perMinute(9), true, false]);
    expect(sentAt()).toEqual([700, 700, 700]);
    expect(settle).toHaveBeenCalledTimes(3);
  });

  test('nothing is sent while a shared limiter is down', async () => {
    const reserve = () => Promise.reject(new Error('down'));
    const { get, server } = onVirtualClock({ quota: perMinute(9), rateLimit: { reserve } });
    expect(await failureOf(get())).toMatchObject({ code: 'UNAVAILABLE' });
    expect(server.stats.requests).toBe(0);
  });
});

describe('concurrency', () => {
  test('widens while latency holds: 120 pages take 5 round trips, where 8 at once take 15', async () => {
    const { load, elapsed, server } = onVirtualClock({ latencyMs: 400 });
    await load(120);
    expect(elapsed()).toBe(5 * 400);
    expect(server.stats.peakConcurrency).toBe(32);
  });

  test('stays narrow while the server is quicker than its replies can be read, and widens once it is not', async () => {
    const { load, http, server } = onVirtualClock({ latencyMs: 2 });
    await load(100);
    expect(http.width()).toBe(4);
    server.setLatency(40);
    await load(600);
    expect(http.width()).toBeGreaterThan(16);
  });

  test('stays wide when latency only jitters', async () => {
    const random = seededRandom(3);
    const { load, elapsed } = onVirtualClock({ latencyMs: () => random.int(100, 700) });
    await load(1000);
    expect(elapsed()).toBeLessThan((1000 / 25) * 400);
  });

  test('the option is a hard cap, and calls leave in the order that they came', async () => {
    const { http, clock, server } = onVirtualClock({ latencyMs: 400, concurrency: 3 });
    await clock.run(Promise.all(times(50, (page) => http.request({ path: '/a', query: { page } }))));
    expect(server.stats.peakConcurrency).toBe(3);
    expect(server.requests.map(({ url }) => url.search)).toEqual(times(50, (page) => `?page=${page}`));
  });

  test('narrows when the server slows under load, and widens when it recovers', async () => {
    const { load, http, server } = onVirtualClock({ latencyMs: 400 });
    await load(100);
    const loads = [];
    server.setLatency(({ inFlight }) => loads.push(inFlight) && 400 * Math.max(1, inFlight / 4));
    await load(400);
    expect(Math.max(...loads.slice(100))).toBeLessThanOrEqual(16);
    server.setLatency(400);
    await load(200);
    expect(http.width()).toBe(32);
  });

  test('does not stay narrow when the slowness is not of its making', async () => {
    const { load, http, server } = onVirtualClock({
      latencyMs: () => (server.stats.requests < 100 ? 100 : 2000),
    });
    await load(400);
    expect(http.width()).toBe(32);
  });

  test('halves once for a burst of throttled replies', async () => {
    const { http, clock, server } = onVirtualClock({ latencyMs: 400, retry: { attempts: 1 } });
    server.failNext({ status: 429 }, { times: 8 });
    await clock.run(Promise.allSettled(times(8, () => http.request({ path: '/a' }))));
    expect(http.width()).toBe(4);
  });

  test('a call that is aborted in the queue ends at once and is never sent', async () => {
    const { http, clock, server } = onVirtualClock({ latencyMs: 400, concurrency: 1 });
    const stop = new AbortController();
    const first = http.request({ path: '/a' });
    const second = failureOf(http.request({ path: '/b' }, { signal: stop.signal }));
    stop.abort('stopped');
    expect(await second).toBe('stopped');
    await clock.run(first);
    await clock.advance(1000);
    expect(server.stats.requests).toBe(1);
  });
});
