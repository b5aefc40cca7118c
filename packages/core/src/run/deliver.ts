import type { Observed } from '../alerts/findings.ts';
import { SyncError } from '../base/errors.ts';
import { Ledger, setAsideAtSink } from '../dataset/ledger.ts';
import type { Published } from '../dataset/state.ts';
import { attach } from '../delivery/attach.ts';
import type { DeliveryContext, DeliveryTally } from '../delivery/context.ts';
import { deliver } from '../delivery/deliver.ts';
import { deliverDocuments } from '../delivery/documents/deliver-documents.ts';
import { repairLateWrite, reportLateWrite } from '../delivery/late-writes.ts';
import { isDocumentSink } from '../documents/document-sink.ts';
import type { Sink } from '../sink/sink.ts';
import { isMassDelete } from '../strategy/mass-delete.ts';
import { baselineDocuments } from './baseline.ts';
import type { GuardResult } from './guard/guard.ts';
import type { Run } from './host.ts';

/** The last step of a run: delivers what it has published, and adds the outcome to its report. */
export async function deliverPublished(run: Run, verdict: GuardResult, first: boolean): Promise<void> {
  const { node, writer, reporter, request } = run;
  const { sink } = node.strategy;
  if (!sink) return;
  if (request.baseline)
    return isDocumentSink(sink)
      ? baselineDocuments(run, sink)
      : (await Ledger.open(writer)).clear(({ change }) => change !== undefined);

  const observed = reporter.observed as Observed;
  const tally: DeliveryTally = { delivered: 0, newRefusals: 0 };
  try {
    await send(run, sink, verdict, tally);
  } finally {
    reporter.report.rejected += setAsideAtSink(writer.state.delivery);
    observed.newlyRejected += tally.newRefusals;
    observed.leftAlone = tally.leftAlone;
    observed.destinationDrift = tally.drift;
    observed.heldWrites = tally.heldWrites;
  }

  const held = writer.state.delivery?.held;
  if (held && tally.drift !== undefined) {
    throw new SyncError(
      'MASS_DELETE',
      `${held.count} of the ${held.of} rows in the destination of "${node.name}" belong to no record, so their deletes are held. ` +
        `Among them: ${held.keys.slice(0, 3).join(', ')}. If they really are to go, run it once with { allowMassDelete: ${held.count} }.`,
    );
  }
  if (first && !isDocumentSink(sink) && tally.delivered === 0 && tally.newRefusals > 0) {
    throw new SyncError(
      'ALL_REJECTED',
      `The sink "${sink.id}" refused every record of the first run of "${node.name}". Correct "map" or the destination. One reason: ${tally.reason}`,
    );
  }
}

async function send(
  run: Run,
  sink: Sink<unknown>,
  { released }: GuardResult,
  tally: DeliveryTally,
): Promise<void> {
  const { host, node, head, writer, reporter, request } = run;
  const { changedIn, fields } = writer.state.published as Published;
  const delivery: DeliveryContext = {
    sink,
    writer,
    tally,
    store: host.store,
    ledger: await attach(sink, writer, reporter.call.signal),
    version: changedIn,
    context: {
      ...reporter.call,
      namespace: host.namespace,
      strategy: node.name,
      fields,
      resend: request.resend,
    },
    onProgress: () => reporter.delivered(tally.delivered),
  };
  // `allowMassDelete` covers the whole run, so the deletes that the guard let through are taken off it.
  const isTooMany = (count: number, of: number) =>
    isMassDelete(node.strategy, released + count, released + of) &&
    released + count > (request.allowMassDelete ?? 0);
  const orders = { ...request, full: reporter.report.mode === 'full', isTooMany };
  try {
    await repairLateWrite(delivery, node.stored, head);
    await (isDocumentSink(sink)
      ? deliverDocuments({ ...delivery, sink }, orders)
      : deliver(delivery, orders));
  } catch (error) {
    await reportLateWrite(delivery, node.stored, host.leaseMs).catch(() => {});
    throw error;
  }
}
