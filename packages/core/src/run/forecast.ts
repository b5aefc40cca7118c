import { chunks } from '../base/chunks.ts';
import { LedgerReader } from '../dataset/ledger.ts';
import type { Delivery } from '../dataset/state.ts';
import type { Writer } from '../dataset/writer.ts';
import { recognise } from '../delivery/attach.ts';
import { ask, type Survey } from '../delivery/context.ts';
import { differences } from '../delivery/differences.ts';
import { countDocuments } from '../delivery/documents/count.ts';
import { attached, isBaselined, sentUpTo } from '../delivery/position.ts';
import { belongs } from '../delivery/send-changes.ts';
import { isDocumentSink } from '../documents/document-sink.ts';
import { slices } from '../store/slices.ts';
import type { Run } from './host.ts';
import type { Job } from './stage/job.ts';

/** What a full run's delivery would do if the draft were published. */
export interface Forecast {
  /** The changes that the sink would get. */
  toSend: number;
  /** Those of them that delete rows which belong to no record. */
  leftOver: number;
}

/** Works out the delivery of a draft. It only reads, from the store and from the destination. */
export async function forecast({ host, node, writer, reporter }: Run, job: Job): Promise<Forecast> {
  const { sink } = node.strategy;
  if (!sink) return { toSend: 0, leftOver: 0 };
  const { signal } = reporter.call;
  const { state: draft } = job.draft;
  const everything = { toSend: draft.sizes.records, leftOver: 0 };
  const version = writer.version + 1;
  const destination = await recognise(sink, writer, signal);
  const delivery = attached(sink, writer.state.delivery, destination, version);
  const missing = (await ask({ sink, context: { signal } }, () => sink.exists?.())) === false;
  if (missing && !delivery.baseline) return everything;

  await writer.settled();
  if (isDocumentSink(sink)) {
    if (!destination.same) return everything;
    return { toSend: await countDocuments(writer, delivery.documents?.takenIn ?? 0), leftOver: 0 };
  }
  const isNew = !destination.same && !delivery.baseline;
  const unsent = isNew ? everything.toSend : await countUnsent(writer, delivery);
  if ('replace' in sink) {
    const checks = delivery.checksum !== undefined && delivery.baseline === undefined;
    const drifted = async () =>
      checks && (await ask({ sink, context: { signal } }, () => sink.checksum?.())) !== delivery.checksum;
    return unsent || (await drifted()) ? everything : { toSend: 0, leftOver: 0 };
  }
  if (missing || !sink.compare) return { toSend: unsent, leftOver: 0 };

  await job.fields.settle(
    () => job.draft.entries('records'),
    () => {},
  );
  const reader = new LedgerReader(writer);
  const { stale, leftOver } = await countDrift({
    sink,
    writer,
    version,
    store: host.store,
    ledger: { delivery, get: (keys) => reader.get(keys) },
    context: { ...reporter.call, namespace: host.namespace, strategy: node.name, fields: draft.fields },
  });
  return { toSend: unsent + stale + leftOver, leftOver };
}

/** The changes up to the draft that the sink has not been sent. */
async function countUnsent(writer: Writer, delivery: Delivery): Promise<number> {
  let count = 0;
  for (const shelf of ['retired', 'records'] as const) {
    for await (const entries of slices((slice) =>
      writer.stored.changes(shelf, writer.version + 1, sentUpTo(delivery), slice),
    )) {
      writer.activity++;
      count += entries.filter(
        (entry) => belongs('deletes', delivery, entry) || (shelf === 'records' && !entry.deleted),
      ).length;
    }
  }
  return count;
}

/** The differences that would be left once the unsent changes had been sent. */
async function countDrift(survey: Survey): Promise<{ stale: number; leftOver: number }> {
  const { writer, version } = survey;
  const { delivery } = survey.ledger;
  const found = await differences(survey);
  const counts = { stale: 0, leftOver: found.leftOver.length };
  for (const keys of chunks(found.stale, 1000)) {
    for (const entry of await writer.stored.get('records', version, keys))
      if (entry.version <= sentUpTo(delivery) && !isBaselined(delivery, entry.version)) counts.stale++;
  }
  for (const rows of chunks(found.leftOver, 1000)) {
    for (const entry of await writer.stored.get(
      'records',
      version,
      rows.map(({ key }) => key),
    ))
      if (entry.version > sentUpTo(delivery) && belongs('deletes', delivery, entry)) counts.leftOver--;
  }
  return counts;
}
