import type { ErrorCode } from '../base/error-code.ts';
import { idIn } from '../idempotency/origin.ts';

// What the shelves beside `records` hold. These shapes are part of the store format.

/** Why a source record is set aside. */
export interface Problem {
  code: ErrorCode;
  reason: string;
  /** The key that it has or wants. */
  key: string;
  since: number;
  /** The source gave it with no id or no detail, so only reading it again can help. */
  unread?: true;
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
  /** Terms for what it looked up. */
  uses?: string[];
  /** A digest of its list row, when the rest of it came from a further call. */
  listed?: string;
}

/** On the `owners` shelf: the source record that holds a key, unless its id is the key and it is in the source. */
export interface Owner {
  origin: string;
  /** It has left the source, and its record is kept only until another wants the key. */
  gone?: true;
}

/** On the `refusals` shelf: a change that the sink refused. */
export interface Refusal {
  reason: string;
  since: number;
  change: { data: string; deleted: boolean; version: number };
}

/** Terms of notes that need another look. */
export const NOTED = { refused: 'refused', standby: 'standby', twin: 'twin' } as const;

export const ownerOf = (key: string, data: string | undefined): Owner =>
  data === undefined ? { origin: key } : JSON.parse(data);

export const noteOf = (data: string | undefined): Note => (data === undefined ? {} : JSON.parse(data));

/** The note as JSON, or undefined if it says nothing. Its problem comes first, for {@link hasProblem}. */
export function noteData({ problem, ...rest }: Note): string | undefined {
  const data = JSON.stringify({ problem, ...rest });
  return data === '{}' ? undefined : data;
}

export const hasProblem = (data: string | undefined): boolean => data?.startsWith('{"problem"') ?? false;

export function noteTerms(origin: string, { problem, standby, uses = [] }: Note): string[] {
  const terms = [...uses];
  if (problem) terms.push(standby === undefined ? NOTED.refused : NOTED.standby);
  if (idIn(origin) !== origin) terms.push(NOTED.twin);
  return terms;
}
