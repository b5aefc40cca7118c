import type { Lease, Store, StoredDataset } from '@sync/core';

type Step = (store: Store) => Promise<unknown>;

/** A store that can be put back as it was, by doing to a new one what had been done to it by then. */
export class RestorableStore {
  readonly store: Store;
  #current: Store;
  #steps: Step[] = [];
  readonly #create: () => Store;

  constructor(create: () => Store) {
    this.#create = create;
    this.#current = create();
    this.store = {
      dataset: (namespace, name) => this.#recorded(namespace, name),
      heads: (namespace) => this.#current.heads(namespace),
      close: async () => {},
    };
  }

  /** Gives the function that restores the store to this moment. Handles that were made before that are void. */
  backUp(): () => Promise<void> {
    const steps = [...this.#steps];
    return async () => {
      await this.#current.close();
      this.#current = this.#create();
      this.#steps = [...steps];
      for (const step of steps) await step(this.#current);
    };
  }

  close(): Promise<void> {
    return this.#current.close();
  }

  #recorded(namespace: string, name: string): StoredDataset {
    const stored = this.#current.dataset(namespace, name);
    const leased = (real: Lease, write: (lease: Lease) => Promise<void>) =>
      write(real).then(() => {
        this.#steps.push(async (store) => {
          const lease = (await store.dataset(namespace, name).acquire(0, 1)) as Lease;
          await write(lease).finally(() => lease.release());
        });
      });
    return {
      ...stored,
      swapMemo: async (expected, memo) => {
        const swapped = await stored.swapMemo(expected, memo);
        if (swapped) this.#steps.push((store) => store.dataset(namespace, name).swapMemo(expected, memo));
        return swapped;
      },
      async acquire(now, until) {
        const real = await stored.acquire(now, until);
        return (
          real && {
            ...real,
            commit: (commit) => leased(real, (lease) => lease.commit(commit)),
            rollback: () => leased(real, (lease) => lease.rollback()),
            prune: (floor) => leased(real, (lease) => lease.prune(floor)),
          }
        );
      },
    };
  }
}
