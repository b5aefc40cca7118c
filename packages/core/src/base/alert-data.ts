import type { ErrorCode } from './error-code.ts';

/** How many there are, with the keys of up to ten. */
export interface Sample {
  count: number;
  keys: string[];
}

/** Deletes that wait for `allowMassDelete: count`. */
export interface HeldDeletes extends Sample {
  /** How many records there are before them. */
  of: number;
  /**
   * `definition`: new code or a new source would delete them, and nothing that it made has been published.
   * `records`: only the deletes wait. `destination`: they are rows that no record accounts for.
   */
  cause: 'definition' | 'records' | 'destination';
  /** The API's own filter, if it has changed and may be hiding them. */
  serverFilter?: string;
}

/** How a destination differed from its dataset. */
export interface DestinationDrift {
  /** Records that it lacked or held with other values, and was sent again. */
  resent?: Sample;
  /** Rows that were left over, and were deleted. */
  removed?: Sample;
  /** Rows that no record accounts for, which were left alone. */
  foreign?: Sample;
  /** Baselined records that differ, which were not sent. */
  baselined?: Sample;
  /** The id of a sink that is written whole, and was written again. */
  rewritten?: string;
}

/** The facts of an alert, from which to word it in any language. It is plain JSON, and part of the store format. */
export type AlertData =
  | { kind: 'failures'; count: number; code: ErrorCode; reason: string }
  | { kind: 'slow-response'; durationMs: number }
  | { kind: 'count-mismatch'; fetched: number; sourceTotal: number }
  | ({ kind: 'mass-delete' } & HeldDeletes)
  | { kind: 'mass-write'; count: number }
  | { kind: 'left-alone'; count: number }
  | { kind: 'empty-first-run' }
  | { kind: 'set-aside'; added: number; count: number }
  | { kind: 'stale'; sinceMs: number }
  | { kind: 'schema-drift'; added: string[]; retyped: string[]; absent: string[] }
  | ({ kind: 'destination-drift' } & DestinationDrift)
  | { kind: 'empty-runs'; count: number }
  | { kind: 'store-unreachable'; reason: string };

/** What an alert is about. `docs/schedules.md` says when each begins and ends. */
export type AlertKind = AlertData['kind'];
