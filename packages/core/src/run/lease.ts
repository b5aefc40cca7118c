import { type AbortScope, abortScope } from '../base/abort.ts';
import type { Clock } from '../base/clock.ts';
import { SyncError } from '../base/errors.ts';
import type { Lease, StoredDataset } from '../store/store.ts';

/** A lease that renews itself until it is released. */
export interface ActiveLease {
  stored: StoredDataset;
  lease: Lease;
  /** Aborts when the lease is lost, or with the signal that it was taken under. */
  scope: AbortScope;
  release(): Promise<void>;
}

const isLeaseLost = (error: unknown): boolean => error instanceof SyncError && error.code === 'LEASE_LOST';

/** Takes the dataset's lease, unless someone has it. */
export async function tryLease(
  stored: StoredDataset,
  { clock, leaseMs }: { clock: Clock; leaseMs: number },
  signal: AbortSignal,
): Promise<ActiveLease | undefined> {
  const lease = await stored.acquire(clock.now(), clock.now() + leaseMs);
  if (!lease) return undefined;
  const scope = abortScope(signal);
  // Renewal outlasts an abort, because a stopping run still has its checkpoint to write.
  const renewal = abortScope();
  const renew = async () => {
    for (;;) {
      await clock.sleep(leaseMs / 3, renewal.signal);
      await lease.renew(clock.now() + leaseMs).catch((error) => {
        if (isLeaseLost(error)) throw error;
      });
    }
  };
  renew().catch(scope.abort);
  return {
    stored,
    lease,
    scope,
    async release() {
      scope.end();
      renewal.end();
      // A lease that cannot be released lapses by itself.
      await lease.release().catch(() => {});
    },
  };
}
