import { messageOf, SyncError, toSyncError } from '../base/errors.ts';
import type { RunReport } from '../base/report.ts';
import { Snapshot } from '../dataset/snapshot.ts';
import { stateOf } from '../dataset/state.ts';
import type { Head } from '../store/store.ts';
import { Attempt } from './attempt.ts';
import { conclude } from './conclude.ts';
import type { Host, Node } from './host.ts';
import { type Hold, tryHold } from './lease.ts';
import { modeOf, type Request } from './plan.ts';

/** The heads of a strategy and of its dependencies, by name. */
export type Heads = ReadonlyMap<string, Head>;

/** How a turn ended. */
export interface Ended {
  report: RunReport;
  error?: SyncError;
  /** Why the store has no record of it. */
  unrecorded?: unknown;
}

export const BLACKOUT = new SyncError(
  'ABORTED',
  'A blackout began. The run goes on from its checkpoint afterwards.',
);

export async function headsOf(node: Node): Promise<Heads> {
  return new Map(
    await Promise.all(
      [node, ...node.dependencies].map(async ({ name, stored }) => [name, await stored.head()] as const),
    ),
  );
}

/** Whether the strategy has to wait: it is running somewhere, or one of its dependencies is. */
export function isBusy(node: Node, heads: Heads, now: number): boolean {
  const leased = ({ name }: Node) => (heads.get(name)?.leasedUntil ?? 0) > now;
  const starting = ({ active, timetable }: Node) => active > 0 && timetable.clear(now) === now;
  return leased(node) || node.dependencies.some((dependency) => leased(dependency) || starting(dependency));
}

/** The report of a run that has done nothing yet. */
export function blankReport(
  { name, strategy }: Node,
  request: Request,
  head: Head | undefined,
  now: number,
): RunReport {
  const published = stateOf(head)?.published;
  return {
    strategy: name,
    mode: modeOf(strategy, published, request, now),
    status: 'succeeded',
    startedAt: new Date(now),
    durationMs: 0,
    ...{ requests: 0, meanRequestMs: 0, slowestRequestMs: 0, sourceTotal: undefined },
    ...{ fetched: 0, created: 0, updated: 0, unchanged: 0, deleted: 0, rejected: 0, delivered: 0 },
    version: published?.changedIn ?? 0,
    warnings: [],
  };
}

/** Marks the report with why its run stopped, and gives the error that carries it. */
export function stopped(report: RunReport, thrown: unknown, signal: AbortSignal): SyncError {
  const why = signal.aborted ? signal.reason : thrown;
  const { code, message, cause, vendorCode } = signal.aborted
    ? toSyncError(why, 'ABORTED', 'The run was stopped by its signal')
    : toSyncError(why, 'STORE_FAILED', 'The run failed');
  report.status = signal.aborted && code !== 'LEASE_LOST' ? 'paused' : 'failed';
  report.error = { code, message };
  return new SyncError(code, message, { cause, vendorCode, report });
}

/**
 * Takes the lease and runs what `decide` asks for, given the heads as they are under the lease. Gives nothing if
 * the lease is taken, or if `decide` asks for nothing.
 */
export async function takeTurn(
  host: Host,
  node: Node,
  signal: AbortSignal,
  decide: (heads: Heads) => Request | undefined,
): Promise<Ended | undefined> {
  const hold = await tryHold(node.stored, host, signal);
  if (!hold) return undefined;
  host.holds.add(hold);
  let ended: Ended | undefined;
  try {
    const heads = await headsOf(node);
    const request = decide(heads);
    ended = request && (await runHeld(host, node, hold, heads, request));
  } finally {
    await hold.release();
    host.holds.delete(hold);
    host.bell.ring();
  }
  if (ended) tell(host, node, ended);
  return ended;
}

async function runHeld(host: Host, node: Node, hold: Hold, heads: Heads, request: Request): Promise<Ended> {
  const { clock } = host;
  const { scope } = hold;
  const head = heads.get(node.name) as Head;
  const startedAt = clock.now();
  const ended: Ended = { report: blankReport(node, request, head, startedAt) };
  const attempt = new Attempt(host, node, hold, head, ended.report);

  const unpublished = node.dependencies.find(({ name }) => !stateOf(heads.get(name))?.published);
  if (unpublished) {
    ended.report.status = 'skipped';
    ended.report.error = {
      code: 'NOT_PUBLISHED',
      message: `It depends on "${unpublished.name}", which has not published yet. Run that first.`,
    };
  } else {
    const blackout =
      node.timetable.clear(startedAt) > startedAt ? startedAt : node.timetable.nextBlackout(startedAt);
    if (Number.isFinite(blackout)) {
      clock.sleep(blackout - startedAt, scope.signal).then(
        () => scope.abort(BLACKOUT),
        () => {},
      );
    }
    const dependencies = node.dependencies.map(
      (dependency) => new Snapshot(dependency, heads.get(dependency.name)),
    );
    await attempt.run(request, dependencies).catch((error) => {
      ended.error = stopped(ended.report, error, scope.signal);
    });
  }

  ended.report.durationMs = clock.now() - startedAt;
  ended.report.meanRequestMs = Math.round(ended.report.meanRequestMs);
  // Still under the lease, so that the next holder finds this tick served.
  await conclude(host, node, ended.report, attempt.observed).catch((error) => {
    ended.unrecorded = error;
    ended.report.warnings.push(`The run could not be recorded: ${messageOf(error)}`);
  });
  return ended;
}

function tell({ events }: Host, { name: strategy, timetable }: Node, { report }: Ended): void {
  const { status, mode, fetched, created, updated, deleted, rejected, requests, durationMs, error } = report;
  const counts = `read ${fetched}, created ${created}, updated ${updated}, deleted ${deleted}, set aside ${rejected}, ${requests} requests`;
  events.log(
    status === 'failed' ? 'error' : 'info',
    `${strategy}: ${mode} run ${status} in ${durationMs} ms: ${error?.message ?? counts}`,
  );

  if (status === 'skipped') events.emit('skipped', { strategy, reason: 'dependency', at: report.startedAt });
  const start = report.startedAt.getTime();
  for (
    let tick = timetable.incremental(start);
    tick <= start + durationMs;
    tick = timetable.incremental(tick)
  ) {
    events.emit('skipped', { strategy, reason: 'running', at: new Date(tick) });
  }
  events.emit('finished', { strategy, report });
}
