import { seededRandom, virtualClock } from '@sync/testing';
import { type Counts, chances, type Fault } from './faults.ts';

export const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];

/** A broken promise. */
export class Violation extends Error {
  override name = 'Violation';
}

/** What the parts of one history share: the time, the dice, and the verdict. */
export class World {
  readonly clock = virtualClock();
  readonly random;
  readonly counts: Counts = new Map();
  /** Rejects with the first violation. The engine would swallow one that was thrown at it. */
  readonly broken: Promise<never>;
  readonly #faults: Set<string>;
  readonly #began = this.clock.now();
  readonly #trace: ((line: string) => void) | undefined;
  #break: (violation: Violation) => void = () => {};

  /** `possible` matches the faults that this kind of history may have. */
  constructor(seed: number, trace?: (line: string) => void, possible = /./) {
    this.random = seededRandom(Math.imul(seed, 0x9e3779b1));
    this.#trace = trace;
    this.#faults = new Set(Object.keys(chances).filter((fault) => possible.test(fault) && this.chance(0.5)));
    this.broken = new Promise((_resolve, reject) => {
      this.#break = reject;
    });
  }

  chance(probability: number): boolean {
    return this.random.next() < probability;
  }

  /** Whether the fault fires at this opportunity. */
  strikes(fault: Fault, where = ''): boolean {
    const fires = this.#faults.has(fault) && this.chance(chances[fault]);
    if (fires) this.note(fault, where);
    return fires;
  }

  get isCalm(): boolean {
    return this.#faults.size === 0;
  }

  /** No fault fires from here on. */
  calm(): void {
    this.#faults.clear();
    this.log(() => 'calm');
  }

  note(event: string, detail = ''): void {
    this.counts.set(event, (this.counts.get(event) ?? 0) + 1);
    this.log(() => `${event} ${detail}`);
  }

  log(line: () => string): void {
    this.#trace?.(`${((this.clock.now() - this.#began) / SECOND).toFixed(3).padStart(11)}  ${line()}`);
  }

  violate(promise: string, how: string): void {
    this.log(() => `VIOLATION ${promise}: ${how}`);
    this.#break(new Violation(`"${promise}": ${how}`));
  }
}
