import { type Clock, systemClock } from '@sync/core';
import { added, log } from './collections.ts';
import { type Fault, strike } from './fault.ts';
import { type Listening, listen, type Received } from './listen.ts';

/** A request as a fake received it. */
export interface FakeRequest extends Received {
  /** When it was sent, by the fake's clock. */
  at: number;
  /** How many requests were in flight then, itself included. */
  inFlight: number;
}

/** The time from request to reply. The work is done half way through it. */
export type Latency = number | ((request: FakeRequest) => number);

/** The options that every fake takes. */
export interface FakeOptions {
  clock?: Clock;
  /** Default 0. */
  latencyMs?: Latency;
}

/** What every fake has. It can be spread into a larger object. */
export interface FakeServer {
  /** Answers in this process, whatever the URL's host. */
  fetch: typeof fetch;
  /** Answers on a loopback port: any free one by default. */
  listen(port?: number): Promise<Listening>;
  /** The latest requests, oldest first. At most 1,000 are kept. */
  requests: readonly FakeRequest[];
  /** Counts since the start. Set one to 0 to count afresh. */
  stats: { requests: number; throttled: number; peakConcurrency: number };
  setLatency(latencyMs: Latency): void;
  /** Calls `hook` just before each request is worked on. Gives a function that removes it. */
  beforeRequest(hook: (request: FakeRequest) => unknown): () => void;
  /** Makes the next request go wrong, or the next `times` that `when` picks. Gives a function that calls it off. */
  failNext(fault: Fault, options?: { times?: number; when?(request: FakeRequest): boolean }): () => void;
  /** A sliding-window quota. The function that it gives admits one request, or counts it as throttled. */
  quota(...windows: { limit: number; perMs: number }[]): () => boolean;
}

/** Makes a fake from a handler, whose second argument is the same request with its URL and body already read. */
export function fakeServer(
  handle: (request: Request, received: FakeRequest) => Response | Promise<Response>,
  { clock = systemClock, latencyMs = 0 }: FakeOptions = {},
): FakeServer {
  const requests: FakeRequest[] = [];
  const stats = { requests: 0, throttled: 0, peakConcurrency: 0 };
  const hooks = new Set<(request: FakeRequest) => unknown>();
  const faults = new Set<{ fault: Fault; times: number; when(request: FakeRequest): boolean }>();
  let inFlight = 0;

  function faultFor(request: FakeRequest): Fault | undefined {
    const planned = [...faults].find(({ times, when }) => times > 0 && when(request));
    if (planned && --planned.times === 0) faults.delete(planned);
    return planned?.fault;
  }

  async function answer(received: Received, signal: AbortSignal): Promise<Response> {
    signal.throwIfAborted();
    const request = { ...received, at: clock.now(), inFlight: ++inFlight };
    log(requests, request);
    stats.requests++;
    stats.peakConcurrency = Math.max(stats.peakConcurrency, inFlight);
    try {
      const totalMs = typeof latencyMs === 'number' ? latencyMs : latencyMs(request);
      const outwardMs = Math.floor(totalMs / 2);
      if (outwardMs > 0) await clock.sleep(outwardMs, signal);
      for (const hook of hooks) await hook(request);
      const { url, method, headers, body } = request;
      const work = async () => handle(new Request(url, { method, headers, body: body || null }), request);
      const fault = faultFor(request);
      const response = await (fault ? strike(fault, work, signal) : work());
      if (totalMs > 0) await clock.sleep(totalMs - outwardMs, signal);
      signal.throwIfAborted();
      return response;
    } finally {
      inFlight--;
    }
  }

  return {
    requests,
    stats,
    async fetch(input, init) {
      const request = new Request(input, init);
      const { method, headers } = request;
      const body = request.body ? await request.text() : '';
      // Use the caller's own signal: a copied `Request` stops forwarding aborts once it is garbage-collected.
      const { signal } = input instanceof Request ? input : request;
      return answer({ method, url: new URL(request.url), headers, body }, init?.signal ?? signal);
    },
    listen: (port = 0) => listen(answer, port),
    setLatency(latency) {
      latencyMs = latency;
    },
    beforeRequest: (hook) => added(hooks, hook),
    failNext: (fault, { times = 1, when = () => true } = {}) => added(faults, { fault, times, when }),
    quota(...windows) {
      const admitted: number[] = [];
      const kept = Math.max(0, ...windows.map(({ limit }) => limit));
      return () => {
        const now = clock.now();
        if (windows.some(({ limit, perMs }) => (admitted.at(-limit) ?? -Infinity) > now - perMs)) {
          stats.throttled++;
          return false;
        }
        if (admitted.push(now) > 2 * kept) admitted.splice(0, admitted.length - kept);
        return true;
      };
    },
  };
}
