import { findingsOf } from '../alerts/findings.ts';
import { type Notice, trackIncidents } from '../alerts/incidents.ts';
import type { RunReport } from '../base/report.ts';
import { heldDeletes } from '../dataset/held.ts';
import { type Memo, updateMemo } from '../dataset/memo.ts';
import type { State } from '../dataset/state.ts';
import { stateOf } from '../dataset/state-of.ts';
import { renewClaim } from './deployment.ts';
import type { Host, Node } from './host.ts';
import type { Reporter } from './reporter.ts';

/** How many run records a strategy keeps. */
export const RUNS_KEPT = 1000;

/** Tells listeners and the logger of incidents that began or ended. */
export function raise({ events }: Host, node: Node | undefined, notices: readonly Notice[]): void {
  const { name: strategy = '', label } = node?.strategy ?? {};
  for (const notice of notices) {
    events.emit('alert', { strategy, label, ...notice });
    events.log(
      notice.status === 'firing' ? 'warn' : 'info',
      `${strategy} ${notice.kind} ${notice.status}: ${notice.message}`,
    );
  }
}

const readsToDate = ({ mode }: RunReport) => mode === 'full' || mode === 'incremental';

function count(memo: Memo, report: RunReport, published: boolean, now: number): void {
  const { status, mode, error, fetched } = report;
  const readToDate = readsToDate(report);
  if (readToDate) memo.servedAt = now;
  // While only deletes are held, the rest is current, and the hold has an alert of its own.
  const onlyHeld = published && error?.code === 'MASS_DELETE';
  if (status === 'failed' && error) {
    const count = onlyHeld ? 1 : (memo.failure?.count ?? 0) + 1;
    memo.failure = {
      ...error,
      at: now,
      count,
      onlyRetry: mode === 'retry' && (memo.failure?.onlyRetry ?? !memo.failure),
    };
  }
  if (status === 'succeeded' && (readToDate || (mode === 'retry' && memo.failure?.onlyRetry)))
    memo.failure = undefined;
  if (!readToDate || !(status === 'succeeded' || onlyHeld)) return;
  memo.succeededAt = now;
  memo.emptyRuns = fetched === 0 ? (memo.emptyRuns ?? 0) + 1 : 0;
}

/** Stores how a run ended, and raises the alerts that follow from it. `before` is the memo that it began with. */
export async function conclude(
  host: Host,
  node: Node,
  { report, observed }: Reporter,
  before: Memo,
  state: State | undefined,
): Promise<void> {
  const now = host.clock.now();
  // Neither counts as the scheduled run: a paused one is resumed, and one that lost the lease was taken over.
  const unfinished = report.status === 'paused' || report.error?.code === 'LEASE_LOST';
  const notices = await updateMemo(node.stored, (memo, head) => {
    if (!unfinished) count(memo, report, !!observed, now);
    if (!unfinished && readsToDate(report) && memo.wake?.id === before.wake?.id) memo.wake = undefined;
    if (observed) renewClaim(host, node, memo, state);
    const held = heldDeletes(stateOf(head), !!node.strategy.sink)?.deletes;
    return trackIncidents(memo, findingsOf(report, observed, { memo, held }, node.strategy.alerts), now);
  });
  raise(host, node, notices);
  await node.stored.addRun(JSON.stringify(report), RUNS_KEPT);
}

/** Tells listeners and the logger how a run ended, and which ticks it ran over. */
export function tell({ events }: Host, { name: strategy, timetable }: Node, report: RunReport): void {
  const { status, mode, fetched, created, updated, deleted, rejected, requests, durationMs, error } = report;
  const counts = `read ${fetched}, created ${created}, updated ${updated}, deleted ${deleted}, set aside ${rejected}, ${requests} requests`;
  events.log(
    status === 'failed' ? 'error' : 'info',
    `${strategy}: ${mode} run ${status} in ${durationMs} ms: ${error?.message ?? counts}`,
  );

  if (error?.code === 'NOT_PUBLISHED' && status === 'skipped')
    events.emit('skipped', { strategy, reason: 'dependency', at: report.startedAt });
  const start = report.startedAt.getTime();
  // A retry does not read the source, so scheduled runs that fell due during it are still owed.
  const end = mode === 'retry' ? start : start + durationMs;
  for (let tick = timetable.incremental(start); tick <= end; tick = timetable.incremental(tick)) {
    events.emit('skipped', { strategy, reason: 'running', at: new Date(tick) });
  }
  events.emit('finished', { strategy, report });
}

/** A report as {@link conclude} stored it. */
export function reportOf(text: string): RunReport {
  const report: RunReport = JSON.parse(text);
  return { ...report, startedAt: new Date(report.startedAt) };
}
