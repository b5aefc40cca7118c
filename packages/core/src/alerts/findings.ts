import type { DestinationDrift, HeldDeletes } from '../base/alert-data.ts';
import type { RunReport } from '../base/report.ts';
import type { Drift } from '../dataset/fields.ts';
import type { Memo } from '../dataset/memo.ts';
import type { AlertThresholds } from '../strategy/alert-options.ts';
import type { Findings } from './incidents.ts';

/** What a run that published knows beyond its report. */
export interface Observed {
  /** Records in the dataset. */
  count: number;
  newlyRejected: number;
  /** Times that the source's rows moved. Each may explain a record more or fewer than its total. */
  moves: number;
  drift: Drift | undefined;
  /** Declared fields that no record of a full run had. */
  absent: string[];
  /** Its source is another dataset, which raises its own alerts about being empty. */
  derived: boolean;
  /** How many writes wait for consent. */
  heldWrites?: number;
  /** Finished bills that new code would have changed. */
  leftAlone?: number;
  /** What was wrong with the destination, if the run looked; `false` if nothing. */
  destinationDrift?: DestinationDrift | false;
}

const names = (fields: readonly { name: string }[] = []) => fields.map(({ name }) => name);

/** What a finished run shows to be wrong, or to be right again. `memo` and `held` are as the run left them. */
export function findingsOf(
  report: RunReport,
  observed: Observed | undefined,
  { memo, held }: { memo: Memo; held: HeldDeletes | undefined },
  limits: AlertThresholds,
): Findings {
  const findings: Findings = {};
  const { failure } = memo;
  if (!failure) findings.failures = false;
  else if (limits.failures && failure.count >= limits.failures)
    findings.failures = { count: failure.count, code: failure.code, reason: failure.message };
  const refused = report.error?.code === 'MASS_DELETE';
  if ((report.status === 'succeeded' || (refused && observed)) && report.mode !== 'retry')
    findings.stale = false;
  if (held) findings['mass-delete'] = held;
  else if (observed) findings['mass-delete'] = false;
  if (observed?.heldWrites) findings['mass-write'] = { count: observed.heldWrites };
  else if (report.status === 'succeeded') findings['mass-write'] = false;
  if (report.requests > 0) {
    const slow = limits.slowResponseMs !== false && report.slowestRequestMs >= limits.slowResponseMs;
    findings['slow-response'] = slow && { durationMs: report.slowestRequestMs };
  }
  return observed ? { ...findings, ...aboutRecords(report, observed, memo, limits) } : findings;
}

function aboutRecords(
  report: RunReport,
  observed: Observed,
  { emptyRuns = 0, incidents }: Memo,
  limits: AlertThresholds,
): Findings {
  const { fetched, sourceTotal = fetched, rejected } = report;
  const { drift, newlyRejected, leftAlone } = observed;
  const full = report.mode === 'full';
  const findings: Findings = {
    'empty-runs': limits.emptyRuns !== false && emptyRuns >= limits.emptyRuns && { count: emptyRuns },
    'left-alone': !!leftAlone && { count: leftAlone, news: true },
    'destination-drift':
      observed.destinationDrift ?? (full && report.status === 'succeeded' ? false : undefined),
  };
  if (rejected === 0) findings['set-aside'] = false;
  else if (newlyRejected > 0) findings['set-aside'] = { added: newlyRejected, count: rejected, news: true };
  else if (!incidents?.['set-aside']) findings['set-aside'] = { added: rejected, count: rejected };
  if (full) {
    const empty = fetched === 0 && observed.count === 0 && report.deleted === 0 && !observed.derived;
    findings['empty-first-run'] = empty && {};
    findings['count-mismatch'] = Math.abs(fetched - sourceTotal) > observed.moves && { fetched, sourceTotal };
  }
  const absent = full && fetched > 0 ? observed.absent : [];
  if (drift || absent.length > 0)
    findings['schema-drift'] = {
      added: names(drift?.added),
      retyped: names(drift?.retyped),
      absent,
      news: !!drift,
    };
  else if (full) findings['schema-drift'] = false;
  return findings;
}
