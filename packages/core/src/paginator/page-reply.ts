import { SyncError } from '../base/errors.ts';

/** What the API answered. */
export interface PageReply<Row> {
  records: readonly Row[];
  /** How many rows the whole list has. Digits as text will do; anything else counts as not stated. */
  total?: number | string | null;
  /** Whether the API says that this page is the last. */
  last?: boolean | null;
}

export const totalOf = ({ total }: PageReply<unknown>): number | undefined =>
  /^\s*\d{1,15}\s*$/.test(String(total)) ? Number(total) : undefined;

/** Whether an error may mean that the server refuses just this page, rather than being down. */
export const isRefusal = (error: unknown): boolean =>
  !(error instanceof SyncError) || ['REQUEST_REFUSED', 'BAD_RESPONSE'].includes(error.code);
