import { abortScope } from '../base/abort.ts';
import { SyncError } from '../base/errors.ts';
import type { Host } from '../run/host.ts';
import type { Sink } from '../sink/sink.ts';

/** Keeps track of a sync's work, so that closing can stop it and wait for it. */
export function lifetimeOf(host: Host, sinks: readonly Sink<unknown>[]) {
  const life = abortScope();
  const working = new Set<Promise<unknown>>();
  const releaseStore = host.store.retain?.() ?? (() => host.store.close());
  let closed: Promise<void> | undefined;

  async function shutDown(timeoutMs: number): Promise<void> {
    life.abort(new SyncError('CLOSED', 'This sync was closed. Create another with createSync().'));
    const waiting = abortScope();
    await Promise.race([Promise.allSettled(working), host.clock.sleep(timeoutMs, waiting.signal)]);
    waiting.end();
    // A run that has not stopped by now is fenced off.
    await Promise.all([...host.holds].map((hold) => hold.release()));
    try {
      await Promise.all([...new Set(sinks)].map((sink) => sink.close?.()));
    } finally {
      await releaseStore();
    }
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
