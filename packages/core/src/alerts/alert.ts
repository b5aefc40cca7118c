import type { AlertKind } from '../base/alert-kind.ts';

/** Something that needs a person, or the news that it is over. */
export interface Alert {
  namespace: string;
  /** Empty for `store-unreachable`, which concerns every strategy. */
  strategy: string;
  kind: AlertKind;
  status: 'firing' | 'resolved';
  /** In plain English. A resolved alert repeats what was wrong. */
  message: string;
  /** When the incident began. */
  since: Date;
  at: Date;
}
