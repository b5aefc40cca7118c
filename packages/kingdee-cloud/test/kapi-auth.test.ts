import { inspect } from 'node:util';
import { readAll } from '@sync/core';
import { describe, expect, test } from 'vitest';
import { createKingdeeKapi } from '../src/index.ts';
import { MINUTE_MS, path, site } from './kapi-site.ts';

const many = (count, call) => Promise.allSettled(Array.from({ length: count }, (_, i) => call(i + 1)));

describe('signing in', () => {
  test('sends the credentials as text, with the wall time of the server and the identity', async () => {
    const { clock, fake, call } = site({ quirks: { pathPrefix: '/ierp' } }, { language: 'zh_CN' });
    await clock.run(call());
    const [signIn, query] = fake.requests;
    expect(signIn.url.href).toBe('http://127.0.0.1/ierp/kapi/oauth2/getToken');
    expect(JSON.parse(signIn.body)).toEqual({
      client_id: fake.options.clientId,
      client_secret: fake.options.clientSecret,
      username: fake.options.username,
      accountId: '1900000000000000001',
      language: 'zh_CN',
      nonce: expect.any(String),
      timestamp: '2026-03-02 00:00:00',
    });
    expect(query.url.href).toBe(`http://127.0.0.1/ierp${path}`);
    expect(query.headers.get('accesstoken')).toMatch(/^fake-token-/);
    expect(query.headers.has('idempotency-key')).toBe(false);
    for (const { headers } of fake.requests)
      expect(headers.get('x-acgw-identity')).toBe(fake.options.identity);
  });

  test.each(['iso', 'epoch'])('needs no zone with %s timestamps', async (timestampFormat) => {
    const { clock, call } = site(
      { quirks: { timeZone: 'UTC' } },
      { timeZone: 'Asia/Tokyo', timestampFormat },
    );
    expect((await clock.run(call())).rows).toHaveLength(1);
  });

  test('uses a new nonce when it tries again', async () => {
    const { clock, fake, call } = site();
    fake.failNext('lose-reply');
    await clock.run(call());
    expect(fake.auth.tokens).toBe(2);
  });

  test('names the clock and the zone when its time is refused', async () => {
    const error = await site({}, { timeZone: 'UTC' }).failure();
    expect(error).toMatchObject({ code: 'CLOCK_SKEW', message: expect.stringContaining('"timeZone"') });
  });

  test('names the identity when the gateway wants one, and does not ask again', async () => {
    const { fake, failure } = site({}, { identity: undefined });
    expect(await failure()).toMatchObject({
      code: 'AUTH_FAILED',
      vendorCode: '2501',
      message: expect.stringContaining('"identity"'),
    });
    expect(fake.stats.requests).toBe(1);
  });

  test('points to the legacy sign-in on a site that has no other', async () => {
    const error = await site({ quirks: { auth: 'legacy' } }, { auth: 'token' }).failure();
    expect(error.message).toContain('auth: "legacy"');
  });
});

describe.each(['token', 'legacy'])('with auth %s', (auth) => {
  test('keeps a token for its two hours, and renews it before it is refused', async () => {
    const { clock, fake, call } = site({ quirks: { auth } });
    await clock.run(call());
    await clock.advance(100 * MINUTE_MS);
    await clock.run(call());
    expect(fake.auth.tokens).toBe(1);
    await clock.advance(25 * MINUTE_MS);
    await clock.run(call());
    expect(fake.auth.tokens).toBe(2);
    expect(fake.requests.filter(({ url }) => url.pathname === path)).toHaveLength(3);
  });

  test.each(['ok', 'own'])(
    'renews a lost token once for 20 calls (error status: %s)',
    async (errorStatus) => {
      const quirks = { auth, errorStatus, newTokenVoidsOld: true };
      const { clock, fake, call } = site({ quirks, latencyMs: 50 });
      await clock.run(call());
      fake.expireTokens();
      const results = await clock.run(many(20, call));
      expect(results.map(({ value }) => value.rows.length)).toEqual(results.map((_, i) => i + 1));
      expect(fake.auth.tokens).toBe(2);
    },
  );

  test('sends a wrong secret once, however many calls wait or follow', async () => {
    const { clock, fake, call, failure } = site(
      { quirks: { auth }, latencyMs: 50 },
      { clientSecret: 'wrong-one' },
    );
    const results = await clock.run(many(40, call));
    for (let run = 0; run < 10; run++) results.push({ reason: await failure() });
    expect(new Set(results.map(({ reason }) => reason.code))).toEqual(new Set(['AUTH_FAILED']));
    expect(results[0].reason.message).toContain('"clientSecret"');
    expect(fake.stats.requests).toBe(1);
  });

  test('does not lock the app in a night of runs with a wrong secret', async () => {
    const { clock, fake, failure } = site({ quirks: { auth } }, { clientSecret: 'wrong-one' });
    for (let minutes = 0; minutes < 7 * 60; minutes += 5) {
      await failure();
      await clock.advance(5 * MINUTE_MS);
    }
    expect(fake.auth).toMatchObject({ wrongSecrets: 4, locks: 0 });
  });

  test('signs in by itself once a lock that others caused has ended', async () => {
    const { clock, fake, call, failure } = site({ quirks: { auth } });
    for (let others = 0; others < 5; others++) {
      await failure(createKingdeeKapi({ ...fake.options, clientSecret: 'wrong-one' }).request({ path }));
    }
    expect((await failure()).code).toBe('AUTH_FAILED');
    await clock.advance(3 * MINUTE_MS);
    expect((await clock.run(call())).rows).toHaveLength(1);
  });

  test('tries afresh after a sign-in that failed for another reason', async () => {
    const { clock, fake, call, failure } = site({ quirks: { auth } }, { retry: { attempts: 1 } });
    fake.failNext('html');
    expect((await failure()).code).toBe('UNAVAILABLE');
    expect((await clock.run(call())).rows).toHaveLength(1);
  });

  test('shows no secret, even when the server quotes the request', async () => {
    const account = { clientSecret: 'CANARY-secret!', identity: 'CANARY-identity' };
    const shown = [];
    for (let failing = 1; failing <= (auth === 'legacy' ? 3 : 2); failing++) {
      const { fake, kapi, failure } = site({ ...account, quirks: { auth } });
      fake.beforeRequest(({ body, headers }) => {
        const message = JSON.stringify([body, headers.get('accesstoken'), headers.get('x-acgw-identity')]);
        if (fake.stats.requests === failing)
          fake.failNext({ status: 200, body: { errorCode: '601', message } });
      });
      const source = kapi.receiptNotices({ path });
      const error = await failure(readAll(source));
      expect(error.message).toContain('***');
      shown.push(error, kapi, source);
    }
    expect(inspect(shown, { depth: null, showHidden: true })).not.toMatch(/CANARY|fake-(app-)?token/);
  });
});

test('refuses bad options by name, without showing their values', () => {
  const { options } = site().fake;
  const create = () =>
    createKingdeeKapi({ ...options, identity: 'CANARY\r\nx: y', accountId: 19, appId: 'CANARY' });
  expect(create).toThrow(/accountId.*identity.*appId/);
  expect(create).not.toThrow(/CANARY/);
});
