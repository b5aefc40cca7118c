import type { AlertData, AlertKind } from '../base/alert-data.ts';
import type { Incident, Memo } from '../dataset/memo.ts';
import type { Alert } from './alert.ts';
import { alertMessage } from './message.ts';

/** With `news`, listeners are alerted even if an incident of the same kind is still open. */
type Finding<Kind> = Omit<Extract<AlertData, { kind: Kind }>, 'kind'> & { news?: boolean };

/** What is wrong, by kind: its facts, `false` if nothing is, and no entry if that is not known. */
export type Findings = { [Kind in AlertKind]?: Finding<Kind> | false };

export type Notice = Omit<Alert, 'namespace' | 'strategy' | 'label'>;

/** Opens, updates and closes the memo's incidents, and gives a notice for each that began or ended. */
export function trackIncidents(memo: Memo, findings: Findings, now: number): Notice[] {
  const notices: Notice[] = [];
  const tell = (kind: AlertKind, status: Alert['status'], { message, data, since }: Incident) =>
    notices.push({ kind, status, message, data, since: new Date(since), at: new Date(now) });

  for (const [kind, finding] of Object.entries(findings) as [AlertKind, Findings[AlertKind]][]) {
    const open = memo.incidents?.[kind];
    if (finding === false && open) {
      delete memo.incidents?.[kind];
      tell(kind, 'resolved', open);
    } else if (finding) {
      const { news, ...facts } = finding;
      const data = { kind, ...facts } as AlertData;
      const incident = { since: open?.since ?? now, message: alertMessage(data), data };
      memo.incidents = { ...memo.incidents, [kind]: incident };
      if (!open || news) tell(kind, 'firing', incident);
    }
  }
  return notices;
}
