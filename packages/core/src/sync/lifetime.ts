import { abortScope } from '../base/abort.ts';
import { SyncError, toSyncError } from '../base/errors.ts';
import { shortenClaim } from '../run/deployment.ts';
import type { Host, Node } from '../run/host.ts';

/** How long work that has been told to stop is waited for, unless `close` says otherwise. */
export const GRACE_MS = 1000;

/** Keeps track of a sync's work, so that closing can stop it and wait for it. */
export function lifetimeOf(host: Host, nodes: readonly Node[]) {
  const { clock } = host;
  const life = abortScope();
  const working = new Set<Promise<unknown>>();
  const releaseStore = host.store.retain?.() ?? (() => host.store.close());
  let closed: Promise<void> | undefined;

  async function within(ms: number, work: Promise<unknown>): Promise<void> {
    const waiting = abortScope();
    await Promise.race([work, clock.sleep(ms, waiting.signal)]).finally(waiting.end);
  }

  async function shutDown(timeoutMs: number): Promise<void> {
    const endAt = clock.now() + timeoutMs;
    const leftMs = () => Math.max(endAt - clock.now(), GRACE_MS);
    host.graceMs = () => Math.max(endAt - clock.now(), 1);
    life.abort(new SyncError('CLOSED', 'This sync was closed. Create another with createSync().'));
    await within(timeoutMs, Promise.allSettled(working));
    // Releasing the lease of a run that has not stopped by now makes the store refuse its later writes.
    const leases = [...host.leases].map((leased) => leased.release());
    await within(GRACE_MS, Promise.allSettled([...leases, ...nodes.map((node) => shortenClaim(host, node))]));
    const sinks = new Set(nodes.flatMap(({ strategy }) => strategy.sink ?? []));
    const closing = [...[...sinks].map(async (sink) => sink.close?.()), releaseStore()];
    await within(
      leftMs(),
      Promise.allSettled(closing).then(() => Promise.all(closing)),
    );
  }

  return {
    /** Throws `CLOSED` once closing has begun. */
    check: () => life.signal.throwIfAborted(),
    /** Does work under a signal that closing aborts too. */
    async during<T>(signal: AbortSignal | undefined, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
      life.signal.throwIfAborted();
      const scope = abortScope(life.signal, signal);
      const done = work(scope.signal);
      working.add(done);
      try {
        return await done;
      } catch (error) {
        if (error !== scope.signal.reason) throw error;
        throw toSyncError(error, 'ABORTED', 'The call was stopped by its signal');
      } finally {
        working.delete(done);
        scope.end();
      }
    },
    close(timeoutMs: number): Promise<void> {
      closed ??= shutDown(timeoutMs);
      return closed;
    },
  };
}
