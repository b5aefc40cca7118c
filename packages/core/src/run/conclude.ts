import { findingsOf, type Observed } from '../alerts/findings.ts';
import { type Notice, trackIncidents } from '../alerts/incidents.ts';
import type { RunReport } from '../base/report.ts';
import { type Memo, updateMemo } from '../dataset/memo.ts';
import type { Host, Node } from './host.ts';

/** How many run records a strategy keeps. */
export const RUNS_KEPT = 1000;

/** Tells listeners and the logger of incidents that began or ended. */
export function raise({ events }: Host, strategy: string, notices: readonly Notice[]): void {
  for (const notice of notices) {
    events.emit('alert', { strategy, ...notice });
    events.log(
      notice.status === 'firing' ? 'warn' : 'info',
      `${strategy} ${notice.kind} ${notice.status}: ${notice.message}`,
    );
  }
}

function count(memo: Memo, { status, mode, error, fetched }: RunReport, now: number): void {
  if (mode !== 'backfill') memo.servedAt = now;
  if (status === 'failed' && error)
    memo.failure = { ...error, at: now, count: (memo.failure?.count ?? 0) + 1 };
  if (status !== 'succeeded' || mode === 'backfill') return;
  memo.failure = undefined;
  memo.succeededAt = now;
  memo.emptyRuns = fetched === 0 ? (memo.emptyRuns ?? 0) + 1 : 0;
}

/** Stores how a run ended, and raises the alerts that follow from it. */
export async function conclude(
  host: Host,
  node: Node,
  report: RunReport,
  observed?: Observed,
): Promise<void> {
  const now = host.clock.now();
  // A paused run still owes its tick, and one that lost the lease has left it to another process.
  const unfinished = report.status === 'paused' || report.error?.code === 'LEASE_LOST';
  const notices = await updateMemo(node.stored, (memo) => {
    if (!unfinished) count(memo, report, now);
    return trackIncidents(memo, findingsOf(report, observed, memo, node.strategy.alerts), now);
  });
  raise(host, node.name, notices);
  await node.stored.addRun(JSON.stringify(report), RUNS_KEPT);
}

/** A report as {@link conclude} stored it. */
export function reportOf(text: string): RunReport {
  const report: RunReport = JSON.parse(text);
  return { ...report, startedAt: new Date(report.startedAt) };
}
