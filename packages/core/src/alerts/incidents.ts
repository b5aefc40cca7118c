import type { AlertKind } from '../base/alert-kind.ts';
import type { Memo } from '../dataset/memo.ts';
import type { Alert } from './alert.ts';

/**
 * What is wrong, by kind: a message, `false` if nothing is, and no entry if that is not known. `{ news }` is a
 * further incident of its kind, so it is told even while an earlier one is open.
 */
export type Findings = { [Kind in AlertKind]?: string | { news: string } | false };

export type Notice = Omit<Alert, 'namespace' | 'strategy'>;

/** Opens and closes the memo's incidents, and gives a notice for each that began or ended. */
export function trackIncidents(memo: Memo, findings: Findings, now: number): Notice[] {
  const notices: Notice[] = [];
  const incidents = { ...memo.incidents };
  for (const [kind, finding] of Object.entries(findings) as [AlertKind, Findings[AlertKind]][]) {
    const open = incidents[kind];
    if (finding === false && open) {
      delete incidents[kind];
      notices.push({
        kind,
        status: 'resolved',
        message: open.message,
        since: new Date(open.since),
        at: new Date(now),
      });
    } else if (finding && (!open || typeof finding === 'object')) {
      const incident = {
        since: open?.since ?? now,
        message: typeof finding === 'object' ? finding.news : finding,
      };
      incidents[kind] = incident;
      notices.push({
        kind,
        status: 'firing',
        message: incident.message,
        since: new Date(incident.since),
        at: new Date(now),
      });
    }
  }
  if (notices.length) memo.incidents = incidents;
  return notices;
}
