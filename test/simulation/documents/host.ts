import { type Store, SyncError } from '@sync/core';
import type { World } from '../world/world.ts';

/** How likely each fault is at each opportunity. A history has about half of them. */
export const chances = {
  'process: killed': 0.012,
  'process: frozen': 0.012,
  'store: fails before a commit': 0.005,
  'store: fails after a commit': 0.005,
  'erp: request lost': 0.06,
  'erp: reply lost': 0.08,
  'erp: lands late': 0.08,
  'erp: reply leaves a document out': 0.05,
  'erp: turned away': 0.02,
  'erp: look-up fails': 0.03,
  'erp: refuses a document': 0.05,
};

export type Strikes = (fault: keyof typeof chances) => boolean;

/** A host process. It may die or freeze at each commit, and at each reply of the ERP. */
export class Host {
  state: 'running' | 'frozen' | 'dead' = 'running';
  readonly #strikes: Strikes;
  #onStop = () => {};
  #thawed: (() => void)[] = [];

  constructor(strikes: Strikes) {
    this.#strikes = strikes;
  }

  /** Waits for the work, or for the process to stop, and gives the error or the result if it came to one. */
  until(work: Promise<unknown>): Promise<unknown> {
    return new Promise((resolve) => {
      this.#onStop = () => resolve(undefined);
      work.then(resolve, resolve);
    });
  }

  /** A moment at which it may stop. */
  step(): Promise<void> | undefined {
    if (this.state === 'running' && this.#strikes('process: killed')) this.state = 'dead';
    if (this.state === 'running' && this.#strikes('process: frozen')) this.state = 'frozen';
    return this.awake();
  }

  awake(): Promise<void> | undefined {
    if (this.state === 'running') return undefined;
    // What it has under way must first come to a stop too.
    setImmediate(this.#onStop);
    return new Promise((resolve) => this.#thawed.push(resolve));
  }

  thaw(): void {
    this.state = 'running';
    for (const go of this.#thawed.splice(0)) go();
  }

  /** Time stands still within a run, so none of the engine's timers falls due. */
  clock({ clock }: World) {
    const sleep = (ms: number, signal?: AbortSignal) =>
      ms > 0
        ? new Promise<void>((_, reject) => signal?.addEventListener('abort', () => reject(signal.reason)))
        : Promise.resolve();
    return { now: clock.now, sleep };
  }

  store(store: Store): Store {
    const fail = (fault: keyof typeof chances) => {
      if (this.#strikes(fault)) throw new SyncError('STORE_FAILED', 'The store failed, as it was told to.');
    };
    const commit = async (lease, given) => {
      await this.step();
      fail('store: fails before a commit');
      await lease.commit(given);
      await this.step();
      fail('store: fails after a commit');
    };
    const release = async (lease) => {
      await this.awake();
      await lease.release();
    };
    const dataset = (namespace: string, name: string) => {
      const stored = store.dataset(namespace, name);
      const acquire = async (now: number, until: number) => {
        const lease = await stored.acquire(now, until);
        return lease && { ...lease, commit: (given) => commit(lease, given), release: () => release(lease) };
      };
      return { ...stored, acquire };
    };
    return { ...store, dataset };
  }
}
