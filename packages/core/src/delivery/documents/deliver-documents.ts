import { MINUTE_MS } from '../../base/clock.ts';
import type { Delivery } from '../../dataset/state.ts';
import type { DocumentSink } from '../../documents/document-sink.ts';
import type { DeliveryContext, Orders } from '../context.ts';
import { name } from './excuses.ts';
import { progressOf } from './postings.ts';
import { Round } from './round.ts';
import { queueAll, takeIn } from './take-in.ts';

const LOOK_AGAIN_MS = MINUTE_MS;
const TRY_AGAIN_MS = 5 * MINUTE_MS;

/** When a run falls due for documents that are open, if no other run comes first. */
export function documentsDueAt(delivery: Delivery | undefined): number {
  const { counts = {}, documents } = delivery ?? {};
  const { workedAt = 0, watchUntil = 0, numbering } = documents ?? {};
  if (documents?.baselineIn !== undefined || (counts.pending && !numbering?.blockedBy)) return workedAt;
  if (counts.unknown) return workedAt + LOOK_AGAIN_MS;
  const open = counts.pending || counts.refused || counts['awaiting-approval'] || watchUntil > workedAt;
  return open ? workedAt + TRY_AGAIN_MS : Number.POSITIVE_INFINITY;
}

/** Brings a document sink up to the published version, and goes on with the documents that are still open. */
export async function deliverDocuments(
  delivery: DeliveryContext<DocumentSink<unknown>>,
  orders: Orders,
): Promise<void> {
  const { ledger, writer } = delivery;
  await takeIn(delivery);
  if (orders.resend) await queueAll(delivery);
  if (orders.retry?.keys) await name(ledger, writer, orders.retry.keys);
  const round = new Round(delivery, !!orders.retry && !orders.retry.keys);
  if (orders.retry) round.postings.numbering = { kept: round.postings.numbering.kept };

  if (ledger.delivery.unasked) await round.askConsent(orders.allowMassWrite);
  await round.postPending();
  await round.postOpen();

  const documents = {
    ...progressOf(ledger.delivery),
    numbering: round.postings.numbering,
    turns: round.turns,
  };
  await ledger.save({ documents: { ...documents, takenIn: writer.version, workedAt: writer.clock.now() } });
  await round.refuseIfBlocked();
}
