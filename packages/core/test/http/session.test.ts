import pLimit from 'p-limit';
import { expect, test, vi } from 'vitest';
import { failureOf, ok, onVirtualClock, times } from './api.ts';

const signed = { path: '/a', sign: ({ token }) => ({ headers: { token } }) };
const atSignIn = { when: ({ url }) => url.pathname === '/token' };

/** A server on which each new token cancels the one before. */
function withTokens({ expiresInMs, ...options } = {}) {
  const tokens = { issued: 0, valid: '' };
  const api = onVirtualClock({
    latencyMs: 100,
    secrets: ['app-secret'],
    signIn: async ({ request }) => ({ token: await request({ path: '/token' }), expiresInMs }),
    handle(request, { url }) {
      if (url.pathname !== '/token')
        return request.headers.get('token') === tokens.valid ? ok() : Response.json({}, { status: 401 });
      tokens.valid = `token-number-${++tokens.issued}`;
      return Response.json(tokens.valid);
    },
    ...options,
  });
  const expire = () => Object.assign(tokens, { valid: '' });
  return { ...api, tokens, expire };
}

function lockingCache() {
  const turn = pLimit(1);
  return Object.assign(new Map(), { lock: (_key, work) => turn(work) });
}

test('one renewal serves 20 calls whose replies come back at different times', async () => {
  const { load, tokens, expire, server } = withTokens();
  await load(40, signed);
  expire();
  server.setLatency(() => 50 * (server.stats.requests % 20));
  expect(await load(20, signed)).toHaveLength(20);
  expect(tokens.issued).toBe(2);
});

test('a failed sign-in fails the calls that were waiting or queued, and the next call tries afresh', async () => {
  const { http, clock, get, server } = withTokens({ concurrency: 2 });
  server.failNext({ status: 401 }, atSignIn);
  const errors = await clock.run(Promise.all(times(20, () => failureOf(http.request(signed)))));
  expect(errors.map(({ code }) => code)).toEqual(times(20, () => 'AUTH_FAILED'));
  expect(errors[19].message).toMatch(/^API \/token: The credentials/);
  expect(server.stats.requests).toBe(1);
  expect(await get(signed)).toEqual({ ok: true });
});

test('a failed sign-in is forgotten once another has worked, even by a call that began before it', async () => {
  const { http, clock, get, server, expire } = withTokens();
  await get(signed);
  server.failNext({ status: 503, headers: { 'retry-after': '60' } });
  const patient = http.request(signed);
  await clock.advance(1000);
  expire();
  server.failNext({ status: 401 }, atSignIn);
  await failureOf(get(signed));
  await get(signed);
  expire();
  expect(await clock.run(patient)).toEqual({ ok: true });
});

test('renews once for a call, then fails, and other calls keep the token', async () => {
  const { get, tokens } = withTokens();
  expect(await failureOf(get({ path: '/unsigned' }))).toMatchObject({ code: 'AUTH_FAILED' });
  await get(signed);
  expect(tokens.issued).toBe(2);
});

test('signs in and renews with one slot, one place in the quota and one attempt', async () => {
  const limits = { concurrency: 1, quota: [{ limit: 1, perMs: 1000 }], retry: { attempts: 1 } };
  const { load, expire, server } = withTokens(limits);
  await load(3, signed);
  expire();
  expect(await load(3, signed)).toHaveLength(3);
  expect(server.stats.peakConcurrency).toBe(1);
});

test('reports the sign-in to the call that caused it', async () => {
  const onRequest = vi.fn();
  await withTokens().get(signed, { onRequest });
  expect(onRequest).toHaveBeenCalledTimes(2);
});

test('renews a token shortly before it expires, and hands over the old one', async () => {
  const signIn = vi.fn(async () => ({ token: 'same-token', expiresInMs: 100_000 }));
  const { get, clock } = onVirtualClock({ signIn });
  for (const waitMs of [0, 89_000, 2000]) await clock.advance(waitMs).then(get);
  expect(signIn.mock.calls.map(([{ previous }]) => previous)).toEqual([undefined, 'same-token']);
});

test('the caller that began a sign-in can abort without failing the others', async () => {
  const { http, clock, tokens } = withTokens();
  const stop = new AbortController();
  const first = failureOf(http.request(signed, { signal: stop.signal }));
  const second = http.request(signed);
  await clock.advance(10);
  stop.abort('stopped');
  expect(await clock.run(Promise.all([first, second]))).toEqual(['stopped', { ok: true }]);
  expect(tokens.issued).toBe(1);
});

test('a sign-in stops when its last caller aborts', async () => {
  const { http, get, clock, tokens } = withTokens();
  const stop = new AbortController();
  const call = failureOf(http.request(signed, { signal: stop.signal }));
  await clock.advance(10);
  stop.abort();
  await Promise.all([call, clock.advance(1000)]);
  expect(tokens.issued).toBe(0);
  expect(await get(signed)).toEqual({ ok: true });
});

test('clients that share a cache share each sign-in, and the cache sees no secret', async () => {
  const tokenCache = lockingCache();
  const { connect, clock, tokens, expire } = withTokens({ tokenCache });
  const workers = times(10, () => connect());
  const callAll = () => clock.run(Promise.all(workers.map((http) => http.request(signed))));
  await callAll();
  expire();
  await callAll();
  expect(tokens.issued).toBe(2);
  const [[key, sealed]] = tokenCache;
  expect(`${key} ${sealed} ${Buffer.from(sealed, 'base64url')}`).not.toMatch(/token-number|app-secret/);
});

test('signs in when its own token and the cached one are both stale', async () => {
  const { connect, get, clock, expire } = withTokens({ tokenCache: new Map() });
  await get(signed);
  expire();
  await clock.run(connect().request(signed));
  expire();
  expect(await get(signed)).toEqual({ ok: true });
});

test.each([{ secrets: ['another-secret'] }, { account: 'another' }])(
  'does not use a token cached by a client with %j',
  async (other) => {
    const { connect, get, clock, tokens } = withTokens({ tokenCache: new Map() });
    await clock.run(connect(other).request(signed));
    await get(signed);
    expect(tokens.issued).toBe(2);
  },
);

test('works on while the cache is down', async () => {
  const down = () => Promise.reject(new Error('down'));
  const { load, tokens } = withTokens({ tokenCache: { get: down, set: down } });
  await load(5, signed);
  expect(tokens.issued).toBe(1);
});

test('does not sign in without the lock, and says that the cache is at fault', async () => {
  const tokenCache = Object.assign(new Map(), { lock: () => Promise.reject(new Error('down')) });
  const { get, tokens } = withTokens({ tokenCache });
  expect(await failureOf(get(signed))).toMatchObject({
    code: 'UNAVAILABLE',
    message: expect.stringContaining('token cache'),
  });
  expect(tokens.issued).toBe(0);
});
