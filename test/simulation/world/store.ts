import { type Commit, type Lease, type Slice, type Store, type StoredDataset, SyncError } from '@sync/core';
import type { Attempt, Process } from './process.ts';
import type { World } from './world.ts';

/** Is told of what reaches the store, at the moment that it does. */
export interface StoreWatcher {
  granted(strategy: string, process: Process): Attempt;
  committed(strategy: string, attempt: Attempt, commit: Commit): Promise<void>;
}

export const STORE_FAULT = 'The store failed, as it was told to.';

/** The store as one process reaches it: slow, in short slices, and failing before and after any write. */
export function faultyStore(world: World, process: Process, store: Store, watcher: StoreWatcher): Store {
  const { random, clock } = world;
  const short = (slice: Slice) => ({ ...slice, limit: Math.min(slice.limit, random.int(4, 40)) });

  function failure(name: string, what: string): SyncError {
    const attempt = process.attempts.get(name);
    // Owning up to a late sink write takes these two.
    if (attempt?.superseded && (what === 'read' || what === 'memo')) attempt.silenced = true;
    return new SyncError('STORE_FAILED', STORE_FAULT);
  }

  async function read<T>(name: string, work: () => Promise<T>): Promise<T> {
    await process.clock.sleep(random.int(0, 2));
    if (world.strikes('store: read fails', name)) throw failure(name, 'read');
    return work();
  }

  async function write<T>(name: string, what: string, work: () => Promise<T>): Promise<T> {
    const where = `${what} of ${name}`;
    await clock.sleep(random.int(1, 20));
    await process.step(`before ${where}`);
    if (world.strikes('store: fails before a write', where)) throw failure(name, what);
    const result = await work();
    await process.step(`after ${where}`);
    if (world.strikes('store: fails after a write', where)) throw failure(name, what);
    return result;
  }

  const leaseOf = (name: string, lease: Lease, attempt: Attempt): Lease => ({
    ...lease,
    renew: (until) => write(name, 'renew', () => lease.renew(until)),
    release: () => write(name, 'release', () => lease.release()),
    rollback: () => write(name, 'rollback', () => lease.rollback()),
    prune: (floor) => write(name, 'prune', () => lease.prune(floor)),
    commit: (commit) =>
      write(name, 'commit', async () => {
        const { superseded } = attempt;
        await lease.commit(commit);
        if (superseded)
          world.violate('One writer', `${process.name} committed to ${name} without the lease.`);
        await watcher.committed(name, attempt, commit);
      }),
  });

  function dataset(namespace: string, name: string): StoredDataset {
    const stored = store.dataset(namespace, name);
    return {
      ...stored,
      head: () => read(name, () => stored.head()),
      get: (shelf, at, keys) => read(name, () => stored.get(shelf, at, keys)),
      scan: (shelf, at, slice) => read(name, () => stored.scan(shelf, at, short(slice))),
      find: (shelf, at, terms, slice) => read(name, () => stored.find(shelf, at, terms, short(slice))),
      changes: (shelf, at, since, slice) => read(name, () => stored.changes(shelf, at, since, short(slice))),
      swapMemo: (expected, memo) => write(name, 'memo', () => stored.swapMemo(expected, memo)),
      addRun: (run, keep) => write(name, 'run record', () => stored.addRun(run, keep)),
      acquire: (now, until) =>
        write(name, 'acquire', async () => {
          const lease = await stored.acquire(now, until);
          return lease && leaseOf(name, lease, watcher.granted(name, process));
        }),
    };
  }

  return { ...store, dataset, heads: (namespace) => read('', () => store.heads(namespace)) };
}
