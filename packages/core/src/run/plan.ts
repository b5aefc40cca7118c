import { stateOf } from '../dataset/state.ts';
import { recognise } from '../delivery/attach.ts';
import { ask } from '../delivery/context.ts';
import { countDocuments } from '../delivery/documents/count.ts';
import { sentUpTo } from '../delivery/position.ts';
import { belongs } from '../delivery/send-changes.ts';
import { isDocumentSink } from '../documents/document-sink.ts';
import { Emitter } from '../events/emitter.ts';
import { slices } from '../store/slices.ts';
import { openRun } from './attempt.ts';
import { guard } from './guard/guard.ts';
import type { Host, Node, Run } from './host.ts';
import type { Hold } from './lease.ts';
import { blankReport, Reporter, stopped } from './reporter.ts';
import type { Job } from './stage/job.ts';
import { stage } from './stage/stage.ts';
import { headsOf, withGrace } from './turn.ts';

/** How one record would change. */
export interface PlannedChange<T> {
  op: 'upsert' | 'delete';
  key: string;
  /** None if it would be created. */
  before: T | undefined;
  /** None if it would be deleted. */
  after: T | undefined;
}

/** What a full run would do. */
export interface Plan<T> {
  created: number;
  updated: number;
  deleted: number;
  /** Records that would stand set aside before anything is sent. */
  rejected: number;
  /** Changes that the sink would get. For a new sink, that is every record. */
  toSend: number;
  /** The consent that the run would need, as `allowMassDelete`; none if it needs none. */
  massDelete: number | undefined;
  /** Up to 20 each of the records that would be created, updated and deleted. */
  changes: PlannedChange<T>[];
}

const SHOWN = 20;

/** The first two steps of a full run, on a draft that is then thrown away. Listeners hear nothing of it. */
export async function plan<T>(host: Host, node: Node, hold: Hold): Promise<Plan<T>> {
  const { signal } = hold.scope;
  const heads = await withGrace(host, signal, headsOf(node));
  const head = heads.get(node.name);
  const request = { full: true, trial: true, allowMassDelete: Number.POSITIVE_INFINITY };
  const report = blankReport(node.strategy, request, stateOf(head), host.clock.now());
  const run = openRun(
    host,
    node,
    hold,
    heads,
    request,
    new Reporter(new Emitter(host.namespace, undefined), report, signal),
  );
  const { writer } = run;

  const work = async (): Promise<Plan<T>> => {
    try {
      // What an unfinished run has read may be old.
      await writer.discardDraft();
      const job = await stage(run);
      const { released, mass } = await guard(job);
      const { tally, sizes } = job.draft.state;
      const { created, updated, deleted } = tally;
      const [toSend, changes] = [await countToSend(run, job), await sample<T>(job)];
      return {
        created,
        updated,
        deleted,
        rejected: sizes.problems,
        toSend,
        massDelete: mass ? released : undefined,
        changes,
      };
    } finally {
      await writer.discardDraft();
      // The memo is read again, since the strategy may have been paused or woken meanwhile.
      if (head?.state === undefined && (await node.stored.head()).memo === undefined) await hold.lease.drop();
    }
  };
  return withGrace(host, signal, work()).catch((error) => {
    throw stopped(report, error, signal);
  });
}

async function sample<T>({ draft }: Job): Promise<PlannedChange<T>[]> {
  const { created, updated, deleted } = draft.state.tally;
  const room = {
    created: Math.min(created, SHOWN),
    updated: Math.min(updated, SHOWN),
    deleted: Math.min(deleted, SHOWN),
  };
  const shown: PlannedChange<T>[] = [];
  for await (const changes of draft.changes()) {
    for (const { before, after } of changes) {
      const was = before && !before.deleted ? before.data : undefined;
      if (room[after.deleted ? 'deleted' : was === undefined ? 'created' : 'updated']-- <= 0) continue;
      const [op, now] = after.deleted
        ? (['delete', undefined] as const)
        : (['upsert', JSON.parse(after.data)] as const);
      shown.push({ op, key: after.key, before: was && JSON.parse(was), after: now });
    }
    if (Object.values(room).every((left) => left <= 0)) break;
  }
  return shown;
}

async function countToSend({ node, writer, reporter }: Run, { draft }: Job): Promise<number> {
  const { sink } = node.strategy;
  if (!sink) return 0;
  const { delivery } = writer.state;
  const { signal } = reporter.call;
  const { records } = draft.state.sizes;
  if (!delivery || !(await recognise(sink, delivery, signal)).same) return records;
  if (!delivery.baseline && (await ask({ sink, context: { signal } }, () => sink.exists?.())) === false)
    return records;

  await writer.settled();
  if (isDocumentSink(sink)) return countDocuments(writer, delivery.documents?.takenIn ?? 0);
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
  return 'replace' in sink && count > 0 ? records : count;
}
