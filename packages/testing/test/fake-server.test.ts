import { fakeServer, seededRandom, virtualClock } from '@sync/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { jsonText, rawNumber } from '../src/fake/json.ts';

const HERE = 'http://127.0.0.1:1/a';

test('hands the handler the same request in process and over a port', async () => {
  const server = fakeServer(async (request) =>
    Response.json([
      request.method,
      new URL(request.url).search,
      request.headers.get('x-id'),
      await request.text(),
    ]),
  );
  const { url, close } = await server.listen();
  onTestFinished(close);
  for (const send of [server.fetch, fetch]) {
    const response = await send(`${url}/a?q=%E8%9E%BA`, {
      method: 'POST',
      headers: { 'x-id': '7' },
      body: '螺栓',
    });
    expect(await response.json()).toEqual(['POST', '?q=%E8%9E%BA', '7', '螺栓']);
  }
});

test('runs hooks half way through the latency, and not for a request that was aborted before', async () => {
  const clock = virtualClock(0);
  const server = fakeServer(() => new Response(), { clock, latencyMs: 400 });
  const seen = [];
  server.beforeRequest(() => seen.push(clock.now()));
  const stop = new AbortController();
  const calls = Promise.allSettled([server.fetch(HERE), server.fetch(HERE, { signal: stop.signal })]);
  stop.abort();
  expect(await clock.run(calls)).toMatchObject([{ status: 'fulfilled' }, { status: 'rejected' }]);
  expect([seen, clock.now(), server.stats.peakConcurrency]).toEqual([[200], 400, 2]);
});

test.each([
  ['drop', 0],
  ['lose-reply', 1],
  ['cut', 1],
])('the fault %s strikes once, with the work done %i times', async (fault, done) => {
  const handle = vi.fn(() => new Response('whole'));
  const server = fakeServer(handle);
  const read = async () => (await server.fetch(HERE)).text();
  server.failNext(fault);
  await expect(read()).rejects.toThrow();
  expect(handle).toHaveBeenCalledTimes(done);
  expect(await read()).toBe('whole');
});

test('a quota slides, and counts what it throttles', async () => {
  const clock = virtualClock();
  const server = fakeServer(() => new Response(), { clock });
  const admit = server.quota({ limit: 2, perMs: 1000 });
  const answers = [];
  for (const waitMs of [0, 600, 399, 1, 599, 1]) answers.push(await clock.advance(waitMs).then(admit));
  expect(answers).toEqual([true, true, false, true, false, true]);
  expect(server.stats.throttled).toBe(2);
});

test('keeps the latest thousand requests, and counts them all', async () => {
  const server = fakeServer(() => new Response());
  for (let page = 0; page < 1001; page++) await server.fetch(`${HERE}?${page}`);
  expect([server.requests.length, server.requests[0].url.search, server.stats.requests]).toEqual([
    1000,
    '?1',
    1001,
  ]);
});

test('writes raw numbers digit for digit', () => {
  expect(jsonText({ id: rawNumber(1900000000000000001n), qty: [rawNumber('2.00'), '2.00'] })).toBe(
    '{"id":1900000000000000001,"qty":[2.00,"2.00"]}',
  );
});

test('a seed repeats its choices', () => {
  const shuffled = (seed) => seededRandom(seed).shuffle([1, 2, 3, 4, 5, 6, 7, 8]);
  expect(shuffled(1)).toEqual(shuffled(1));
  expect(shuffled(1)).not.toEqual(shuffled(2));
});
