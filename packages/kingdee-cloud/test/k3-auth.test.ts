import { inspect } from 'node:util';
import { readAll } from '@sync/core';
import { type FakeKingdeeCloudOptions, fakeKingdeeCloud, virtualClock } from '@sync/testing';
import { describe, expect, test } from 'vitest';
import { createKingdeeCloud, type KingdeeCloudOptions } from '../src/index.ts';
import { loginBySign, signedHeaders } from '../src/k3/signatures.ts';
import vectors from './k3-vectors.json' with { type: 'json' };

const MODES = ['sign', 'appSecret', 'password', 'signedHeaders'] as const;

function setUp(client: Partial<KingdeeCloudOptions> = {}, server: FakeKingdeeCloudOptions = {}) {
  const fake = fakeKingdeeCloud(server);
  const { password } = fake.credentials;
  const k3 = createKingdeeCloud({ ...fake.options, password, retry: { minDelayMs: 0 }, ...client });
  const twenty = () => Promise.allSettled(Array.from({ length: 20 }, () => k3.describe('BD_UNIT')));
  return { fake, k3, twenty };
}

describe('signatures', () => {
  test.each(vectors.signedHeaders)('$id', ({ inputs, output }) => {
    const identity = {
      ...inputs,
      accountId: inputs.acctId,
      username: inputs.userName,
      orgNumber: inputs.orgNum,
    };
    expect(signedHeaders(identity, { ...inputs, path: new URL(inputs.url).pathname })).toEqual(output);
  });

  test.each(vectors.loginBySign)('$id', ({ inputs, output }) => {
    const identity = { ...inputs, accountId: inputs.acctId, username: inputs.userName };
    const algorithm = inputs.algorithm === 'sha1' ? 'sha1' : 'sha256';
    expect(loginBySign(identity, inputs.timestamp, algorithm)).toEqual(output.body.parameters);
  });
});

describe.each(MODES)('auth %s', (auth) => {
  test('reads over HTTP with one session', async () => {
    const fake = fakeKingdeeCloud({ quirks: { logins: [auth] } });
    const { url, close } = await fake.listen();
    try {
      const k3 = createKingdeeCloud({ ...fake.credentials, baseUrl: `${url}/K3Cloud/`, auth });
      expect(await readAll(k3.units())).toHaveLength(30);
      expect(fake.auth.sessions).toBe(1);
    } finally {
      await close();
    }
  });

  test('a wrong secret is refused, in an error that holds no secret', async () => {
    const { fake, k3 } = setUp({ auth, password: 'CANARY-password', appSecret: 'CANARY-secret' });
    const error = await readAll(k3.units()).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: 'AUTH_FAILED' });
    expect(fake.stats.requests).toBeLessThanOrEqual(2);
    expect(inspect([error, k3, k3.units()], { depth: null, showHidden: true })).not.toContain('CANARY');
  });

  test('a server that quotes the request back leaks nothing', async () => {
    const fake = fakeKingdeeCloud();
    const { password, appSecret, appId } = fake.credentials;
    for (const passes of [0, 1]) {
      const sent = [password, appSecret, appId];
      let left = passes;
      async function echo(request: Request) {
        if (left-- > 0) return fake.fetch(request);
        const text = `${JSON.stringify([...request.headers].filter(([name]) => /signature|session|cookie|appkey/.test(name)))} ${await request.text()}`;
        sent.push(...(text.match(/[\w=-]{36,}/g) ?? []));
        return new Response(`response_error:${text}`);
      }
      const k3 = createKingdeeCloud({ ...fake.options, password, auth, fetch: echo });
      const error = inspect(await readAll(k3.units()).catch((thrown) => thrown));
      expect(error).toContain('***');
      expect(sent.filter((secret) => error.includes(secret))).toEqual([]);
    }
  });
});

test.each(MODES.slice(0, 3))('a lost %s session is renewed once for all waiting calls', async (auth) => {
  const { fake, k3, twenty } = setUp({ auth });
  await k3.describe('BD_UNIT');
  fake.dropSessions();
  expect((await twenty()).filter(({ status }) => status === 'rejected')).toEqual([]);
  expect(fake.auth.logins).toBe(2);
});

test('a wrong password is sent once, however many calls and runs follow', async () => {
  const { fake, k3, twenty } = setUp({ auth: 'password', password: 'wrong' });
  await twenty();
  await expect(readAll(k3.units())).rejects.toThrow(/is not sent again by this client/);
  expect(fake.auth.wrongPasswords).toBe(1);
});

test('clients that share a cache send a wrong password once, and a corrected one goes out', async () => {
  const fake = fakeKingdeeCloud();
  const shared = { ...fake.options, auth: 'password', tokenCache: new Map() } as const;
  const describeWith = (password: string) => createKingdeeCloud({ ...shared, password }).describe('BD_UNIT');
  for (let client = 0; client < 6; client++) {
    await expect(describeWith('wrong')).rejects.toMatchObject({ code: 'AUTH_FAILED', vendorCode: '0' });
  }
  expect(fake.auth.wrongPasswords).toBe(1);
  expect(await describeWith(fake.credentials.password)).toMatchObject({ key: 'FUNITID' });
});

test('a login that fails in passing is tried again, unless it sent a password', async () => {
  for (const auth of ['sign', 'password'] as const) {
    const { fake, k3 } = setUp({ auth });
    fake.failNext({ status: 200, body: { LoginResultType: -1, Context: null } });
    if (auth === 'password') await expect(k3.describe('BD_UNIT')).rejects.toMatchObject({ vendorCode: '-1' });
    expect(await k3.describe('BD_UNIT')).toMatchObject({ key: 'FUNITID' });
  }
});

test('a password alone picks the password login', async () => {
  const { fake, k3 } = setUp({ appId: undefined, appSecret: undefined });
  await k3.describe('BD_UNIT');
  expect(fake.requests[0]?.url.pathname).toContain('ValidateUser');
});

test('an old build takes SHA-1, and the client never falls back by itself', async () => {
  const server = { quirks: { signAlgorithm: 'sha1' } } as const;
  await expect(setUp({}, server).k3.describe('BD_UNIT')).rejects.toThrow(/signAlgorithm/);
  expect(await setUp({ signAlgorithm: 'sha1' }, server).k3.describe('BD_UNIT')).toMatchObject({
    key: 'FUNITID',
  });
});

test('a session that idled out is renewed with a fresh signature', async () => {
  const clock = virtualClock();
  const { fake, k3 } = setUp({}, { clock, quirks: { clockToleranceMs: 60_000 } });
  await k3.describe('BD_UNIT');
  await clock.advance(21 * 60_000);
  await k3.describe('BD_UNIT');
  expect(fake.auth).toMatchObject({ logins: 2, sessions: 2 });
});

test.each([
  ['a login at the gateway', {}, { gateway: true }, 'AUTH_FAILED', /signedHeaders/],
  [
    'a wrong clock',
    { auth: 'signedHeaders' },
    { gateway: true, clockOffsetMs: 9e6, clockToleranceMs: 6e4 },
    'CLOCK_SKEW',
    /clock/,
  ],
  ['a wrong data centre', { auth: 'signedHeaders', accountId: 'other' }, {}, 'AUTH_FAILED', /accountId/],
] as const)('%s fails after one request', async (_, client, quirks, code, message) => {
  const { fake, k3 } = setUp(client, { quirks });
  await expect(k3.describe('BD_UNIT')).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
  expect(fake.stats.requests).toBe(1);
});

test.each([
  [{ appSecret: undefined }, /appSecret: required/],
  [{ auth: 'password', password: undefined }, /password: required/],
  [{ auth: 'signedHeaders', appId: 'CANARY' }, /appId: signed headers need/],
  [{ baseUrl: 'erp' }, /baseUrl/],
] as const)('bad options %o are named', (options, message) => {
  expect(() => setUp(options)).toThrow(message);
});
