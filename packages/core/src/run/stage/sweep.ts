import { chunks } from '../../base/chunks.ts';
import { toSyncError } from '../../base/errors.ts';
import { noteOf, ownerOf } from '../../dataset/bookkeeping.ts';
import { thaw } from '../../dataset/serialize.ts';
import { decodeKey, encodeKey } from '../../idempotency/key.ts';
import { isId } from '../../idempotency/origin.ts';
import { newBatch } from '../../staging/draft.ts';
import type { Outcome } from '../../staging/outcome.ts';
import { isMassDelete } from '../../strategy/mass-delete.ts';
import { apply, type Job } from './job.ts';

/** After a complete full read: marks the records that it lacked as leaving, unless a second look finds them. */
export async function sweep(job: Job): Promise<void> {
  const { draft, strategy, request } = job;
  const { tally } = draft.state;
  const { records, origins } = draft.base;
  const sameScope = job.writer.state.published?.baseline?.source === strategy.digests.source;
  if (job.source.archives && sameScope) return;
  if (tally.metRecords === records && tally.metOrigins === origins) return;

  const { holding, others } = await findMissing(job);
  const missing = [...holding, ...others];
  // If the guard is sure to hold the deletes, a request for each record can wait for the run that has consent.
  const fewest = Math.min(holding.size, records - tally.fetched);
  const sureToBeHeld = isMassDelete(strategy, fewest, records) && fewest > (request.allowMassDelete ?? 0);
  const found = new Set(
    strategy.onMissing === 'keep' || sureToBeHeld ? [] : await secondLook(job, missing.filter(isId)),
  );
  for (const some of chunks(missing, 500)) {
    job.context.signal.throwIfAborted();
    const batch = newBatch();
    await draft.load(batch, 'origins', some);
    // What it looked up may have changed while it was missing.
    const returned = some.flatMap((origin) => {
      const lastRaw = found.has(origin) ? noteOf(batch.origins.get(origin)?.data).lastRaw : undefined;
      return lastRaw === undefined ? [] : { origin, first: false, record: thaw(lastRaw) };
    });
    const outcomes = some.map((origin): Outcome => ({ kind: found.has(origin) ? 'same' : 'gone', origin }));
    if (returned.length) outcomes.push(...(await job.mapper.map(returned)));
    await draft.commit(await apply(job, outcomes, batch));
    await job.context.clock.sleep(0);
  }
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
