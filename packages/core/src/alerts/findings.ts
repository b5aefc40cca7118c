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
  /** Deletes are waiting for consent. */
  held: boolean;
  /** Finished bills that new code would have changed. */
  leftAlone?: number;
  /** What was wrong with the destination, if the run looked; `false` if nothing. */
  destinationDrift?: string | false;
}

const names = (fields: readonly { name: string }[]) => fields.map(({ name }) => name).join(', ');

/** What a finished run shows to be wrong, or to be right again. `memo` already counts the run. */
export function findingsOf(
  report: RunReport,
  observed: Observed | undefined,
  memo: Memo,
  limits: AlertThresholds,
): Findings {
  const findings: Findings = {};
  const { failure } = memo;
  if (!failure) findings.failures = false;
  else if (limits.failures && failure.count >= limits.failures) {
    findings.failures = `${failure.count} runs in a row have failed. The last: ${failure.message}`;
  }
  const held = report.error?.code === 'MASS_DELETE' && report.error.message;
  if ((report.status === 'succeeded' || (held && observed)) && report.mode !== 'retry')
    findings.stale = false;
  if (held) findings['mass-delete'] = held;
  else if (observed && !observed.held) findings['mass-delete'] = false;
  if (report.error?.code === 'MASS_WRITE') findings['mass-write'] = report.error.message;
  else if (report.status === 'succeeded') findings['mass-write'] = false;
  if (report.requests > 0) {
    const slow = limits.slowResponseMs !== false && report.slowestRequestMs >= limits.slowResponseMs;
    findings['slow-response'] =
      slow &&
      `A response took ${(report.slowestRequestMs / 1000).toFixed(1)} s. Check the load on the server and the network.`;
  }
  return observed ? { ...findings, ...aboutRecords(report, observed, memo, limits) } : findings;
}

function aboutRecords(
  report: RunReport,
  observed: Observed,
  { emptyRuns = 0 }: Memo,
  limits: AlertThresholds,
): Findings {
  const { fetched, sourceTotal = fetched, rejected } = report;
  const { drift, absent, newlyRejected } = observed;
  const findings: Findings = {
    'empty-runs':
      limits.emptyRuns !== false &&
      emptyRuns >= limits.emptyRuns &&
      `${emptyRuns} runs in a row have read no record. Check the permissions, the filter and the time zone.`,
  };
  if (observed.destinationDrift !== undefined) findings['destination-drift'] = observed.destinationDrift;
  findings['left-alone'] = !!observed.leftAlone && {
    news: `New code would change ${observed.leftAlone} finished bills. They were left as they are. trace() shows which.`,
  };
  if (rejected === 0) findings['set-aside'] = false;
  else if (newlyRejected > 0) {
    findings['set-aside'] = {
      news: `Records newly set aside: ${newlyRejected}, of ${rejected} in all. rejectedRecords() gives the reasons.`,
    };
  }
  if (report.mode === 'full') {
    findings['empty-first-run'] =
      fetched === 0 &&
      observed.count === 0 &&
      report.deleted === 0 &&
      !observed.derived &&
      'The source has no records. Check the tenant, the permissions and the filter.';
    findings['count-mismatch'] =
      Math.abs(fetched - sourceTotal) > observed.moves &&
      `The source says it has ${sourceTotal} records, but gave ${fetched}. Compare the two with sync.reconcile().`;
    findings['schema-drift'] =
      fetched > 0 &&
      absent.length > 0 &&
      `No record has the declared fields ${absent.join(', ')}. Check their names in "schema".`;
  }
  if (drift) {
    const added = drift.added.length ? [`New fields: ${names(drift.added)}.`] : [];
    const retyped = drift.retyped.length ? [`Fields of a new type: ${names(drift.retyped)}.`] : [];
    findings['schema-drift'] = {
      news: [...added, ...retyped, findings['schema-drift'] || []].flat().join(' '),
    };
  }
  return findings;
}
