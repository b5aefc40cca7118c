import { type Sync, SyncError } from '@sync/core';
import type { Shared } from '../sharing/share.ts';
import { answerOf, type Complain } from './background.ts';
import type { Settings } from './options.ts';

/** Past this many open syncs, one is closed as soon as it is idle, so memory does not grow with the tenants. */
const MOST_KEPT = 100;

interface Entry {
  namespace: string;
  sync: Promise<Sync>;
  /** Set once it is built. */
  built?: Sync;
  users: number;
  staleAt: number;
}

interface Parts {
  shared: Shared;
  complain: Complain;
  /** Called when the host has published through a `Sync` between two visits. */
  onPublished(namespace: string): void;
}

/** The tenants' open syncs. Each is closed once it is unused and `refreshMs` old, so changed settings are picked up. */
export function keepSyncs({ createSync, refreshMs }: Settings, { shared, complain, onPublished }: Parts) {
  const open = new Set<Entry>();
  const newest = new Map<string, Entry>();
  const closing = new Set<Promise<void>>();

  async function build(namespace: string): Promise<Sync> {
    const sync = await createSync(namespace, shared);
    if (typeof sync?.runDue !== 'function') {
      throw new SyncError(
        'INVALID_OPTION',
        'The "createSync" option must return the result of createSync().',
      );
    }
    if (sync.namespace !== namespace) {
      await sync.close();
      throw new SyncError(
        'INVALID_OPTION',
        `Its sync has the namespace "${sync.namespace}", where tenants' data would mix. Pass the namespace on: createSync({ namespace, … }).`,
      );
    }
    sync.on('published', () => newest.get(namespace)?.users === 0 && onPublished(namespace));
    return sync;
  }

  function entryFor(namespace: string): Entry {
    const kept = newest.get(namespace);
    if (kept && kept.staleAt > Date.now()) return kept;
    if (kept) retireIfDone(kept);
    const entry = { namespace, sync: build(namespace), users: 0, staleAt: Date.now() + refreshMs };
    open.add(entry);
    newest.set(namespace, entry);
    return entry;
  }

  function retire(entry: Entry, timeoutMs?: number): void {
    const { namespace } = entry;
    if (!open.delete(entry)) return;
    if (newest.get(namespace) === entry) newest.delete(namespace);
    const closed = entry.sync
      .then(
        (sync) => sync.close({ timeoutMs }),
        () => {},
      )
      .catch((error) => complain(`The sync of "${namespace}" could not be closed`, error))
      .finally(() => closing.delete(closed));
    // One that is still being built is closed when it comes, and nobody waits for that.
    if (entry.built) closing.add(closed);
  }

  function retireIfDone(entry: Entry): void {
    if (entry.users === 0 && (entry.staleAt <= Date.now() || open.size > MOST_KEPT)) retire(entry);
  }

  const sweeper = setInterval(() => open.forEach(retireIfDone), refreshMs / 2).unref();

  return {
    async use<T>(namespace: string, signal: AbortSignal, work: (sync: Sync) => Promise<T>): Promise<T> {
      const entry = entryFor(namespace);
      entry.users++;
      try {
        entry.built ??= await answerOf('createSync', entry.sync, signal);
        return await work(entry.built);
      } catch (error) {
        entry.staleAt = 0;
        throw error;
      } finally {
        entry.users--;
        retireIfDone(entry);
      }
    },
    async close(timeoutMs: number): Promise<void> {
      clearInterval(sweeper);
      for (const entry of open) retire(entry, timeoutMs);
      await Promise.all(closing);
    },
  };
}

export type Syncs = ReturnType<typeof keepSyncs>;
