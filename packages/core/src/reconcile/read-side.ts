import { messageOf, SyncError, toSyncError } from '../base/errors.ts';
import { encodeKey, type Key } from '../idempotency/key.ts';
import { SeenSet } from '../idempotency/seen.ts';
import type { Lookup } from '../strategy/lookup.ts';
import { toLine, unkeyedAt } from './entry.ts';
import type { ReconcileSide, Rule } from './options.ts';
import type { SideName } from './result.ts';

/** One record as a dataset or a live source gave it. */
export interface SideRecord {
  /** Its own key, encoded, if it has one. */
  key: string | undefined;
  /** An origin that comes again is a newer reading of the same record. */
  origin: string;
  record: unknown;
}

const UNKEYED_RECORDS_KEPT = 1000;

// Any other SyncError, such as a store that is down, says nothing about the record and fails the whole call.
const RECORD_FAULTS = ['INVALID_KEY', 'LIMIT_EXCEEDED', 'LOOKUP_MISSED', 'AMBIGUOUS_MATCH'];

/** Turns one side's records into lines to sort. */
export function sideReader(
  side: SideName,
  { key: keyOf, where }: ReconcileSide<unknown>,
  rules: Rule[] | undefined,
  lookup: Lookup,
) {
  const positions = new SeenSet();
  const replaced = new Set<number>();
  let count = 0;
  let unkeyed = 0;

  const valuesOf = (record: unknown) => rules?.map((rule) => keepNonFinite(rule[side](record)));

  function keyedLine(key: string, record: unknown, position: number): string {
    const json = /^\[?"/.test(key) ? key : JSON.stringify(key);
    return toLine({ key: json, side, content: toJson(valuesOf(record) ?? record), position });
  }

  function unkeyedLine(error: unknown, record: unknown, position: number): string {
    const code = error instanceof SyncError ? error.code : 'INVALID_KEY';
    if (!RECORD_FAULTS.includes(code)) throw error;
    const kept = unkeyed++ < UNKEYED_RECORDS_KEPT ? record : undefined;
    const content = toJson({ code, reason: messageOf(error), values: valuesOf(record) ?? [], record: kept });
    return toLine({ key: unkeyedAt(side, position), side, content, position });
  }

  async function lineOf({ key, origin, record }: SideRecord): Promise<string | undefined> {
    const position = ++count;
    const earlier = positions.mark(origin, position);
    if (earlier) replaced.add(earlier);
    if (where && !(await where(record))) return undefined;
    try {
      if (keyOf) key = encodeKey((await keyOf(record, { lookup })) as Key);
    } catch (error) {
      return unkeyedLine(error, record, position);
    }
    return key === undefined
      ? unkeyedLine(`The record has no key of its own. Fill it in, or give "${side}.key".`, record, position)
      : keyedLine(key, record, position);
  }

  return {
    /** The positions of readings that a newer one has replaced. */
    replaced,
    /** Keys are worked out together, so that their look-ups share a query. */
    async linesOf(readings: readonly SideRecord[]): Promise<string[]> {
      try {
        return (await Promise.all(readings.map(lineOf))).filter((line) => line !== undefined);
      } catch (error) {
        throw toSyncError(error, 'MAP_FAILED', `"where" or "compare" failed on a record of the ${side} side`);
      }
    },
  };
}

/** JSON would turn NaN into null, which agrees with a blank. */
const keepNonFinite = (value: unknown) =>
  typeof value === 'number' && !Number.isFinite(value) ? String(value) : value;

function toJson(value: unknown): string {
  try {
    return JSON.stringify(value ?? null);
  } catch {
    // A replacer makes every record slower, and few hold a bigint.
    return JSON.stringify(value, (_field, item) => (typeof item === 'bigint' ? String(item) : item));
  }
}
