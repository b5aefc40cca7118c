import { SyncError } from '../base/errors.ts';

/** The refusals that every store words alike. */
export const storeErrors = {
  leaseLost: (name: string) =>
    new SyncError(
      'LEASE_LOST',
      `The lease on "${name}" has ended or passed to another process, so nothing was written. If this process stalls for longer than the lease lasts, raise leaseMs.`,
    ),
  nameTaken: (name: string) =>
    new SyncError(
      'INVALID_OPTION',
      `The store already has a dataset "${name}". Drop it first, or choose another name.`,
    ),
};
