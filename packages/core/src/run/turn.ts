import { abortScope } from '../base/abort.ts';
import type { Head } from '../store/store.ts';
import type { Host, Node } from './host.ts';
import { type ActiveLease, tryLease } from './lease.ts';

// A caller is waiting, so look more often than a schedule would.
const WAITING_POLL_MS = 250;

/** The heads of a strategy and of its dependencies, by name. */
export type Heads = ReadonlyMap<string, Head>;

export async function headsOf(node: Node, others = node.dependencies): Promise<Heads> {
  return new Map(
    await Promise.all(
      [node, ...others].map(async ({ name, stored }) => [name, await stored.head()] as const),
    ),
  );
}

/** Whether the strategy has to wait: it is running somewhere, or one of `others` is. */
export function isBusy(node: Node, heads: Heads, now: number, others = node.dependencies): boolean {
  const leased = ({ name }: Node) => (heads.get(name)?.leasedUntil ?? 0) > now;
  const starting = ({ active, timetable }: Node) => active > 0 && timetable.clear(now) === now;
  return leased(node) || others.some((dependency) => leased(dependency) || starting(dependency));
}

/**
 * Waits for `work`. Once the signal aborts, the work has a little longer to stop by itself and keep its checkpoint.
 * After that it is left behind, since it may be waiting for an answer that never comes.
 */
export function withGrace<T>(host: Host, signal: AbortSignal, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const waiting = abortScope();
    const giveUp = () =>
      host.clock.sleep(host.graceMs(), waiting.signal).then(
        () => reject(signal.reason),
        () => {},
      );
    if (signal.aborted) giveUp();
    else signal.addEventListener('abort', giveUp, { once: true });
    work.then(resolve, reject).finally(() => {
      signal.removeEventListener('abort', giveUp);
      waiting.end();
    });
  });
}

/** Does work under a dataset's lease. Gives nothing if someone else has the lease. */
export async function underLease<T>(
  host: Host,
  stored: Node['stored'],
  signal: AbortSignal,
  work: (leased: ActiveLease) => Promise<T>,
): Promise<T | undefined> {
  const taking = tryLease(stored, host, signal);
  const leased = await withGrace(host, signal, taking).catch((error) => {
    taking.then(
      (late) => late?.release(),
      () => {},
    );
    throw error;
  });
  if (!leased) return undefined;
  host.leases.add(leased);
  try {
    return await work(leased);
  } finally {
    const { signal: stopping } = leased.scope;
    await withGrace(host, stopping.aborted ? stopping : signal, leased.release()).catch(() => {});
    host.leases.delete(leased);
    host.notifier.notify();
  }
}

/** Tries until `go` gives something, waiting in between for a run here to end or for the next look at the store. */
export async function whenFree<T>(
  host: Host,
  signal: AbortSignal,
  go: () => Promise<T | undefined>,
): Promise<T> {
  for (;;) {
    signal.throwIfAborted();
    const seen = host.notifier.count;
    const result = await go();
    if (result !== undefined) return result;
    await host.notifier.wait(seen, Math.min(host.pollMs, WAITING_POLL_MS), signal);
  }
}
