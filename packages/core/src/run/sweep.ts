import { chunks } from '../base/chunks.ts';
import { SyncError, toSyncError } from '../base/errors.ts';
import { ownerOf } from '../dataset/bookkeeping.ts';
import { decodeKey, encodeKey } from '../idempotency/key.ts';
import { isId } from '../idempotency/origin.ts';
import { newBatch } from '../staging/draft.ts';
import { type Job, stage } from './job.ts';

const isMass = (gone: number, of: number) => gone > 10 && gone > of / 5;

function massDelete({ strategy, draft }: Job, gone: number): SyncError {
  return new SyncError(
    'MASS_DELETE',
    `The source lacks ${gone} of the ${draft.base.records} records of "${strategy.name}", so nothing was published. ` +
      'Check the tenant, the permissions and the filter. If they really are gone, run it once with ' +
      "{ mode: 'full', allowMassDelete: true }.",
  );
}

/** After a complete full read: removes the records that it lacked, once a second look agrees. */
export async function sweep(job: Job): Promise<void> {
  const { draft, strategy } = job;
  const { tally } = draft.state;
  if (tally.metRecords === draft.base.records && tally.metOrigins === draft.base.origins) return;

  const { holding, others } = await findMissing(job);
  const deleting = strategy.onMissing === 'delete';
  // A source that is plainly far short is not worth a request for each record.
  const farShort =
    tally.fetched === 0 ||
    isMass(Math.min(holding.size, draft.base.records - tally.fetched), draft.base.records);
  if (deleting && holding.size && farShort && !job.request.allowMassDelete)
    throw massDelete(job, holding.size);

  const missing = new Set([...holding, ...others]);
  if (deleting) for (const origin of await secondLook(job, [...missing].filter(isId))) missing.delete(origin);
  for (const origins of chunks([...missing], 500)) {
    job.context.signal.throwIfAborted();
    const batch = await stage(
      job,
      origins.map((origin) => ({ kind: 'gone', origin })),
    );
    if (deleting) tally.swept += origins.filter((origin) => holding.has(origin)).length;
    await draft.commit(batch);
    await job.context.clock.sleep(0);
  }
}

/** Refuses a draft that takes too much away. Keys that other source records have taken over do not count. */
export function refuseMassDelete(job: Job): void {
  const { tally, sizes } = job.draft.state;
  const gone = Math.min(tally.swept, tally.deleted);
  const tooMany = isMass(gone, job.draft.base.records) || (gone > 0 && sizes.records === 0);
  if (tooMany && !job.request.allowMassDelete) throw massDelete(job, gone);
}

/** The origins that the read did not meet: those that hold a record, and those that only have a note. */
async function findMissing({ draft, identify: { seen }, strategy, context }: Job) {
  const holding = new Set<string>();
  const others = new Set<string>();
  for await (const entries of draft.entries('records')) {
    context.signal.throwIfAborted();
    const batch = newBatch();
    await draft.load(
      batch,
      'owners',
      entries.map(({ key }) => key),
    );
    for (const { key } of entries) {
      const { origin, gone } = ownerOf(key, batch.owners.get(key)?.data);
      if (!seen.has(origin) && !(gone && strategy.onMissing === 'keep')) holding.add(origin);
    }
  }
  for await (const entries of draft.entries('origins')) {
    context.signal.throwIfAborted();
    for (const { key: origin } of entries) if (!seen.has(origin) && !holding.has(origin)) others.add(origin);
  }
  return { holding, others };
}

async function secondLook({ source, context }: Job, origins: string[]): Promise<string[]> {
  if (!source.recheck || !origins.length) return [];
  try {
    return (await source.recheck(origins.map(decodeKey), context)).map(encodeKey);
  } catch (error) {
    context.signal.throwIfAborted();
    throw toSyncError(
      error,
      'SOURCE_FAILED',
      `The second look at records missing from "${source.id}" failed`,
    );
  }
}
