import type { AlertData, AlertKind } from '../base/alert-data.ts';

/** Something that needs a person, or the news that it is over. */
export interface Alert {
  namespace: string;
  /** Empty for `store-unreachable`, which concerns every strategy. */
  strategy: string;
  /** The strategy's `label`, if it has one. */
  label?: string;
  kind: AlertKind;
  status: 'firing' | 'resolved';
  /** In plain English. A resolved alert repeats what was wrong. */
  message: string;
  /** Its facts, to word it in another language. None if release 0.1.0 stored it. */
  data?: AlertData;
  /** When the incident began. */
  since: Date;
  at: Date;
}
