import type { ErrorCode } from '../base/error-code.ts';
import type { Json } from '../base/json.ts';

export type SideName = 'left' | 'right';

/** The compared fields of a record, by name. Quantities are decimal text. Empty when whole records are compared. */
export type ComparedValues = Readonly<Record<string, Json>>;

/** A key that only one side has. */
export interface UnpairedKey {
  key: string | string[];
  /** Empty if the key is also among the `duplicates`, which give each record's. */
  values: ComparedValues;
}

/** One field on which the sides disagree. */
export interface FieldDifference {
  readonly field: string;
  /** Absent if whole records are compared and this side's lacks the field. */
  readonly left?: Json;
  readonly right?: Json;
  /** Left minus right, exactly, if both are numbers. */
  readonly difference?: string;
  /** Where a quantity is blank or no number. That side shows the value as it was written. */
  readonly unreadable?: SideName | 'both';
}

/** A key that both sides have, with fields that disagree. */
export interface DifferentKey {
  key: string | string[];
  fields: FieldDifference[];
}

/** A key with several records on a side that cannot be added up into one. */
export interface DuplicateKey {
  key: string | string[];
  leftCount: number;
  rightCount: number;
  /** The values of up to ten of the left side's records. */
  left: ComparedValues[];
  /** The values of up to ten of the right side's records. */
  right: ComparedValues[];
}

/** A record whose key is missing, or has no entry in a mapping table. */
export interface UnkeyedRecord {
  side: SideName;
  /** Its place in the order of reading, from 1. */
  position: number;
  /** `LOOKUP_MISSED` or `AMBIGUOUS_MATCH` from a mapping table; otherwise `INVALID_KEY` or `LIMIT_EXCEEDED`. */
  code: ErrorCode;
  reason: string;
  values: ComparedValues;
  /** The record itself, for a side's first thousand. */
  record?: Json;
}

/** What one side holds in all, after `where`. */
export interface SideTotals {
  records: number;
  /** The total of each field that has `sum`, over the values that are numbers. */
  sums: Record<string, string>;
}

/** What `sync.reconcile` found. The lists with keys are in the order of their keys. */
export interface Reconciliation {
  /** How many keys both sides have and agree on. */
  matched: number;
  onlyLeft: UnpairedKey[];
  onlyRight: UnpairedKey[];
  different: DifferentKey[];
  /** These are neither `matched` nor `different`, since nothing says which record to compare. */
  duplicates: DuplicateKey[];
  unkeyed: UnkeyedRecord[];
  totals: Record<SideName, SideTotals>;
  /** The fields named in `compare`. */
  compared: { field: string; quantity: boolean }[];
}
