import { SyncError } from '../../base/errors.ts';
import { LEAVING, NOTED, noteOf, ownerOf } from '../../dataset/bookkeeping.ts';
import type { Held } from '../../dataset/state.ts';
import { upstreamOf } from '../../derived/derived-source.ts';
import type { Outcome } from '../../staging/outcome.ts';
import { isMassDelete } from '../../strategy/mass-delete.ts';
import { heldAs, isRedefined, lineageOf } from '../mode.ts';
import { apply, type Job } from '../stage/job.ts';
import { releaseRetired, retire } from './retire.ts';

const KEYS_SHOWN = 10;

/** What the guard made of a draft. */
export interface GuardResult {
  /** The deletes that it counted and let through. */
  released: number;
  /** Whether they are more than may go without consent. */
  mass: boolean;
  held?: Held;
  /** Whether the sink has old values to delete, though no record may have been. */
  retired: boolean;
}

/**
 * The second step of a run: counts the keys that would leave the dataset, whatever the cause, and deletes them
 * unless they are too many. Held records stay in the draft as they were published.
 */
export async function guard(job: Job): Promise<GuardResult> {
  const { strategy, draft, request, writer } = job;
  const { published } = writer.state;
  const { sizes, mode } = draft.state;
  const { waiting, due } = await retire(job);
  const count = sizes.leaving + waiting.length;
  if (count === 0) return { released: 0, mass: false, retired: due };

  const of = draft.base.records;
  const upstream = upstreamOf(strategy.source, job.dependencies)?.published;
  const lineage = lineageOf(strategy, upstream);
  // A changed upstream counts as a new definition too: a typo in its `map` may delete nothing there, and many records
  // here.
  const redefined = isRedefined(strategy, published) || (published?.lineage ?? lineage) !== lineage;
  const serverFilter = newServerFilter(job);
  const mass =
    serverFilter !== undefined ||
    isMassDelete(strategy, count, of, sizes.leaving === sizes.records || (redefined && count >= of));
  const consented = count <= (request.allowMassDelete ?? 0);
  // Records that were held as missing have not had their second look, which only a full run takes.
  const unconfirmed = mode !== 'full' && published?.held !== undefined;
  if ((mass && !consented) || unconfirmed) {
    const keys = [...(await someLeaving(job)), ...waiting].slice(0, KEYS_SHOWN);
    const since = published?.held?.since ?? writer.clock.now();
    const definition = redefined ? heldAs(strategy, upstream) : undefined;
    return { released: 0, mass, retired: due, held: { count, of, keys, since, definition, serverFilter } };
  }

  draft.state.consented ||= consented;
  // The deletes have passed for this run alone, so no other may resume the draft that holds them.
  draft.state.checkpoint = undefined;
  await release(job);
  if (waiting.length) await releaseRetired(job);
  return { released: count, mass, retired: due || waiting.length > 0 };
}

/** The server's filter, if it has changed while the source's own options have not. */
function newServerFilter({ strategy, draft, writer }: Job): string | undefined {
  const { serverFilter: last, baseline, held } = writer.state.published ?? {};
  const { mode, serverFilter } = draft.state;
  if (mode !== 'full') return held?.serverFilter;
  const comparable = last !== undefined && baseline?.source === strategy.digests.source;
  return comparable && serverFilter !== last ? serverFilter : undefined;
}

async function someLeaving({ draft }: Job): Promise<string[]> {
  for await (const entries of draft.entries('owners', [LEAVING])) return entries.map(({ key }) => key);
  return [];
}

async function release(job: Job): Promise<void> {
  for await (const entries of job.draft.entries('owners', [LEAVING])) {
    job.context.signal.throwIfAborted();
    const outcomes = entries.map(
      ({ key, data }): Outcome => ({ kind: 'released', key, origin: ownerOf(key, data).origin }),
    );
    await job.draft.commit(await apply(job, outcomes));
  }
}

/** The error of a run whose deletes are held. */
export function massDelete(name: string, { count, of, keys, definition, serverFilter }: Held): SyncError {
  const what = definition
    ? `The new definition of "${name}", or of a strategy that it follows, would delete ${count} of its ${of} records, so nothing was published. Check "source", "map" and "key".`
    : `${count} of the ${of} records of "${name}" would be deleted, so those deletes are held. Check the tenant, the permissions, the filter and "map".`;
  const hidden = serverFilter === undefined ? '' : ` The API's own filter has changed to ${serverFilter}.`;
  return new SyncError(
    'MASS_DELETE',
    `${what}${hidden} Among them: ${keys.slice(0, 3).join(', ')}. If they really are to go, run it once with { allowMassDelete: ${count} }.`,
  );
}

/** Refuses a first run in which every record was set aside. */
export async function refuseAllRejected({ draft, writer, strategy }: Job): Promise<void> {
  const { sizes } = draft.state;
  const first = !writer.state.published?.baseline?.fetched && draft.base.records === 0;
  if (!first || sizes.problems === 0 || sizes.records > 0) return;
  for await (const [entry] of draft.entries('origins', [NOTED.refused])) {
    const { key, reason } = noteOf(entry?.data).problem ?? {};
    throw new SyncError(
      'ALL_REJECTED',
      `The first run of "${strategy.name}" refused every record that it tried to stage (${sizes.problems}), so nothing was published. ` +
        `Correct "map", "schema" or "key". Record ${key}: ${reason}`,
    );
  }
}
