import type { AlertData, AlertKind } from '../base/alert-data.ts';
import type { ErrorCode } from '../base/error-code.ts';
import { sameContent } from '../idempotency/fingerprint.ts';
import type { Head, StoredDataset } from '../store/store.ts';

/** How a strategy has been doing. Any process may update it, lease or no lease. It is part of the store format. */
export interface Memo {
  /** When a schedule first saw the strategy. */
  watchedAt?: number;
  /** Ticks up to this time have had their run. */
  servedAt?: number;
  succeededAt?: number;
  /** Set from a failed run until the next that succeeds. With `onlyRetry`, no run that read the source has failed. */
  failure?: { at: number; count: number; code: ErrorCode; message: string; onlyRetry?: boolean };
  emptyRuns?: number;
  incidents?: { [Kind in AlertKind]?: Incident };
  /** A process that had lost the lease may have sent the sink something old: send again what follows `since`. */
  resend?: { since: number; id: string };
  /** Set from `sync.pause` until `sync.resume`. */
  pausedAt?: number;
  /** A call to `sync.wake` that no run has served. Each further call during a run changes the `id`. */
  wake?: { at: number; id: string };
  deployment?: Deployment;
}

/** An alert that is open. Format 1 has no `data`. */
export interface Incident {
  since: number;
  message: string;
  data?: AlertData;
}

/** Which of the programs that define a strategy runs it. */
export interface Deployment {
  /** A digest of its definition of the strategy, and its sink's id. */
  definition: string;
  sink?: string;
  /** When it started: by the sync's clock, and to break a tie, by a finer one. */
  started: [number, number];
  /** Older programs stand aside until this time, which it keeps moving while it lives. */
  until: number;
}

export const memoOf = (head: Head | undefined): Memo => JSON.parse(head?.memo ?? '{}');

/** Edits the memo, starting again if another process got there first. Gives the result of the edit that counted. */
export async function updateMemo<Result>(
  stored: StoredDataset,
  edit: (memo: Memo, head: Head) => Result,
): Promise<Result> {
  for (;;) {
    const head = await stored.head();
    const memo = memoOf(head);
    const result = edit(memo, head);
    const text = JSON.stringify(memo);
    if (sameContent(text, head.memo ?? '{}') || (await stored.swapMemo(head.memo, text))) return result;
  }
}
