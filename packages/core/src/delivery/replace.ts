import { chunks } from '../base/chunks.ts';
import type { Published } from '../dataset/state.ts';
import type { SnapshotSink } from '../sink/sink.ts';
import { ask, askToWrite, type DeliveryContext } from './context.ts';
import { everyRecord } from './every-record.ts';
import { allAt, sentUpTo } from './position.ts';
import { refusedIn, settle } from './settle.ts';

/** Writes a destination whole if the dataset has changed, or if a `full` run finds that the destination has. */
export async function replace(
  delivery: DeliveryContext<SnapshotSink<unknown>>,
  full: boolean,
): Promise<void> {
  const { sink, writer, ledger, version, context, tally } = delivery;
  const checksum = () => ask(delivery, () => sink.checksum?.());
  if (sentUpTo(ledger.delivery) >= version && !ledger.delivery.counts.refused) {
    if (!full || !sink.checksum || ledger.delivery.baseline?.upTo === version) return;
    const [written, found] = [ledger.delivery.checksum, await checksum()];
    if (written === undefined) await ledger.save({ checksum: found });
    tally.drift = (written ?? found) !== found && { rewritten: sink.id };
    if (!tally.drift) return;
  }

  const { reasons } = await askToWrite(delivery, version, () => sink.replace(everyRecord(delivery), context));
  const answers = (some: [string, string][]) => ({ reasons: new Map(some), remoteIds: new Map() });
  for await (const entries of ledger.entries()) {
    await settle(
      delivery,
      refusedIn(entries).filter(({ key }) => !reasons.has(key)),
      answers([]),
    );
  }
  for (const some of chunks([...reasons], 500)) {
    await settle(
      delivery,
      await writer.stored.get(
        'records',
        version,
        some.map(([key]) => key),
      ),
      answers(some),
    );
  }
  await settle(delivery, [], answers([]), {
    ...allAt(version),
    baseline: undefined,
    checksum: await checksum(),
  });
  tally.delivered += (writer.state.published as Published).sizes.records - reasons.size;
  delivery.onProgress();
}
