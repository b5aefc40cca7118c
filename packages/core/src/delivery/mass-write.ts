import { SyncError } from '../base/errors.ts';
import type { DeliveryContext } from './context.ts';

/** A delivery that nobody asked for may make this many documents, or set this many levels. */
export const UNASKED_WRITES = 10;

/** How many writes a run may make in a first delivery, a resend or after a re-mapping. */
export const mostWrites = (allowMassWrite = 0): number => Math.max(UNASKED_WRITES, allowMassWrite);

/** Notes that `count` writes are held, and gives the error that says so. */
export function massWrite(
  { context: { strategy }, tally }: Pick<DeliveryContext, 'context' | 'tally'>,
  what: string,
  count: number,
): SyncError {
  tally.heldWrites = count;
  return new SyncError(
    'MASS_WRITE',
    `"${strategy}" would ${what}, so nothing is sent. They are in its dataset. If an older system has sent them, ` +
      `call sync.baseline(). If they really are to be sent, run it once with { allowMassWrite: ${count} }.`,
  );
}

/** Throws if the first delivery to a sink that `holdsFirstDelivery` is too large. An empty one does not count. */
export async function askConsent(
  delivery: DeliveryContext,
  allowMassWrite: number | undefined,
): Promise<void> {
  const { writer, ledger } = delivery;
  const count = writer.state.published?.sizes.records ?? 0;
  if (count > mostWrites(allowMassWrite))
    throw massWrite(delivery, `send ${count} records in its first delivery`, count);
  if (count || allowMassWrite) await ledger.save({ unasked: undefined });
}
