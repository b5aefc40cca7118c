import { SyncError } from '@sync/core';
import type { FakeServer, Fault as HttpFault } from '@sync/testing';
import type { Fault } from './faults.ts';
import type { Process } from './process.ts';
import type { World } from './world.ts';

const HTTP_FAULTS: [Fault, HttpFault][] = [
  ['transport: request dropped', 'drop'],
  ['transport: reply lost', 'lose-reply'],
  ['transport: no answer', 'hang'],
  ['transport: body cut short', 'cut'],
  ['transport: error page', 'html'],
  ['transport: throttled', { status: 429, headers: { 'retry-after': '1' } }],
];

/** What lies between the processes and one server. */
export class Network {
  /** Called just before the server works on each request. */
  onRequest = () => {};
  readonly #world: World;
  #sent = 0;
  #answered = 0;

  constructor(world: World) {
    this.#world = world;
  }

  /** Puts a fake vendor at the far end. Gives the options with which a process's client reaches it. */
  serve(fake: FakeServer, expireTokens: () => void) {
    const world = this.#world;
    fake.setLatency(() => this.#latencyMs());
    fake.beforeRequest((request) => {
      this.onRequest();
      world.log(() => `request ${request.url.pathname}`);
      if (world.strikes('transport: token expired')) expireTokens();
      const [, fault] = HTTP_FAULTS.find(([name]) => world.strikes(name)) ?? [];
      if (fault) fake.failNext(fault, { when: (next) => next === request });
    });
    return (process: Process) => ({
      fetch: ((input, init) => this.#carry(process, () => fake.fetch(input, init))) satisfies typeof fetch,
      clock: process.clock,
      rateLimit: false as const,
      concurrency: 4,
      timeoutMs: 1000,
      retry: { attempts: 2, minDelayMs: 50, maxDelayMs: 1000 },
    });
  }

  /** A call with no HTTP client in between, so nothing retries it. */
  call<T>(process: Process, answer: () => T): Promise<T> {
    const world = this.#world;
    return this.#carry(process, async () => {
      const latencyMs = this.#latencyMs();
      await world.clock.sleep(latencyMs / 2);
      this.onRequest();
      if (world.strikes('transport: request dropped')) throw new SyncError('UNAVAILABLE', 'It was dropped.');
      const reply = answer();
      await world.clock.sleep(latencyMs / 2);
      return reply;
    });
  }

  async #carry<T>(process: Process, exchange: () => Promise<T>): Promise<T> {
    await process.step('before a request');
    const number = ++this.#sent;
    const reply = await exchange();
    if (number < this.#answered) this.#world.note('transport: replies reordered');
    this.#answered = Math.max(this.#answered, number);
    await process.step('after a request');
    return reply;
  }

  #latencyMs(): number {
    const world = this.#world;
    return world.strikes('transport: delayed') ? world.random.int(300, 900) : world.random.int(20, 160);
  }
}
