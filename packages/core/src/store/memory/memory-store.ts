import { storeErrors } from '../errors.ts';
import type { Head, Lease, Shelf, Store, StoredDataset } from '../store.ts';
import { MemoryShelf } from './shelf.ts';

class Dataset {
  readonly head: Head = { version: 0, state: undefined, memo: undefined, leasedUntil: 0 };
  readonly shelves = new Map<Shelf, MemoryShelf>();
  /** The oldest version that can still be read whole. */
  floor = 0;
  runs: string[] = [];
  holder: Lease | undefined;

  shelf(name: Shelf): MemoryShelf {
    return ensure(this.shelves, name, () => new MemoryShelf());
  }
}

function ensure<K, V>(map: Map<K, V>, key: K, create: () => V): V {
  if (!map.has(key)) map.set(key, create());
  return map.get(key) as V;
}

function grantLease(datasets: Map<string, Dataset>, name: string, dataset: Dataset): Lease {
  const { head, shelves } = dataset;
  const isHeld = () => dataset.holder === lease && datasets.get(name) === dataset;
  const fenced =
    <Args extends unknown[]>(write: (...args: Args) => void) =>
    async (...args: Args) => {
      if (!isHeld()) throw storeErrors.leaseLost(name);
      write(...args);
    };
  const end = () => {
    dataset.holder = undefined;
    head.leasedUntil = 0;
  };
  const lease: Lease = {
    renew: fenced((until) => {
      head.leasedUntil = until;
    }),
    async release() {
      if (isHeld()) end();
    },
    commit: fenced(({ writes, state, publish, now }) => {
      for (const write of writes) dataset.shelf(write.shelf).write(write, head.version + 1, now);
      head.state = state;
      if (publish) head.version++;
    }),
    rollback: fenced(() => {
      for (const shelf of shelves.values()) shelf.rollback(head.version + 1);
    }),
    prune: fenced((wanted) => {
      const floor = Math.min(wanted, head.version);
      if (floor <= dataset.floor) return;
      for (const shelf of shelves.values()) shelf.prune(dataset.floor, floor);
      dataset.floor = floor;
    }),
    expose: fenced(() => {}),
    rename: fenced((to) => {
      if (to === name || datasets.get(to)?.head.state !== undefined) throw storeErrors.nameTaken(to);
      datasets.set(to, dataset).delete(name);
      end();
    }),
    drop: fenced(() => void datasets.delete(name)),
  };
  return lease;
}

/**
 * A store that lasts as long as the process, for tests and one-off scripts. Its data survives `close()`.
 *
 * @example
 * ```ts
 * import { createSync, memoryStore, type Strategy } from '@sync/core';
 *
 * declare const strategies: Strategy[];
 *
 * export const sync = createSync({ store: memoryStore(), strategies });
 * ```
 */
export function memoryStore(): Store {
  const namespaces = new Map<string, Map<string, Dataset>>();

  function dataset(namespace: string, name: string): StoredDataset {
    const siblings = () => ensure(namespaces, namespace, () => new Map());
    const read = () => namespaces.get(namespace)?.get(name) ?? new Dataset();
    const create = () => ensure(siblings(), name, () => new Dataset());
    return {
      head: async () => ({ ...read().head }),
      get: async (shelf, at, keys) => read().shelf(shelf).get(at, keys),
      scan: async (shelf, at, slice) => read().shelf(shelf).scan(at, slice),
      find: async (shelf, at, terms, slice) => read().shelf(shelf).find(at, terms, slice),
      changes: async (shelf, at, since, slice) => read().shelf(shelf).changes(at, since, slice),
      history: async (shelf, at, key) => read().shelf(shelf).history(at, key),
      runs: async (limit) => read().runs.slice(0, limit),
      async acquire(now, until) {
        if (read().head.leasedUntil > now) return undefined;
        const target = create();
        target.head.leasedUntil = until;
        target.holder = grantLease(siblings(), name, target);
        return target.holder;
      },
      async swapMemo(expected, memo) {
        if (read().head.memo !== expected) return false;
        create().head.memo = memo;
        return true;
      },
      async addRun(run, keep) {
        create().runs = [run, ...read().runs].slice(0, keep);
      },
    };
  }

  return {
    dataset,
    heads: async (namespace) =>
      new Map(Array.from(namespaces.get(namespace) ?? [], ([name, { head }]) => [name, { ...head }])),
    close: async () => {},
  };
}
