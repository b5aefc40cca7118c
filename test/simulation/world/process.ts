import type { Clock } from '@sync/core';
import type { World } from './world.ts';

export const LEASE_MS = 1500;

/** One go at a run, from the moment that it is granted the lease. */
export interface Attempt {
  process: Process;
  /** Another has been granted the lease since. */
  superseded: boolean;
  /** Its process was frozen or suspended. */
  stalled: boolean;
  /** It was killed or lost the store once its lease was in doubt, so it could not own up to a late write. */
  silenced: boolean;
  /** The keys of a sink write that has not been seen to end under the lease. */
  writing: readonly string[];
}

const forever = () => new Promise<never>(() => {});

/** A host process. Whatever it does outside itself passes a `step`, at which it may stall or die. */
export class Process {
  readonly name: string;
  /** The `version` of its strategies. */
  readonly version: string;
  readonly clock: Clock;
  /** Its latest attempt at each strategy. */
  readonly attempts = new Map<string, Attempt>();
  readonly died: Promise<void>;
  readonly suspended: Promise<void>;
  /** Set once it has been suspended, which happens to a process only once. */
  wake: (() => void) | undefined;
  state: 'running' | 'closing' | 'dead' = 'running';
  /** Whether the run that it was asked for may delete most of a dataset. */
  allowMassDelete = false;
  onClose = () => {};
  readonly #world: World;
  #controller = new AbortController();
  #thawsAt = 0;
  #asleep: Promise<void> | undefined;
  #die = () => {};
  #fallAsleep = () => {};

  constructor(world: World, name: string, version: string) {
    this.#world = world;
    this.name = name;
    this.version = version;
    this.died = new Promise((resolve) => {
      this.#die = resolve;
    });
    this.suspended = new Promise((resolve) => {
      this.#fallAsleep = resolve;
    });
    // Two hosts are always less than a lease apart, which can be enough for one to take the other's.
    const offsetMs = world.strikes('process: clock differs', name) ? world.random.int(1, LEASE_MS) : 0;
    this.clock = {
      now: () => world.clock.now() + offsetMs,
      sleep: (ms, signal) => world.clock.sleep(ms, signal).then(() => this.#awake()),
    };
  }

  /** The signal for its next run. */
  signal(): AbortSignal {
    if (this.#controller.signal.aborted) this.#controller = new AbortController();
    return this.#controller.signal;
  }

  step(where: string): Promise<void> | undefined {
    const world = this.#world;
    if (this.state === 'dead' || this.#asleep || world.clock.now() < this.#thawsAt) return this.#awake();
    const place = `${this.name}, ${where}`;
    if (world.strikes('process: killed', place)) this.kill();
    else if (world.strikes('process: frozen past its lease', place)) this.#freeze();
    else if (!this.wake && world.strikes('process: suspended', place)) this.#suspend();
    else if (world.strikes('process: run aborted', place)) this.#controller.abort();
    else if (this.state === 'running' && world.strikes('process: closed', place)) this.close();
    return this.#awake();
  }

  /** The worst moment to be suspended, since a sink has no fence. Among all steps it would be too rare. */
  beforeSinkWrite(): Promise<void> | undefined {
    if (!this.wake && this.#world.strikes('process: suspended in a sink write', this.name)) this.#suspend();
    return this.#awake();
  }

  close(): void {
    if (this.state !== 'running') return;
    this.state = 'closing';
    this.onClose();
  }

  kill(): void {
    this.state = 'dead';
    for (const attempt of this.attempts.values()) {
      if (attempt.stalled || attempt.superseded) attempt.silenced = true;
      else attempt.writing = [];
    }
    this.#die();
  }

  #freeze(): void {
    this.#thawsAt = this.#world.clock.now() + this.#world.random.int(LEASE_MS, 4 * LEASE_MS);
    for (const attempt of this.attempts.values()) attempt.stalled = true;
  }

  /** Unlike a freeze, this lasts until it is woken: the source changes and others run meanwhile. */
  #suspend(): void {
    this.#asleep = new Promise((resolve) => {
      this.wake = () => {
        if (this.#asleep) this.#world.log(() => `${this.name} wakes`);
        this.#asleep = undefined;
        resolve();
      };
    });
    for (const attempt of this.attempts.values()) attempt.stalled = true;
    this.#fallAsleep();
  }

  #awake(): Promise<void> | undefined {
    const { clock } = this.#world;
    if (this.state === 'dead') return forever();
    if (this.#asleep) return this.#asleep.then(() => this.#awake());
    if (clock.now() < this.#thawsAt)
      return clock.sleep(this.#thawsAt - clock.now()).then(() => this.#awake());
    return undefined;
  }
}
