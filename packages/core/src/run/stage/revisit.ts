import { chunks } from '../../base/chunks.ts';
import { NOTED, type Note, noteOf } from '../../dataset/bookkeeping.ts';
import { thaw } from '../../dataset/serialize.ts';
import type { Snapshot } from '../../dataset/snapshot.ts';
import { indexTerms, usesKey, usesValue } from '../../dataset/terms.ts';
import { idIn } from '../../idempotency/origin.ts';
import { SeenSet } from '../../idempotency/seen.ts';
import type { Outcome } from '../../staging/outcome.ts';
import { canFollow } from '../mode.ts';
import { apply, type Job } from './job.ts';

type Noted = { origin: string; note: Note };

/**
 * Brings up to date, with no request, the records that the read did not give: those that looked up something
 * that has changed, and those that were set aside.
 */
export async function revisit(job: Job): Promise<void> {
  const { state } = job.draft;
  const { published } = job.writer.state;
  const { seen } = job.identify;
  if (state.sizes.origins === 0) return;

  if (state.mode !== 'full' && !job.source.uniqueIds) {
    // An id that came twice before and only once now is one record again.
    await visit(job, [NOTED.twin], new SeenSet(), (noted) =>
      noted
        .filter(({ origin }) => seen.has(idIn(origin)) && !seen.has(origin))
        .map(({ origin }) => ({ kind: 'gone', origin, exempt: 'incremental' })),
    );
  }

  const upToDate = (origin: string) => !job.resumed && seen.has(origin);
  const remapped = new SeenSet();
  const remap = async (noted: Noted[]) => {
    const due = noted.filter(
      ({ origin, note: { problem } }) => !(problem?.unread || problem?.dismissed || upToDate(origin)),
    );
    const tooLarge = due.filter(({ note }) => note.raw === undefined && (note.uses || note.problem));
    const reread = await job.source.reread?.(tooLarge.map(({ origin }) => origin));
    return job.mapper.map(
      due.flatMap(({ origin, note: { raw, listed, completedOn } }) => {
        const record = raw === undefined ? reread?.get(origin) : thaw(raw);
        const detail = listed ? { listed, completedOn } : undefined;
        return record === undefined ? [] : { origin, first: false, record, detail };
      }),
    );
  };
  // A full run applies today's code to every record, also to those that the source no longer gives.
  if (state.mode === 'full' && job.source.archives) await visit(job, undefined, remapped, remap);
  for (const dependency of job.dependencies) {
    if (!state.lookedUp.includes(dependency.uid)) continue;
    // The dependency's history has been pruned, so what changed in it is unknown, and every record is mapped again.
    if (published && !canFollow([dependency], published.consumed))
      await visit(job, undefined, remapped, remap);
    for await (const terms of changedTerms(dependency, state.consumed[dependency.uid] ?? 0)) {
      await visit(job, terms, remapped, remap);
    }
  }
  if (state.sizes.problems === 0) return;
  await visit(job, [NOTED.refused], remapped, remap);
  // Records that lost a key to a duplicate try for it last, when all that are giving up their keys have done so.
  await visit(job, [NOTED.standby], new SeenSet(), (noted) => noted.flatMap((each) => claimAgain(job, each)));
}

/** Stages what `decide` makes of all notes, or of those with any of the terms, taking each origin once. */
async function visit(
  job: Job,
  terms: readonly string[] | undefined,
  visited: SeenSet,
  decide: (noted: Noted[]) => Outcome[] | Promise<Outcome[]>,
): Promise<void> {
  for await (const entries of job.draft.entries('origins', terms)) {
    job.context.signal.throwIfAborted();
    const unvisited = entries.filter(({ key }) => visited.mark(key, 1) === 0);
    const outcomes = await decide(unvisited.map(({ key, data }) => ({ origin: key, note: noteOf(data) })));
    if (outcomes.length) await job.draft.commit(await apply(job, outcomes));
  }
}

/** The terms of every look-up whose answer may have changed after `since`. */
async function* changedTerms(dependency: Snapshot, since: number): AsyncGenerator<string[]> {
  const { uid, indexes, version } = dependency;
  if (since >= version) return;
  for await (const entries of dependency.changes(since)) {
    const terms = entries.flatMap(({ key, data }) => [
      usesKey(uid, key),
      ...indexTerms(JSON.parse(data), indexes).map((term) => usesValue(uid, term)),
    ]);
    yield* chunks([...new Set(terms)], 500);
  }
}

function claimAgain({ strategy }: Job, { origin, note }: Noted): Outcome[] {
  const { problem, standby: data, key: _key, ...trail } = note;
  if (!problem || data === undefined) return [];
  const terms = indexTerms(JSON.parse(data), strategy.indexes);
  return [{ kind: 'mapped', origin, key: problem.key, data, terms, trail }];
}
