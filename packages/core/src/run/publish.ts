import { SyncError } from '../base/errors.ts';
import { NOTED, noteOf } from '../dataset/bookkeeping.ts';
import type { Published } from '../dataset/state.ts';
import { indexTerms } from '../dataset/terms.ts';
import type { Write } from '../store/store.ts';
import type { Job } from './job.ts';
import { exposeAhead } from './upkeep.ts';

/** Makes the draft the published version, together with its cursor, in one commit. */
export async function publish(job: Job): Promise<void> {
  const { writer, draft, strategy, dependencies } = job;
  const before = writer.state.published;
  await job.fields.settle(() => draft.entries('records'), job.context.warn);
  const { mode, tally, sizes, fields, lookedUp, startedAt, sourceTotal, cursor, written } = draft.state;
  await refuseAllRejected(job);
  if (before)
    await buildIndexes(
      job,
      strategy.indexes.filter((field) => !before.indexes.includes(field)),
    );
  for (const dependency of dependencies) if (lookedUp.includes(dependency.uid)) await dependency.verify();
  job.context.signal.throwIfAborted();
  const exposed = before ? writer.state.exposed : await exposeAhead(writer, fields);

  const now = writer.clock.now();
  const changed = !before || tally.created + tally.updated + tally.deleted > 0;
  const published: Published = {
    ...before,
    at: now,
    changedIn: changed ? writer.version + 1 : before.changedIn,
    changedAt: changed ? now : before.changedAt,
    sizes,
    fields,
    typing: draft.state.typing,
    indexes: strategy.indexes,
    lookedUp,
    consumed: Object.fromEntries(
      dependencies
        // A backfill cannot stand in for the full run that a new dependency calls for.
        .filter(({ uid }) => mode !== 'backfill' || before?.consumed[uid] === draft.state.consumed[uid])
        .map(({ uid, version }) => [uid, version]),
    ),
  };
  if (mode === 'incremental') published.cursor = cursor ?? before?.cursor;
  if (mode === 'full') {
    // An empty source may be the wrong tenant or a missing permission, so the next run reads everything again.
    published.cursor = tally.fetched > 0 ? cursor : undefined;
    published.baseline = { ...strategy.digests, fetched: tally.fetched, sourceTotal };
    published.lastFull = { startedAt, endedAt: now };
  }
  await writer.save({ published, exposed, draft: undefined }, draft.dropJournal(), changed || written);
}

async function refuseAllRejected({ draft, writer, strategy }: Job): Promise<void> {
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

/** Gives every record the terms of indexes that were added since it was staged. */
async function buildIndexes({ draft, writer, context }: Job, fields: string[]): Promise<void> {
  if (!fields.length) return;
  for await (const entries of draft.entries('records')) {
    context.signal.throwIfAborted();
    await writer.send(
      entries.map(
        ({ key, data }): Write => ({
          op: 'tag',
          shelf: 'records',
          key,
          terms: indexTerms(JSON.parse(data), fields),
        }),
      ),
    );
  }
}
