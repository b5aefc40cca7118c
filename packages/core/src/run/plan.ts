import { stateOf } from '../dataset/state-of.ts';
import { Emitter } from '../events/emitter.ts';
import { isMassDelete } from '../strategy/mass-delete.ts';
import { openRun } from './attempt.ts';
import { forecast } from './forecast.ts';
import { guard } from './guard/guard.ts';
import type { Host, Node } from './host.ts';
import type { ActiveLease } from './lease.ts';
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
  /** Changes that the sink would get, also to mend a table that has drifted. For a new sink, that is every record. */
  toSend: number;
  /** The consent that the run would need, as `allowMassDelete`; none if it needs none. */
  massDelete: number | undefined;
  /** Up to 20 each of the records that would be created, updated and deleted. */
  changes: PlannedChange<T>[];
}

const SHOWN = 20;

/** The first two steps of a full run, on a draft that is then thrown away. Listeners hear nothing of it. */
export async function plan<T>(host: Host, node: Node, leased: ActiveLease): Promise<Plan<T>> {
  const { signal } = leased.scope;
  const heads = await withGrace(host, signal, headsOf(node));
  const head = heads.get(node.name);
  const request = { full: true, trial: true, allowMassDelete: Number.POSITIVE_INFINITY };
  const report = blankReport(node.strategy, request, stateOf(head), host.clock.now());
  const run = openRun(
    host,
    node,
    leased,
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
      const [{ toSend, leftOver }, changes] = [await forecast(run, job), await sample<T>(job)];
      const deletes = released + leftOver;
      const needsConsent =
        mass || (leftOver > 0 && isMassDelete(node.strategy, deletes, deletes + sizes.records));
      return {
        created,
        updated,
        deleted,
        rejected: sizes.problems,
        toSend,
        massDelete: needsConsent ? deletes : undefined,
        changes,
      };
    } finally {
      await writer.discardDraft();
      // The memo is read again, since the strategy may have been paused or woken meanwhile.
      if (head?.state === undefined && (await node.stored.head()).memo === undefined)
        await leased.lease.drop();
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
