import { abortScope } from './abort.ts';
import type { Clock } from './clock.ts';

/** Cuts waits short when something happens in this process. Other processes are noticed when the wait ends. */
export class Bell {
  /** How often it has rung. Read it before looking, and pass it to `wait`, so that no ring is missed. */
  rings = 0;
  readonly #waiting = new Set<() => void>();
  readonly #clock: Clock;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  ring(): void {
    this.rings++;
    for (const wake of this.#waiting) wake();
  }

  /** Resolves after `ms`, or once it has rung more than `heard` times, or when the signal aborts. */
  async wait(heard: number, ms: number, signal: AbortSignal): Promise<void> {
    const scope = abortScope(signal);
    this.#waiting.add(scope.end);
    await this.#clock.sleep(this.rings > heard ? 0 : ms, scope.signal).catch(() => {});
    this.#waiting.delete(scope.end);
    scope.end();
  }
}
