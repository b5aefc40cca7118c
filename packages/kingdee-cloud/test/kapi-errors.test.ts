import { readAll } from '@sync/core';
import { describe, expect, test } from 'vitest';
import { MINUTE_MS, path, site } from './kapi-site.ts';

const FATAL = {
  REQUEST_REFUSED: [400, 603, 404, 405, 415, 601, 602, 611, 701, 702, 'app.100001'],
  PERMISSION_DENIED: [403, 612, 2504, 2505, 2519, 2530],
  AUTH_FAILED: [2501, 2506, 2508, 2512, 2529, 2551, 2510, 2511, 2520],
  QUOTA_EXHAUSTED: [2055],
};

describe.each(['ok', 'own'])('under error status %s', (errorStatus) => {
  const cases = Object.entries(FATAL).flatMap(([code, vendorCodes]) => vendorCodes.map((one) => [one, code]));

  test.each(cases)('%s fails at once with %s', async (vendorCode, code) => {
    const { fake, kapi, failure } = site({ quirks: { errorStatus } });
    fake.refuseNext(vendorCode, '服务器原话');
    expect(await failure(readAll(kapi.receiptNotices({ path })))).toMatchObject({
      code,
      vendorCode: String(vendorCode),
      message: expect.stringContaining('服务器原话'),
    });
    expect(fake.stats.requests).toBe(2);
  });

  test.each([401, 429, 500, 604, 999, 2500, 2526, 2528])('%s passes', async (vendorCode) => {
    const { clock, fake, kapi } = site({ quirks: { errorStatus } });
    fake.refuseNext(vendorCode);
    expect(await clock.run(readAll(kapi.receiptNotices({ path })))).toHaveLength(30);
  });

  test('a second 401 in a row is a refusal of the app', async () => {
    const { fake, failure } = site({ quirks: { errorStatus } });
    for (let times = 0; times < 5; times++) fake.refuseNext(401);
    expect((await failure()).code).toBe('AUTH_FAILED');
    expect(fake.auth.tokens).toBe(2);
  });
});

test.each([
  { errorCode: '0', status: true, data: null },
  { errorCode: '0', status: true, data: { totalCount: 30 } },
  { errorCode: '0', status: true, data: { rows: [null] } },
  { errorCode: '0', status: false, data: { rows: [] } },
  { status: false, message: 'no' },
  { hello: 'world' },
  [],
])('%j is never taken for an empty list', async (body) => {
  const { fake, kapi, failure } = site();
  fake.failNext({ status: 200, body }, { when: ({ url }) => url.pathname === path });
  expect((await failure(readAll(kapi.query({ path })))).code).toMatch(/BAD_RESPONSE|REQUEST_REFUSED/);
});

test('waits out the 30 seconds in which the same parameters are refused, with one more call', async () => {
  const { clock, fake, call } = site({ quirks: { refusesRepeats: true } });
  const first = await clock.run(call());
  expect(await clock.run(call())).toEqual(first);
  expect(fake.stats.requests).toBe(4);
});

test('never sends a POST twice unless it is known to be a read', async () => {
  const { fake, kapi, failure } = site();
  fake.failNext('lose-reply', { when: ({ url }) => url.pathname === path });
  expect((await failure(kapi.request({ path, json: { data: {}, pageSize: 1 } }))).code).toBe('UNAVAILABLE');
  expect(fake.queries).toHaveLength(1);
});

describe('quota', () => {
  test('stays within the limits of a second and a minute', async () => {
    const { clock, fake, call } = site({ receiptNotices: 1 });
    const began = clock.now();
    await clock.run(Promise.all(Array.from({ length: 600 }, () => call())));
    expect(fake.stats.throttled).toBe(0);
    expect(clock.now() - began).toBeLessThan(1.2 * MINUTE_MS);
  });

  test('counts against all four published windows', async () => {
    const asked = [];
    const reserve = (_key, windows) => {
      asked.push(windows.map(({ limit, perMs }) => `${limit}/${perMs / 1000}`));
      return { waitMs: 0 };
    };
    const { clock, call } = site({}, { rateLimit: { reserve } });
    await clock.run(call());
    expect(asked[0]).toEqual(['30/60', '100/3600']);
    expect(asked.at(-1)).toEqual(['20/1', '500/60', '10000/3600', '200000/86400']);
  });

  test('stops when a long window is spent, rather than wait or be throttled', async () => {
    const quota = [{ limit: 4, perMs: 60 * MINUTE_MS }];
    const { fake, kapi, failure } = site({ rateLimit: quota }, { rateLimit: quota });
    expect((await failure(readAll(kapi.receiptNotices({ path, pageSize: 5 })))).code).toBe('QUOTA_EXHAUSTED');
    expect(fake.stats).toMatchObject({ requests: 4, throttled: 0 });
  });

  test('stops when the paid calls run out', async () => {
    const { kapi, failure } = site({ paidCalls: 2 });
    expect(await failure(readAll(kapi.receiptNotices({ path, pageSize: 5 })))).toMatchObject({
      code: 'QUOTA_EXHAUSTED',
      vendorCode: '2055',
    });
  });
});
