import { type DerivedPage, isDerived } from '../../derived/derived-source.ts';
import { encodeKey } from '../../idempotency/key.ts';
import type { Page, ReadContext } from '../../source/source.ts';
import { type Batch, newBatch } from '../../staging/draft.ts';
import type { Reading } from '../../staging/mapper.ts';
import type { Outcome } from '../../staging/outcome.ts';
import { canFollow, isRedefined } from '../mode.ts';
import { batches, batchSizeAfter, FIRST_BATCH } from './batches.ts';
import { complete } from './details.ts';
import { apply, type Job } from './job.ts';

// Without a limit on restarts, a list that takes several attempts, and whose total is always too high, would never be
// finished.
const MOST_RESTARTS = 3;

/** Reads the source into the draft. */
export async function read(job: Job): Promise<void> {
  const { strategy, source, draft, resumed } = job;
  const { published } = job.writer.state;
  const { mode, checkpoint } = draft.state;
  const followable = published?.cursor !== undefined && canFollow(job.dependencies, published.consumed);
  const since =
    followable && published.baseline?.source === strategy.digests.source ? published.cursor : undefined;
  const trustList = mode === 'full' && since !== undefined && !!source.complete;

  for await (const origins of draft.journal()) job.identify.restore(origins);

  // A full run moves the cursor too, so it first takes in what only a read from the old cursor can show: details
  // that changed under an unchanged list row, and deletes that an upstream had consent for.
  if (mode === 'full' && since !== undefined && !resumed && (trustList || isDerived(strategy.source))) {
    await pass(job, { cursor: since });
  }
  const lookAgain = mode === 'full' && source.archives && !isRedefined(strategy, published);
  const cursor = mode === 'incremental' || lookAgain ? published?.cursor : undefined;
  const asked = { cursor, lookAgain, range: job.request.range };
  await pass(job, { ...asked, checkpoint: checkpoint?.value }, { main: true, trustList });
  // The pages read by earlier attempts have aged. If they gave no cursor, as when they were empty, an older one does.
  if (resumed && source.incremental && mode !== 'backfill') {
    await pass(job, { cursor: draft.state.cursor ?? since, startedAt: job.context.clock.now() });
  }
  // A source that resumes cannot count its rows, as it no longer knows the earlier ids. The run does know them.
  const { tally, sourceTotal = 0, restarts = 0 } = draft.state;
  if (resumed && tally.fetched < sourceTotal && restarts < MOST_RESTARTS) {
    draft.state.restarts = restarts + 1;
    await pass(job, asked, { main: true, trustList });
  }
}

/** One read of the source. Only the main one gives the checkpoint, the cursor and the total. */
async function pass(
  job: Job,
  asked: Partial<ReadContext>,
  { main = false, trustList = false } = {},
): Promise<void> {
  job.identify.moved();
  let enough = FIRST_BATCH;
  for await (const pages of batches(job.source, { ...job.context, ...asked }, () => enough)) {
    // Emptied, or the loop would keep these records alive while it waits for the next.
    enough = batchSizeAfter(await take(job, pages.splice(0), main, trustList));
    job.onProgress();
    await job.context.clock.sleep(0);
  }
}

/** Stages pages, and commits them with their checkpoint. */
async function take(job: Job, pages: Page<unknown>[], main: boolean, trustList: boolean): Promise<Outcome[]> {
  const { draft, context } = job;
  const { state } = draft;
  const batch = newBatch();
  const outcomes: Outcome[] = [];
  for (const group of byRemovals(pages)) {
    for (const outcome of await outcomesOf(job, group, batch, trustList)) outcomes.push(outcome);
  }
  await apply(job, outcomes, batch);
  await draft.write(pages.flatMap((page: DerivedPage<unknown>) => page.notes ?? []));
  for (const { checkpoint, cursor, total, totalIsPartial, moved, serverFilter } of main ? pages : []) {
    if (checkpoint !== undefined) state.checkpoint = { at: context.clock.now(), value: checkpoint };
    state.cursor = cursor ?? state.cursor;
    if (!totalIsPartial) state.sourceTotal = total ?? state.sourceTotal;
    state.serverFilter = serverFilter ?? state.serverFilter;
    if (moved) state.tally.moves++;
  }
  if (!main && outcomes.length) state.tally.moves++;
  await draft.commit(
    batch,
    outcomes.filter(({ first }) => first).map(({ origin }) => origin),
  );
  return outcomes;
}

/** Splits pages after each one that removes records, so that a removal and a return stay in order. */
function byRemovals(pages: readonly Page<unknown>[]): Page<unknown>[][] {
  const groups: Page<unknown>[][] = [[]];
  for (const page of pages) {
    groups.at(-1)?.push(page);
    if (page.removed?.length) groups.push([]);
  }
  return groups;
}

async function outcomesOf(
  job: Job,
  pages: Page<unknown>[],
  batch: Batch,
  trustList: boolean,
): Promise<Outcome[]> {
  const { strategy, draft, writer } = job;
  const incremental = draft.state.mode !== 'full' && !isRedefined(strategy, writer.state.published);
  const exemptIn = ({ cause }: Page<unknown>) => (incremental && !cause ? 'incremental' : undefined);
  const readings: Reading[] = [];
  for (const page of pages) {
    const { records, ids, moved } = page;
    const exempt = exemptIn(page);
    if (moved) job.identify.moved();
    records.forEach((record, i) => {
      const { origin, first, problem } = job.identify.next(record, ids?.[i]);
      readings.push({ origin, first, problem, record, exempt });
    });
  }
  const { completed, same } = await complete(job, readings, batch, trustList);
  const last = pages.at(-1) ?? { records: [] };
  const exempt = last.cause === 'consented' ? last.cause : exemptIn(last);
  const removed = (last.removed ?? []).map(
    (id): Outcome => ({ kind: 'gone', origin: encodeKey(id), exempt }),
  );
  return same.concat(await job.mapper.map(completed), removed);
}
