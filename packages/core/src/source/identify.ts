import { type SyncError, toSyncError } from '../base/errors.ts';
import { fingerprint } from '../idempotency/fingerprint.ts';
import { encodeKey, type Key } from '../idempotency/key.ts';
import { namelessOrigin, twinOrigin } from '../idempotency/origin.ts';
import { SeenSet } from '../idempotency/seen.ts';
import type { Source } from './source.ts';

/** Which source record a reading is of. */
export interface Identity {
  origin: string;
  /** False if this read has met the record before. */
  first: boolean;
  /** Why the record has no id. */
  problem?: SyncError;
}

/** Tells, for each record of one read, a new record from a newer reading of an earlier one. */
export function identifier<T>(source: Source<T>, seen = new SeenSet()) {
  // Rows stand still within a spell, so an id that comes twice in one belongs to two records.
  let spell = 2;
  const twins = new Map<string, number>();

  return {
    seen,
    /** Marks origins that an earlier attempt met. */
    restore(origins: readonly string[]): void {
      for (const origin of origins) seen.mark(origin, 1);
    },
    moved(): void {
      spell++;
      twins.clear();
    },
    next(record: T, given?: Key): Identity {
      let id: string;
      try {
        id = encodeKey(given ?? (source.idOf ? source.idOf(record) : source.key(record)));
      } catch (error) {
        const origin = namelessOrigin(fingerprint(record));
        const problem = toSyncError(error, 'INVALID_KEY', 'The key could not be read');
        return { origin, first: seen.mark(origin, spell) === 0, problem };
      }
      const before = seen.mark(id, spell);
      if (before !== spell || source.uniqueIds) return { origin: id, first: before === 0 };
      const nth = (twins.get(id) ?? 1) + 1;
      twins.set(id, nth);
      const origin = twinOrigin(id, nth);
      return { origin, first: seen.mark(origin, spell) === 0 };
    },
  };
}

export type Identifier<T> = ReturnType<typeof identifier<T>>;
