import type { ErrorCode } from '../base/error-code.ts';
import { idIn } from '../idempotency/origin.ts';
import { term } from './terms.ts';

// What the shelves beside `records` hold. These shapes are part of the store format.

/** Why a source record is set aside. */
export interface Problem {
  code: ErrorCode;
  reason: string;
  /** For `LOOKUP_MISSED`: the strategy that lacks a record with this value, as its key or in a `field`. */
  missing?: { strategy: string; field?: string; value: string };
  /** The fields that `schema` refused. */
  fields?: string[];
  /** The key that it has or wants. */
  key: string;
  since: number;
  /** The source gave it with no id or no detail, so only reading it again can help. */
  unread?: true;
  /** A person has said to stop trying it. */
  dismissed?: true;
}

/**
 * On the `origins` shelf: what is known of one source record. Most have no note: they hold the key that equals
 * their id, or none.
 */
export interface Note {
  problem?: Problem;
  /** The key that it holds, if that is not its id. */
  key?: string;
  /** Its mapped record, while another source record holds the key. */
  standby?: string;
  /** The record as the source gave it, so that it can be mapped again with no request. */
  raw?: string;
  /**
   * Its last `raw`, kept while the source lacks it and its delete is pending, in case a second look finds it after all.
   */
  lastRaw?: string;
  /** Terms for what it looked up. */
  uses?: string[];
  /** A digest of its list row, when the rest of it came from a further call. */
  listed?: string;
  /** The day of that call, counted from the epoch. */
  completedOn?: number;
  /** A digest of the record as the source gave it, which tells a change from a second reading. */
  digest?: string;
  /**
   * For a document sink: a digest of the source record as last read, even if `map` dropped or refused it. If a bill
   * changes and this has not, the cause is new code and not new data.
   */
  read?: string;
}

/** On the `owners` shelf: the source record that holds a key, unless its id is the key and it is in the source. */
export interface Owner {
  origin: string;
  /**
   * The source no longer has it. Its record is kept (`onMissing: 'keep'`) until another source record needs the key.
   */
  gone?: true;
  /**
   * It no longer maps to this key. The record stays until the guard allows its delete, or another source record takes
   * the key.
   */
  leaving?: true;
}

/** The term of owners that are `leaving`. */
export const LEAVING = 'leaving';

/** Terms of notes that need another look. */
export const NOTED = { refused: 'refused', standby: 'standby', twin: 'twin' } as const;

export const ownerOf = (key: string, data: string | undefined): Owner =>
  data === undefined ? { origin: key } : JSON.parse(data);

export const noteOf = (data: string | undefined): Note => (data === undefined ? {} : JSON.parse(data));

/** The note as JSON, or undefined if it says nothing. */
export function noteData(note: Note): string | undefined {
  const data = JSON.stringify(note);
  return data === '{}' ? undefined : data;
}

/** Whether a stored note counts as set aside. Most do not, and need no parsing. */
export function isSetAside(data: string | undefined): boolean {
  const { problem } = data?.includes('"problem"') ? noteOf(data) : ({} as Note);
  return !!problem && !problem.dismissed;
}

/** The index term for source records that were set aside while wanting this key, when it is not their own id. */
export const wantsKey = (key: string): string => term(`wants=${key}`);

export function noteTerms(origin: string, { problem, standby, uses = [] }: Note): string[] {
  const terms = [...uses];
  if (problem && !problem.dismissed) terms.push(standby === undefined ? NOTED.refused : NOTED.standby);
  if (problem && problem.key !== origin) terms.push(wantsKey(problem.key));
  if (idIn(origin) !== origin) terms.push(NOTED.twin);
  return terms;
}
