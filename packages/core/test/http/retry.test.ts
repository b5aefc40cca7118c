import { expect, test, vi } from 'vitest';
import { failureOf, ok, onVirtualClock, times } from './api.ts';

test('signs each attempt afresh, and reports each to the run', async () => {
  const { get, server } = onVirtualClock({ latencyMs: 40 });
  server.failNext({ status: 503 }, { times: 2 });
  const onRequest = vi.fn();
  await get({ sign: ({ now }) => ({ query: { now } }) }, { onRequest });
  expect(server.requests.map(({ url, at }) => url.searchParams.get('now') - at)).toEqual([0, 0, 0]);
  expect(onRequest.mock.calls.flat()).toEqual([{ durationMs: 40 }, { durationMs: 40 }, { durationMs: 40 }]);
});

test.each([
  [400, 'REQUEST_REFUSED', 1],
  [401, 'AUTH_FAILED', 1],
  [403, 'PERMISSION_DENIED', 1],
  [501, 'REQUEST_REFUSED', 1],
  [429, 'RATE_LIMITED', 5],
  [503, 'UNAVAILABLE', 5],
])('HTTP %i fails with %s after %i attempts', async (status, code, attempts) => {
  const { get, server } = onVirtualClock({ handle: () => Response.json({}, { status }) });
  expect(await failureOf(get())).toMatchObject({ name: 'SyncError', code });
  expect(server.stats.requests).toBe(attempts);
});

test('gives up on a failing proxy within four seconds', async () => {
  const { get, server, elapsed } = onVirtualClock();
  server.failNext('html', { times: 99 });
  expect((await failureOf(get())).message).toContain('502 Bad Gateway');
  expect(elapsed()).toBeLessThan(4000);
});

test("the adapter's verdict beats the status, and its code outlasts the retries", async () => {
  const read = ({ body }) => ({ action: body.action, message: 'Busy.', vendorCode: '7', waitMs: 31_000 });
  const { get, server, sentAt } = onVirtualClock({ read, retry: { attempts: 2 } });
  server.failNext({ status: 503, body: { action: 'fail' } });
  expect(await failureOf(get())).toMatchObject({ code: 'REQUEST_REFUSED', message: 'API /a: Busy.' });
  server.failNext({ status: 200, body: { action: 'retry' } }, { times: 2 });
  expect(await failureOf(get())).toMatchObject({ code: 'UNAVAILABLE', vendorCode: '7' });
  expect(sentAt()).toEqual([0, 0, 31_000]);
});

test('a reader that cannot make sense of a reply gives BAD_RESPONSE', async () => {
  const { get } = onVirtualClock({ read: ({ body }) => ({ data: body.result.rows }) });
  expect(await failureOf(get())).toMatchObject({ code: 'BAD_RESPONSE' });
});

test.each([
  ['seconds', { 'retry-after': '90' }],
  ['a date', { 'retry-after': 'Sun, 01 Mar 2026 16:01:30 GMT' }],
  [
    'a date by a wrong clock',
    { 'retry-after': 'Mon, 02 Mar 2026 09:01:30 GMT', date: 'Mon, 02 Mar 2026 09:00:00 GMT' },
  ],
])('waits for Retry-After given as %s, even past maxDelayMs', async (_, headers) => {
  const { get, server, sentAt } = onVirtualClock({ retry: { maxDelayMs: 5 } });
  server.failNext({ status: 429, headers });
  await get();
  expect(sentAt()).toEqual([0, 90_000]);
});

test('fails at once on an absurd Retry-After', async () => {
  const { get, server, elapsed } = onVirtualClock();
  server.failNext({ status: 429, headers: { 'retry-after': '86400' } });
  expect(await failureOf(get())).toMatchObject({
    code: 'RATE_LIMITED',
    message: expect.stringContaining('86400 s'),
  });
  await get();
  expect(elapsed()).toBe(0);
});

test('one throttled reply holds back the other calls', async () => {
  const { load, server, sentAt } = onVirtualClock({ concurrency: 1 });
  server.failNext({ status: 429 });
  await load(3);
  expect(sentAt()).toEqual([0, 1000, 1000, 1000]);
});

test.each([
  [5, 1000],
  [40, 60_000],
])('a load gets through an unpublished quota of %i in %i ms', async (limit, perMs) => {
  const { load, server } = onVirtualClock({
    latencyMs: 20,
    handle: () => (admit() ? ok() : Response.json({}, { status: 429 })),
  });
  const admit = server.quota({ limit, perMs });
  expect(await load(200)).toHaveLength(200);
  expect(server.stats.throttled).toBeLessThan(100);
});

test('a whole queue gives up together on a server that throttles everything, after waiting out a minute', async () => {
  const { http, clock, elapsed } = onVirtualClock({ handle: () => Response.json({}, { status: 429 }) });
  const errors = await clock.run(Promise.all(times(40, () => failureOf(http.request({ path: '/a' })))));
  expect(new Set(errors.map(({ code }) => code))).toEqual(new Set(['RATE_LIMITED']));
  expect(elapsed()).toBeGreaterThan(60_000);
  expect(elapsed()).toBeLessThan(90_000);
});

test("the cure comes before the server's words, so that long ones cannot push it out", async () => {
  const read = () => ({ message: 'Check the form.', vendorCode: '4', said: 'at Stack.Trace() '.repeat(500) });
  const { code, message } = await failureOf(onVirtualClock({ read }).get());
  expect(code).toBe('REQUEST_REFUSED');
  expect(message).toMatch(/^API \/a: Check the form\. It answered 4: at Stack.{500,600}…$/);
});

test('a write is sent again only if it is known not to have been done', async () => {
  const { get, server } = onVirtualClock();
  const write = { json: {}, idempotent: false };
  for (const fault of ['lose-reply', 'cut', 'hang', { status: 500 }]) {
    server.failNext(fault);
    await failureOf(get(write));
  }
  expect(server.stats.requests).toBe(4);
  server.failNext({ status: 429 });
  expect(await get(write)).toEqual({ ok: true });
});

test('a write is sent again if its connection was never made in time', async () => {
  const { connect, server, clock } = onVirtualClock();
  const failures = [new TypeError('fetch failed', { cause: new Error('Connect Timeout Error') })];
  const http = connect({
    fetch: (request) => (failures.length ? Promise.reject(failures.pop()) : server.fetch(request)),
  });
  expect(await clock.run(http.request({ path: '/a', json: {}, idempotent: false }))).toEqual({ ok: true });
  expect(server.stats.requests).toBe(1);
});
