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
  // A new period begins whenever the source says that its rows have moved, so that earlier ones may come again.
  // An id that comes twice within one period therefore belongs to two records. Period 1 is any earlier attempt.
  let period = 2;
  const twins = new Map<string, number>();

  return {
    seen,
    /** Marks origins that an earlier attempt met. */
    restore(origins: readonly string[]): void {
      for (const origin of origins) seen.mark(origin, 1);
    },
    moved(): void {
      period++;
      twins.clear();
    },
    next(record: T, given?: Key): Identity {
      let id: string;
      try {
        id = encodeKey(given ?? (source.idOf ? source.idOf(record) : source.key(record)));
      } catch (error) {
        const origin = namelessOrigin(fingerprint(record));
        const problem = toSyncError(error, 'INVALID_KEY', 'The key could not be read');
        return { origin, first: seen.mark(origin, period) === 0, problem };
      }
      const before = seen.mark(id, period);
      if (before !== period || source.uniqueIds) return { origin: id, first: before === 0 };
      const nth = (twins.get(id) ?? 1) + 1;
      twins.set(id, nth);
      const origin = twinOrigin(id, nth);
      return { origin, first: seen.mark(origin, period) === 0 };
    },
  };
}

export type Identifier<T> = ReturnType<typeof identifier<T>>;
