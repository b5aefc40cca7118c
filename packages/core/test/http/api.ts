import { createHttpClient } from '@sync/core';
import { fakeServer, virtualClock } from '@sync/testing';
import { onTestFinished } from 'vitest';

export const ok = () => Response.json({ ok: true });

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** The error that `work` rejects with. */
export const failureOf = (work) =>
  work.then(
    () => Promise.reject(new Error('Expected a failure')),
    (error) => error,
  );

/** A client and its server on the virtual clock. */
export function onVirtualClock({ handle = ok, latencyMs = 0, ...options } = {}) {
  const clock = virtualClock();
  const start = clock.now();
  const server = fakeServer(handle, { clock, latencyMs });
  const connect = (more = {}) =>
    createHttpClient({
      name: 'API',
      baseUrl: 'http://127.0.0.1:1',
      fetch: server.fetch,
      clock,
      ...options,
      ...more,
    });
  const http = connect();
  return {
    clock,
    server,
    http,
    connect,
    elapsed: () => clock.now() - start,
    sentAt: () => server.requests.map(({ at }) => at - start),
    get: (request = {}, call = {}) => clock.run(http.request({ path: '/a', ...request }, call)),
    load: (count, request = {}) =>
      clock.run(Promise.all(times(count, () => http.request({ path: '/a', ...request })))),
  };
}

/** A client and its server on a loopback port. */
export async function onLoopback({ handle = ok, ...options } = {}) {
  const server = fakeServer(handle);
  const { url, close } = await server.listen();
  onTestFinished(close);
  const http = createHttpClient({
    name: 'API',
    baseUrl: url,
    retry: { attempts: 3, minDelayMs: 1 },
    ...options,
  });
  return { server, http, url, close };
}
