import { inspect } from 'node:util';
import { createJushuitan } from '@sync/sink-jushuitan';
import { fakeJushuitan } from '@sync/testing';
import { expect, onTestFinished, test } from 'vitest';
import { signatureOf } from '../src/gateway/signature.ts';
import { DAY_MS, merchant } from './merchant.ts';
import vectors from './signature-vectors.json' with { type: 'json' };

const ownToken = { accessToken: undefined };

test.each(vectors)('signs $name', ({ appSecret, fields, sign }) => {
  expect(signatureOf(appSecret, fields)).toBe(sign);
});

test.each(vectors)(
  'the fake accepts the signature of $name, and no other',
  async ({ appSecret, fields, sign }) => {
    const fake = fakeJushuitan({ appKey: fields.app_key, appSecret });
    const codeFor = async (sign) => {
      const body = new URLSearchParams({ ...fields, sign });
      return (await (await fake.fetch('http://127.0.0.1/any', { method: 'POST', body })).json()).code;
    };
    // The timestamp is checked after the signature.
    expect([await codeFor(sign), await codeFor('0'.repeat(32))]).toEqual([180, 120]);
  },
);

test('makes a call over HTTP with text that form encoding changes', async () => {
  const fake = fakeJushuitan();
  const { url, close } = await fake.listen();
  onTestFinished(close);
  fake.items.save('A+B/01 棉&麻=%');
  const client = createJushuitan({ ...fake.credentials, baseUrl: url });
  const data = await client.request({ path: '/open/sku/query', biz: { sku_ids: 'A+B/01 棉&麻=%' } });
  expect(data.datas).toHaveLength(1);
});

test.each([
  ['a wrong secret', {}, { appSecret: 'wrong-secret' }, 'AUTH_FAILED', /appSecret/],
  [
    'a wrong secret, as code 10',
    { quirks: { badSignatureCode: 10 } },
    { appSecret: 'wrong-secret', ...ownToken },
    'AUTH_FAILED',
    /appSecret/,
  ],
  ['a wrong fixed token', {}, { accessToken: 'wrong-token' }, 'AUTH_FAILED', /accessToken/],
  [
    "a service provider's app with no token",
    { serviceProvider: true },
    ownToken,
    'AUTH_FAILED',
    /accessToken/,
  ],
  ['a wrong clock', { clockOffsetMs: 700_000 }, {}, 'CLOCK_SKEW', /clock/],
  [
    'a wrong clock, as code 140',
    { clockOffsetMs: -700_000, quirks: { staleTimestampCode: 140 } },
    ownToken,
    'CLOCK_SKEW',
    /clock/,
  ],
])('%s gives one clear error after one request', async (_, fakeOptions, clientOptions, code, message) => {
  const { ping, fake } = merchant(fakeOptions, clientOptions);
  await expect(ping()).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
  expect(fake.stats.requests).toBe(1);
});

test.each([
  [110, 'PERMISSION_DENIED', 1],
  [190, 'PERMISSION_DENIED', 1],
  [150, 'UNAVAILABLE', 5],
  [199, 'RATE_LIMITED', 5],
  ['200', 'RATE_LIMITED', 5],
  [777, 'REQUEST_REFUSED', 1],
])('code %j inside HTTP 200 fails with %s after %i attempts', async (vendorCode, code, attempts) => {
  const { ping, fake } = merchant();
  fake.failNext({ status: 200, body: { code: vendorCode, msg: null } }, { times: 99 });
  await expect(ping()).rejects.toMatchObject({ code, vendorCode: String(vendorCode) });
  expect(fake.stats.requests).toBe(attempts);
});

test.each([{ code: null }, { code: '' }, { data: {} }])('%j is not a success', async (body) => {
  const { ping, fake } = merchant();
  fake.failNext({ status: 200, body });
  await expect(ping()).rejects.toMatchObject({ code: 'BAD_RESPONSE' });
});

test('stays within both quotas', async () => {
  const { client, clock, fake } = merchant();
  const start = clock.now();
  const query = () => client.request({ path: '/open/sku/query', biz: { sku_ids: 'A1' } });
  await clock.run(Promise.all(Array.from({ length: 301 }, query)));
  expect(fake.stats).toMatchObject({ requests: 301, throttled: 0 });
  expect(clock.now() - start).toBeLessThan(181_000);
});

test('a call that may write is not sent again after a lost reply', async () => {
  const { client, clock, fake } = merchant();
  fake.failNext('lose-reply');
  await expect(clock.run(client.request({ path: '/open/orders/upload' }))).rejects.toMatchObject({
    code: 'UNAVAILABLE',
  });
  expect(fake.stats.requests).toBe(1);
});

test.each([{}, { refreshWorks: 'in-last-12-hours' }, { oldToken: 'given-again' }, { oldToken: 'kept' }])(
  'fetches its own token, and refreshes it before it expires, under %j',
  async (quirks) => {
    const { ping, clock, callsTo } = merchant({ quirks }, ownToken);
    await ping();
    await clock.advance(30 * DAY_MS - 60_000);
    await ping();
    await clock.advance(DAY_MS);
    await ping();
    expect(['getInitToken', 'refreshToken', 'query'].map((end) => callsTo(end).length)).toEqual([1, 1, 3]);
  },
);

test('fetches a new token, once for all calls, when the old one can no longer be refreshed', async () => {
  const { ping, fake, callsTo } = merchant({}, { refreshToken: 'fake-refresh-token-1' });
  await ping();
  fake.expireTokens();
  await Promise.all([ping(), ping(), ping()]);
  expect(['refreshToken', 'getInitToken'].map((end) => callsTo(end).length)).toEqual([1, 1]);
});

test('does not retry a refresh that is forbidden for now', async () => {
  const { ping, fake, callsTo } = merchant({ quirks: { refreshWorks: 'after-15-days' } }, ownToken);
  await ping();
  fake.failNext({ status: 200, body: { code: 100 } });
  await ping();
  expect(['refreshToken', 'getInitToken'].map((end) => callsTo(end).length)).toEqual([1, 2]);
});

test('after a restart, a renewed token in the cache beats the configured one', async () => {
  const options = { refreshToken: 'fake-refresh-token-1', tokenCache: new Map() };
  const { ping, fake, clock } = merchant({}, options);
  fake.expireTokens();
  await ping();
  fake.stats.requests = 0;
  await clock.run(
    createJushuitan({ ...fake.options, ...options }).request({
      path: '/open/sku/query',
      biz: { sku_ids: 'A' },
    }),
  );
  expect(fake.stats.requests).toBe(1);
});

test.each([{}, ownToken])('shows no secret, even when the server echoes them all', async (options) => {
  const { ping, fake, client } = merchant({}, options);
  await ping();
  const secrets = [fake.credentials.appSecret, fake.latestTokens().accessToken];
  fake.failNext({ status: 200, body: { code: 130, msg: secrets.join(' ') } });
  const error = await ping().catch((error) => error);
  expect(error.message).toContain('*** ***');
  const shown = inspect([error, client, client.skus(), client.items(), client.purchaseReceipts()], {
    depth: null,
  });
  for (const secret of secrets) expect(shown).not.toContain(secret);
});

test('refuses bad options by name', () => {
  const { client, fake } = merchant();
  expect(() => createJushuitan({ ...fake.options, appSecret: ' ' })).toThrow(/appSecret/);
  expect(() => createJushuitan({ ...fake.options, ...ownToken, refreshToken: 'r' })).toThrow(
    /accessToken: required/,
  );
  expect(() => client.skus({ api: 'new' })).toThrow(/api/);
  expect(() => client.items({ lookback: 1 })).toThrow(/lookbackMs/);
});
