import { createHttpClient, limits } from '@sync/core';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { failureOf, onLoopback, onVirtualClock, times } from './api.ts';

test('adds the path and query to a base address that has both', async () => {
  const { server, url } = await onLoopback();
  const http = createHttpClient({ name: 'API', baseUrl: `${url}/ierp/?key=k` });
  await http.request({ path: '/list', query: { search: "螺 *'~&", page: 1, skip: undefined } });
  await http.request({ path: '', form: { biz: 'a+b c' } });
  const [list, post] = server.requests;
  expect(list.url.href).toBe(`${url}/ierp/list?key=k&search=%E8%9E%BA%20%2A%27~%26&page=1`);
  expect([post.method, post.url.href, post.body]).toEqual(['POST', `${url}/ierp/?key=k`, 'biz=a%2Bb+c']);
});

test('a path cannot change the host', async () => {
  const { get, server } = onVirtualClock();
  for (const path of ['//127.0.0.1:2/x', 'http://127.0.0.1:2/x', '@127.0.0.1:2/x']) await get({ path });
  expect(server.requests.map(({ url }) => url.host)).toEqual(times(3, () => '127.0.0.1:1'));
});

test.each(['html', 'cut', 'drop', 'lose-reply', 'hang', 'stall', { status: 200, body: '{"rows":[' }])(
  'gets past the fault %j',
  async (fault) => {
    const { http, server } = await onLoopback({ timeoutMs: 500 });
    server.failNext(fault);
    expect(await http.request({ path: '/a' })).toEqual({ ok: true });
    expect(server.stats.requests).toBeGreaterThan(1);
  },
);

test('the deadline covers the body', async () => {
  const { http, server } = await onLoopback({ timeoutMs: 100, retry: { attempts: 1 } });
  server.failNext('stall');
  expect(await failureOf(http.request({ path: '/a' }))).toMatchObject({ code: 'TIMEOUT' });
});

test('the deadline holds for a fetch that ignores its signal', async () => {
  const { get, elapsed } = onVirtualClock({ fetch: () => new Promise(() => {}), retry: { attempts: 1 } });
  expect(await failureOf(get())).toMatchObject({ code: 'TIMEOUT' });
  expect(elapsed()).toBe(60_000);
});

test('names the host that refuses to connect', async () => {
  const { http, url, close } = await onLoopback();
  await close();
  const error = await failureOf(http.request({ path: '/a' }));
  expect(error.code).toBe('UNAVAILABLE');
  expect(error.message).toContain(`${new URL(url).host} failed (connect ECONNREFUSED`);
});

test('does not follow a redirect', async () => {
  const elsewhere = await onLoopback();
  const { http } = await onLoopback({ handle: () => Response.redirect(elsewhere.url, 307) });
  const error = await failureOf(http.request({ path: '/a', headers: { token: 't' } }));
  expect(error.message).toMatch(/redirects.*baseUrl/);
  expect(elsewhere.server.stats.requests).toBe(0);
});

test.each([200, 404])('an HTML page with status %i is one clear error, at once', async (status) => {
  const { get, server } = onVirtualClock();
  server.failNext({ status, body: `<!doctype html><title>Sign in</title>${'<p>text</p>'.repeat(999)}` });
  const error = await failureOf(get());
  expect(error.code).toBe('BAD_RESPONSE');
  expect(error.message).toMatch(/^API \/a: .*baseUrl.*HTML page titled "Sign in" instead of JSON\.$/);
  expect(server.stats.requests).toBe(1);
});

test('stops reading a reply that never ends', async () => {
  const chunk = new Uint8Array(2 ** 20);
  const cancel = vi.fn();
  const body = new ReadableStream({ pull: (stream) => stream.enqueue(chunk), cancel });
  const { get } = onVirtualClock({ handle: () => new Response(body) });
  expect(await failureOf(get())).toMatchObject({ code: 'LIMIT_EXCEEDED' });
  expect(cancel).toHaveBeenCalled();
});

test.each([
  [
    'declares too many bytes',
    { headers: { 'content-length': String(limits.responseBytes + 1) }, body: '{}' },
  ],
  ['is nested too deep', { body: '['.repeat(1e6) }],
])('refuses a reply that %s, and does not ask again', async (_, reply) => {
  const { get, server } = onVirtualClock();
  server.failNext({ status: 200, ...reply });
  expect(await failureOf(get())).toMatchObject({ code: 'LIMIT_EXCEEDED' });
  expect(server.stats.requests).toBe(1);
});

test('names the field of a reply that does not fit its schema', async () => {
  const error = await failureOf(onVirtualClock().get({ schema: z.object({ rows: z.array(z.unknown()) }) }));
  expect(error).toMatchObject({ code: 'BAD_RESPONSE', message: expect.stringContaining('rows:') });
});

test('waits for a schema that is asynchronous', async () => {
  const schema = z.object({ ok: z.boolean() }).transform(async ({ ok }) => String(ok));
  expect(await onVirtualClock().get({ schema })).toBe('true');
});

test('leaves no timer running and prints no warning, however its calls end', async () => {
  const warn = vi.spyOn(process, 'emitWarning');
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  try {
    const { connect, server } = onVirtualClock();
    const http = connect({ clock: undefined, rateLimit: { limit: 3, perMs: 60_000 } });
    await http.request({ path: '/done' });
    server.failNext('hang');
    server.failNext({ status: 503 });
    const stop = new AbortController();
    const calls = times(30, () => failureOf(http.request({ path: '/a' }, { signal: stop.signal })));
    await new Promise(setImmediate);
    expect(vi.getTimerCount()).toBe(3); // a deadline, a backoff and the quota
    stop.abort('stopped');
    expect(new Set(await Promise.all(calls))).toEqual(new Set(['stopped']));
    expect(vi.getTimerCount()).toBe(0);
    expect(warn).not.toHaveBeenCalled();
  } finally {
    vi.useRealTimers();
    warn.mockRestore();
  }
});

test.each([
  [{ baseUrl: 'erp.local' }, /baseUrl: expected an http/],
  [{ concurrency: 0 }, /concurrency/],
  [{ rateLimit: 500 }, /rateLimit: expected false/],
  [{ retry: { retries: 3 } }, /retries/],
  [{ signIn() {}, tokenCache: new Map() }, /secrets: expected at least one/],
])('refuses the options %j', (options, message) => {
  expect(() => onVirtualClock(options)).toThrow(message);
});
