import { SyncError } from '../base/errors.ts';
import type { Held, Published } from '../dataset/state.ts';
import { refuseBlindBaseline } from './baseline.ts';
import { deliverPublished } from './deliver.ts';
import { guard, massDelete, refuseAllRejected } from './guard/guard.ts';
import type { Run } from './host.ts';
import { isRedefined } from './mode.ts';
import { publish } from './publish.ts';
import { stage } from './stage/stage.ts';
import { upkeep } from './upkeep.ts';

/** One run, under the lease: stage, guard, publish, deliver. */
export async function takeSteps(run: Run): Promise<void> {
  const { node, writer } = run;
  const before = writer.state.published;
  // A backfill sees too few records for the guard to tell whether a new definition is still a mistake.
  if (run.request.range && before?.held?.definition && isRedefined(node.strategy, before))
    throw massDelete(node.name, before.held);
  if (run.request.baseline) refuseBlindBaseline(run);
  const { job, verdict } = await tidyingUp(run, async () => {
    const job = await stage(run);
    await refuseAllRejected(job);
    const verdict = await guard(job);
    if (verdict.held?.definition) await withhold(run, verdict.held, job.draft.state.startedAt);
    await publish(run, job, verdict);
    return { job, verdict };
  });
  await upkeep(run);
  await deliverPublished(run, verdict, !before);

  // Deletes that were already held fail this run only if it is a full one, which checked them again, or if it added
  // more.
  const full = job.draft.state.mode === 'full';
  if (verdict.held && verdict.mass && (full || verdict.held.count > (before?.held?.count ?? 0)))
    throw massDelete(node.name, verdict.held);
}

/** A new definition that would delete too much is most likely a mistake, so none of its work is published. */
async function withhold({ node, writer }: Run, held: Held, startedAt: number): Promise<never> {
  const lastFull = { startedAt, endedAt: writer.clock.now() };
  await writer.discardDraft({ published: { ...(writer.state.published as Published), held, lastFull } });
  throw massDelete(node.name, held);
}

/**
 * Most failures leave the draft to be resumed. This discards it after those that mean that its records cannot be
 * trusted or used.
 */
async function tidyingUp<T>({ writer, reporter }: Run, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const code = error instanceof SyncError ? error.code : undefined;
    const tidy = async () => {
      await writer.settled();
      if (code === 'INCOMPLETE_READ' || code === 'PAGING_STUCK' || code === 'HISTORY_PRUNED')
        await writer.discardDraft();
      if (code !== 'ALL_REJECTED') return;
      reporter.report.rejected = writer.state.draft?.sizes.problems ?? 0;
      await writer.save({ draft: undefined, allRefused: reporter.report.rejected });
    };
    // The first failure is the one to report. A draft that could not be tidied is tidied by the next run.
    await tidy().catch(() => {});
    throw error;
  }
}
