import type { ErrorCode } from './error-code.ts';

/**
 * How much of its source a run reads: all of it, what changed since the cursor, a range of time, or for a `retry`
 * of what is set aside, nothing.
 */
export type RunMode = 'full' | 'incremental' | 'backfill' | 'retry';

/** What a run did to records. */
export interface RunCounts {
  /** Distinct records read from the source. */
  fetched: number;
  created: number;
  updated: number;
  unchanged: number;
  deleted: number;
  /** Records that stand set aside after this run. */
  rejected: number;
  /** Changes that the sink accepted. */
  delivered: number;
}

/** The account of one run. A run that resumed from a checkpoint counts the records of its earlier attempts. */
export interface RunReport extends RunCounts {
  strategy: string;
  mode: RunMode;
  /** A run is `paused` by a blackout, its signal, `pause()` or `close()`; the next one goes on from its checkpoint. */
  status: 'succeeded' | 'failed' | 'skipped' | 'paused';
  startedAt: Date;
  durationMs: number;
  /** Requests to the source and the sink, retries and sign-ins included. */
  requests: number;
  meanRequestMs: number;
  slowestRequestMs: number;
  /** How many records the source said it had for this read, if it said. */
  sourceTotal: number | undefined;
  /** The dataset's published version when the run ended; 0 before the first publish. */
  version: number;
  /** What the run noticed and coped with. */
  warnings: string[];
  /** Why the run did not succeed. */
  error?: { code: ErrorCode; message: string };
}
