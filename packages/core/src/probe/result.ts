import type { Field } from '../base/field.ts';

/** A top-level field, as the sample shows it. */
export interface ProbedField extends Field {
  /** The share of sampled records, from 0 to 1, in which it is absent, null, blank or an empty list. */
  emptyRate: number;
}

/** One page, asked for at one size. */
export interface PageTrial {
  pageSize: number;
  /** How many records came. Fewer than asked for, if the source has no more or caps its pages. */
  records: number;
  durationMs: number;
  /** Why the page did not come. */
  error?: string;
}

/** What reading `total` records would cost, worked out from the sample. */
export interface LoadEstimate {
  requests: number;
  /** With one request at a time and no wait for the quota. */
  durationMs: number;
  /** What the figures rest on, in words. */
  basis: string;
}

/** What `probe` saw. `console.log` and `String` both print it as a report. */
export interface ProbeResult<T> {
  /** The source's id. */
  source: string;
  records: T[];
  /** How many records the source has, within `since` and `until` if given; `undefined` if it does not say. */
  total: number | undefined;
  fields: ProbedField[];
  /** Whether each sampled record has a key, and one of its own. */
  key: { unique: boolean; duplicates: (string | string[])[]; missing: number };
  /** The requests that the sample took, sign-ins and detail calls included. */
  latency: { requests: number; meanMs: number; slowestMs: number };
  /** `undefined` without a total. */
  estimate: LoadEstimate | undefined;
  /** A zod expression that accepts the sample, to paste as a strategy's `schema`. */
  schema: string;
  /** One trial for each of the `pageSizes` asked for. */
  pageSizes: PageTrial[];
  /** What the source warned of, and the likely causes if it gave no records. */
  hints: string[];
  toString(): string;
}
