import type { Json } from '../../base/json.ts';
import type { Key } from '../../idempotency/key.ts';

/** A row's place in the order of its source. */
export type Position = Key | bigint;

export const samePosition = (a: Position | undefined, b: Position | undefined): boolean =>
  a === b || (Array.isArray(a) && Array.isArray(b) && a.length === b.length && a.every((x, i) => x === b[i]));

/** The position as an integer. Text never counts, even if it is all digits: there, "10" comes before "9". */
export const integerOf = (position: Position | undefined): bigint | undefined =>
  typeof position === 'bigint' || Number.isSafeInteger(position) ? BigInt(String(position)) : undefined;

/** An integer as a position: a number wherever that is exact. */
export const positionAt = (integer: bigint): Position =>
  Number.isSafeInteger(Number(integer)) ? Number(integer) : integer;

/** A position as JSON, from which {@link restorePosition} gives it back with its type. */
export const savePosition = (position: Position | undefined): Json =>
  typeof position === 'bigint' ? { bigint: String(position) } : ((position ?? null) as Json);

export function restorePosition(saved: Json | undefined): Position | undefined {
  const { bigint } = Object(saved);
  return bigint ? BigInt(bigint) : ((saved ?? undefined) as Position | undefined);
}
