import { driftBetween } from '../dataset/fields.ts';
import type { DraftState, Published } from '../dataset/state.ts';
import { indexTerms } from '../dataset/terms.ts';
import { recognise } from '../delivery/attach.ts';
import { afterLateDeletes, attached, baselined } from '../delivery/position.ts';
import { isDerived, upstreamOf } from '../derived/derived-source.ts';
import { isDocumentSink } from '../documents/document-sink.ts';
import type { Write } from '../store/store.ts';
import type { GuardResult } from './guard/guard.ts';
import { announce, type Run } from './host.ts';
import { lineageOf } from './mode.ts';
import type { Job } from './stage/job.ts';
import { prepareView } from './view.ts';

/** The third step of a run: makes the draft the published version, together with its cursor, in one commit. */
export async function publish(run: Run, job: Job, verdict: GuardResult): Promise<void> {
  const { writer, draft, strategy, dependencies } = job;
  const before = writer.state.published;
  await job.fields.settle(() => draft.entries('records'), job.context.warn);
  const { lookedUp, fields, written } = draft.state;
  if (before)
    await buildIndexes(
      job,
      strategy.indexes.filter((field) => !before.indexes.includes(field)),
    );
  for (const dependency of dependencies) if (lookedUp.includes(dependency.uid)) await dependency.verify();
  job.context.signal.throwIfAborted();
  const exposed = await prepareView(writer, strategy, fields);

  const published = publishedBy(job, verdict);
  let { delivery } = writer.state;
  if (
    delivery &&
    strategy.sink &&
    before?.successorsIn !== undefined &&
    releasesHeld(draft.state, verdict, published)
  )
    delivery = { ...delivery, ...afterLateDeletes(strategy.sink, delivery, before.successorsIn) };
  // The baseline goes into the same commit as the records. Otherwise a crash in between would leave them to be sent.
  if (run.request.baseline && strategy.sink) {
    const destination = await recognise(strategy.sink, writer, job.context.signal);
    delivery = attached(strategy.sink, delivery, destination, published.changedIn);
    delivery = baselined(delivery, published.changedIn, published.at);
  }
  const newVersion = written || published.changedIn !== before?.changedIn;
  if (run.request.baseline && delivery && isDocumentSink(strategy.sink)) {
    const baselineIn = writer.version + Number(newVersion);
    delivery = { ...delivery, documents: { takenIn: 0, ...delivery.documents, baselineIn } };
  }
  await writer.save({ published, delivery, exposed, draft: undefined }, draft.dropJournal(), newVersion);
  tellOf(run, draft.state, before, published);
}

/** Whether this draft's deletes may include ones that an earlier run held back. */
const releasesHeld = (
  { tally, consented }: DraftState,
  { released }: GuardResult,
  { holding }: Published,
): boolean => tally.deleted > 0 && (!holding || released > 0 || !!consented);

function publishedBy(
  { writer, draft, strategy, dependencies }: Job,
  { held, retired }: GuardResult,
): Published {
  const before = writer.state.published;
  const { mode, tally, sizes, fields, lookedUp, startedAt, sourceTotal, cursor, bulk, consented } =
    draft.state;
  const now = writer.clock.now();
  const version = writer.version + 1;
  const changed = !before || retired || tally.created + tally.updated + tally.deleted > 0;
  const published: Published = {
    ...before,
    at: now,
    changedIn: changed ? version : before.changedIn,
    changedAt: changed ? now : before.changedAt,
    bulkIn: changed && (bulk || mode === 'full') ? version : before?.bulkIn,
    consentedIn: changed && consented ? version : before?.consentedIn,
    deletedIn: tally.deleted || retired ? version : before?.deletedIn,
    held,
    sizes,
    fields,
    typing: draft.state.typing,
    indexes: strategy.indexes,
    lookedUp,
    consumed: Object.fromEntries(
      dependencies
        // A new dependency needs a full run, so a backfill must not mark it as taken in.
        .filter(({ uid }) => mode !== 'backfill' || before?.consumed[uid] === draft.state.consumed[uid])
        .map(({ uid, version }) => [uid, version]),
    ),
  };
  // A retry reads nothing, so the strategy stays behind what its dependencies have published since.
  if (mode === 'retry' && before) published.consumed = before.consumed;
  const upstream = upstreamOf(strategy.source, dependencies);
  const above = upstream?.published;
  published.lineage = lineageOf(strategy, above);
  if (mode === 'incremental' || mode === 'full') published.readAt = above ? above.readAt : startedAt;
  published.holding = held ? true : above?.holding;
  const successorsIn = before?.successorsIn ?? (tally.created ? version : undefined);
  published.successorsIn = published.holding && successorsIn;
  published.gapAbove = above?.sizes.problems ? upstream?.name : above?.gapAbove;
  if (mode === 'incremental') published.cursor = cursor ?? before?.cursor;
  if (mode === 'full') {
    // An empty source may be the wrong tenant or a missing permission, so the next run reads everything again.
    const hasRecords = tally.fetched > 0 || (strategy.source.archives && sizes.records > 0);
    published.cursor = hasRecords ? cursor : undefined;
    published.baseline = { ...strategy.digests, fetched: tally.fetched, sourceTotal };
    published.lastFull = { startedAt, endedAt: now };
    if (!held) published.serverFilter = draft.state.serverFilter;
  }
  return published;
}

/** Tells the report, the alerts and the listeners what was published. */
function tellOf(
  { host, node, writer, reporter }: Run,
  draft: DraftState,
  before: Published | undefined,
  published: Published,
): void {
  const { tally, sizes, absent, sourceTotal } = draft;
  const { fetched, created, updated, unchanged, deleted } = tally;
  const version = published.changedIn;
  Object.assign(reporter.report, {
    fetched,
    created,
    updated,
    unchanged,
    deleted,
    sourceTotal,
    version,
    rejected: sizes.problems,
  });

  const drift = before?.sizes.records ? driftBetween(before.fields, published.fields) : undefined;
  reporter.observed = {
    count: sizes.records,
    newlyRejected: tally.newProblems,
    moves: tally.moves,
    drift,
    absent,
    derived: isDerived(node.strategy.source),
  };
  if (drift) host.events.emit('drift', { strategy: node.name, ...drift });
  if (version !== before?.changedIn) announce(host, node, writer.state.uid, published);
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
