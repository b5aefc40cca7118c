import { inspect } from 'node:util';
import { readAll } from '@sync/core';
import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { fakeYxc, yxcQuirkCases } from '@sync/testing';
import { expect, test } from 'vitest';
import { connect, DAY, HOUR, MINUTE, to } from './support.ts';

const TOKEN = 'kingdee_auth_token';
const CURRENCY = { path: 'bd/currency' };
const casesOf = (...names) => [{}, ...yxcQuirkCases.filter((quirks) => names.some((name) => name in quirks))];

test('reads over real HTTP', async () => {
  const fake = fakeYxc({ materials: 250 });
  const server = await fake.listen();
  try {
    const yxc = createKingdeeYxc({ ...fake.credentials, baseUrl: server.url });
    expect((await readAll(yxc.materials())).map(({ id }) => id).sort()).toEqual(fake.materials.ids());
  } finally {
    await server.close();
  }
});

test.each(casesOf('tokenEndedBy', 'authorizeEnvelope', 'refusesUsedNonce'))(
  'a week of daily secrets takes about one token a day under %j',
  async (quirks) => {
    const { yxc, clock, calls, fake } = connect({ quirks });
    for (let hour = 0; hour < 7 * 24; hour++) {
      expect(await clock.run(yxc.request(CURRENCY))).toMatchObject({ count: '6' });
      await clock.advance(HOUR);
    }
    expect(calls(TOKEN).length).toBeLessThanOrEqual(quirks.tokenEndedBy === 'new-secret' ? 14 : 8);
    expect(calls('push_app_authorize')).toHaveLength(calls(TOKEN).length);
    expect(fake.stats.throttled).toBe(0);
  },
);

test.each(casesOf('expiredTokenCode'))('one new token serves 20 waiting calls under %j', async (quirks) => {
  const { yxc, fake, clock, calls } = connect({
    latencyMs: 100,
    quirks: { ...quirks, tokenEndedBy: 'new-token' },
  });
  await clock.run(yxc.request(CURRENCY));
  fake.expireTokens();
  const replies = await clock.run(Promise.all(Array.from({ length: 20 }, () => yxc.request(CURRENCY))));
  expect(replies.map(({ count }) => count)).toEqual(Array(20).fill('6'));
  expect(calls(TOKEN)).toHaveLength(2);
});

test('asks for at most two tokens a minute', async () => {
  const { yxc, fake, clock, calls } = connect();
  for (let round = 0; round < 5; round++) {
    fake.expireTokens();
    await clock.run(yxc.request(CURRENCY));
  }
  const times = calls(TOKEN).map(({ at }) => at);
  expect(times[4] - times[0]).toBeGreaterThanOrEqual(2 * MINUTE);
  expect(fake.stats.throttled).toBe(0);
});

test('starts again when the app secret is replaced between the two steps', async () => {
  const { yxc, fake, clock, calls } = connect();
  const stop = fake.beforeRequest((request) => to(TOKEN)(request) && [fake.rotateSecret(), stop()]);
  expect(await clock.run(yxc.request(CURRENCY))).toMatchObject({ count: '6' });
  expect(calls('push_app_authorize')).toHaveLength(2);
});

test('a withdrawn authorisation is named, and a new one is picked up', async () => {
  const { yxc, fake, clock, failure } = connect();
  await clock.run(yxc.request(CURRENCY));
  fake.setAuthorized(false);
  expect(await failure(yxc.request(CURRENCY))).toMatchObject({ code: 'AUTH_FAILED' });
  fake.setAuthorized(true);
  expect(await clock.run(yxc.request(CURRENCY))).toMatchObject({ count: '6' });
});

test('a second client takes the token from a shared cache, which cannot be read', async () => {
  const cache = new Map();
  const tokenCache = { get: (key) => cache.get(key), set: (key, value) => void cache.set(key, value) };
  const { yxc, fake, clock, calls } = connect({}, { tokenCache });
  await clock.run(yxc.request(CURRENCY));
  await clock.advance(DAY / 2);
  await clock.run(createKingdeeYxc({ ...fake.options, tokenCache }).request(CURRENCY));
  expect(calls(TOKEN)).toHaveLength(1);
  for (const secret of fake.secrets()) expect(inspect(cache)).not.toContain(secret);
});

test('a load larger than the quota uses nearly all of it, and is never throttled', async () => {
  const { yxc, fake, clock, read } = connect({ materials: 1480, latencyMs: 200 });
  const start = clock.now();
  expect(await read(yxc.materials({ detail: true }))).toHaveLength(1480);
  expect(fake.stats.throttled).toBe(0);
  expect(clock.now() - start).toBeLessThan((fake.stats.requests / 500) * MINUTE * 1.05);
});

test.each(casesOf('throttleReply', 'retryAfter', 'quotaWindow'))(
  'waits out a quota that another program has spent under %j',
  async (quirks) => {
    const { yxc, fake, read } = connect({ quirks });
    const other = createKingdeeYxc({ ...fake.options, rateLimit: false });
    while (fake.stats.requests < 497) await other.request(CURRENCY);
    expect(await read(yxc.materials())).toHaveLength(200);
    expect(fake.stats.throttled).toBeGreaterThan(0);
  },
);

test.each([
  ['push_app_authorize', 1],
  [TOKEN, 3],
  ['currency', 4],
])('no secret shows when %s echoes all that it knows', async (ending, known) => {
  const { yxc, fake, failure } = connect({ clientSecret: 'CANARY-CANARY-CANARY-CANARY-0123' });
  fake.beforeRequest((request) => {
    const description = `${fake.secrets().slice(0, known)} ${request.url}`;
    if (to(ending)(request)) fake.failNext({ status: 400, body: { errcode: 7, description } });
  });
  const source = yxc.currencies({ decrypt: true });
  const error = await failure(readAll(source));
  expect(error.vendorCode).toBe('7');
  const shown = inspect([error, yxc, source], { depth: null, showHidden: true });
  for (const secret of fake.secrets()) expect(shown).not.toContain(secret.slice(0, 30));
});
