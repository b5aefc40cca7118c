import type { Shelf } from '@sync/core';
import type { ColumnType, Generated } from 'kysely';
import type { Session } from '../database/session.ts';

/** Drivers return integers as numbers, bigints or strings. */
type Integer = ColumnType<number | bigint | string, number | bigint, number | bigint>;
type Defaulted = ColumnType<number | bigint | string, never, number | bigint>;

/** The store's tables. `docs/contributing/store-format.md` describes them. */
export interface Tables {
  sync_format: { version: Integer };
  sync_datasets: {
    id: Generated<number>;
    /** Null, like the namespace, once the dataset is dropped and until its entries are swept away. */
    name: string | null;
    namespace: string | null;
    version: Defaulted;
    floor: Defaulted;
    drafted: Defaulted;
    prune_from: Defaulted | null;
    lease: string | null;
    leased_until: Defaulted;
    state: string | null;
    memo: string | null;
    /** An `Exposure`, as JSON. */
    fields: string | null;
  };
  sync_entries: {
    dataset: Integer;
    position: Integer;
    shelf: Integer;
    key: string;
    version: Integer;
    ended: Integer;
    deleted: Integer;
    written_at: Integer;
    data: string;
    shown: string | null;
  };
  sync_terms: { dataset: Integer; position: Integer; shelf: Integer; term: string };
  sync_runs: { dataset: Integer; number: Integer; data: string };
}

export type StoreSession = Session<Tables>;

/** The `ended` of a key's newest entry. */
export const NOT_ENDED = 2 ** 31 - 1;

export const SHELVES_PER_DATASET = 16;
export const SHELF_NUMBERS: Record<Shelf, number> = {
  records: 0,
  origins: 1,
  owners: 2,
  refusals: 3,
  seen: 4,
  ledger: 5,
  retired: 6,
  archive: 7,
  derived: 8,
};

/**
 * A shelf's number in the whole store. With it no two indexes start with the same column, so a query planner
 * cannot choose the wrong one, whatever its statistics say.
 */
export const shelfId = (dataset: number, shelf: Shelf): number =>
  dataset * SHELVES_PER_DATASET + SHELF_NUMBERS[shelf];

/**
 * The first position of a version's entries. Positions follow the order of writing, with the version in the high bits.
 */
export const firstPosition = (version: number): bigint => BigInt(version) << 32n;
