import { abortScope } from './abort.ts';
import type { Clock } from './clock.ts';

/** Cuts waits short when something happens in this process. Other processes are noticed when the wait ends. */
export class Notifier {
  /** Calls to `notify` so far. Read it before you check a condition, and pass it to `wait`, so that none is missed. */
  count = 0;
  readonly #waiting = new Set<() => void>();
  readonly #clock: Clock;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  notify(): void {
    this.count++;
    for (const wake of this.#waiting) wake();
  }

  /** Resolves after `ms`, or once `count` is above `seen`, or when the signal aborts. */
  async wait(seen: number, ms: number, signal: AbortSignal): Promise<void> {
    const scope = abortScope(signal);
    this.#waiting.add(scope.end);
    await this.#clock.sleep(this.count > seen ? 0 : ms, scope.signal).catch(() => {});
    this.#waiting.delete(scope.end);
    scope.end();
  }
}
