import { memoOf, updateMemo } from '../dataset/memo.ts';
import type { Head, StoredDataset } from '../store/store.ts';
import type { DeliveryContext } from './context.ts';
import { rewound } from './position.ts';

// A destination does not check our lease, so a write that lands after its process lost the lease may undo a newer
// one. That process notes this in the memo, and the next delivery sends those changes again.

/** After a delivery has failed: notes in the memo if one of its writes may have landed late. */
export async function reportLateWrite(
  { writer, tally }: DeliveryContext,
  stored: StoredDataset,
  leaseMs: number,
): Promise<void> {
  if (tally.unrecorded === undefined) return;
  const since = tally.unrecorded - 1;
  // Only a renewal shows that the lease was not lost.
  const [renewal] = await Promise.allSettled([writer.lease.renew(writer.clock.now() + leaseMs)]);
  if (renewal.status === 'fulfilled') return;
  await updateMemo(stored, (memo) => {
    memo.resend = { since: Math.min(since, memo.resend?.since ?? since), id: crypto.randomUUID() };
  });
}

/** Before a delivery: goes back to what a late write may have undone. */
export async function repairLateWrite(
  { ledger }: DeliveryContext,
  stored: StoredDataset,
  head: Head,
): Promise<void> {
  const { resend } = memoOf(head);
  if (!resend) return;
  await ledger.save(rewound(ledger.delivery, resend.since));
  await updateMemo(stored, (memo) => {
    if (memo.resend?.id === resend.id) memo.resend = undefined;
  });
}
