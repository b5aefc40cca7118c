import type { Entry, Shelf } from '@sync/core';
import { type Selectable, type SqlBool, sql } from 'kysely';
import { type DatasetName, named } from './dataset-row.ts';
import { NOT_ENDED, SHELF_NUMBERS, SHELVES_PER_DATASET, type Tables } from './tables.ts';

export const ENTRY_COLUMNS = ['key', 'data', 'deleted', 'version', 'written_at'] as const;

export type EntryRow = Pick<Selectable<Tables['sync_entries']>, (typeof ENTRY_COLUMNS)[number]>;

export const toEntry = (row: EntryRow): Entry => ({
  key: row.key,
  data: row.data,
  deleted: Number(row.deleted) === 1,
  version: Number(row.version),
  writtenAt: Number(row.written_at),
});

/** The version to read at, limited to the range of the integer columns. */
export const readable = (at: number): number => Math.min(at, NOT_ENDED - 1);

export const currentAt = (at: number) => sql<SqlBool>`ended > ${readable(at)} and version <= ${readable(at)}`;

/** The shelf's number in the whole store; null unless the dataset's row meets `condition`. */
export const shelfOf = (dataset: DatasetName, shelf: Shelf, condition = sql`true`) =>
  sql<number>`(select id * ${sql.lit(SHELVES_PER_DATASET)} + ${sql.lit(SHELF_NUMBERS[shelf])} from sync_datasets where ${named(dataset)} and ${condition})`;

// A plain comparison with the shelf would tempt the planner to use the index of keys.
export const isOn = (shelf: Shelf) =>
  sql<boolean>`shelf % ${sql.lit(SHELVES_PER_DATASET)} = ${sql.lit(SHELF_NUMBERS[shelf])}`;
