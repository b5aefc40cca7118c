import { chunks } from '@sync/core';
import { type Expression, type SqlBool, sql } from 'kysely';
import type { Locked } from './dataset-row.ts';
import type { StoreDialect } from './dialect.ts';
import { NOT_ENDED, shelfId } from './tables.ts';
import { likeEntries, readyTables, removeRows } from './view/index-table.ts';

/** The table of entries, to be walked along one index. Kysely has no type for a table with a hint. */
export const entriesAlong = ({ forceIndex }: StoreDialect, index: 'primary' | 'sync_entries_by_key') =>
  sql`sync_entries ${forceIndex?.(index) ?? sql``}` as unknown as 'sync_entries';

/** Conditions that between them select these keys' entries on a shelf, each small enough for one statement. */
export const byKeys = (
  dialect: StoreDialect,
  shelf: number | Expression<number>,
  keys: readonly string[],
  filter: Expression<SqlBool>,
) =>
  chunks(keys, dialect.searchSize).map((values) =>
    dialect.among({
      table: 'sync_entries',
      where: sql`shelf = ${shelf} and ${filter}`,
      column: 'key',
      values,
    }),
  );

export interface Located {
  key: string;
  position: bigint;
}

/** Where the matching entries of these keys stand. */
export async function locate(
  { db, dialect }: Locked,
  shelf: number,
  keys: readonly string[],
  filter: Expression<SqlBool>,
): Promise<Located[]> {
  const found = [];
  for (const where of byKeys(dialect, shelf, keys, filter)) {
    found.push(await db.selectFrom('sync_entries').select(['key', 'position']).where(where).execute());
  }
  return found.flat().map(({ key, position }) => ({ key, position: BigInt(position) }));
}

/** Changes the version at which these keys' entries stop being current. */
function moveEnd(row: Locked, shelf: number, keys: readonly string[], from: number, to: number) {
  const { db, dialect, id } = row;
  for (const where of byKeys(dialect, shelf, keys, sql`ended = ${from}`)) {
    db.queue(db.updateTable('sync_entries').set({ ended: to }).where(where));
  }
  if (shelf !== shelfId(id, 'records')) return;
  for (const table of readyTables(row)) {
    for (const values of chunks(keys, dialect.searchSize)) {
      // `+ 0` stops the planner from choosing the index on `ended` over the one on the key.
      const where = dialect.among({
        table: table.name,
        where: sql`ended + 0 = ${from}`,
        column: 'key',
        values,
      });
      db.queue(db.updateTable(likeEntries(table)).set({ ended: to }).where(where));
    }
  }
}

/** Marks these keys' published entries as replaced by the draft's. */
export const supersede = (row: Locked, shelf: number, keys: readonly string[]) =>
  moveEnd(row, shelf, keys, NOT_ENDED, row.version + 1);

/** Makes these keys' published entries the newest again, once the draft's are removed. */
export const reinstate = (row: Locked, shelf: number, keys: readonly string[]) =>
  moveEnd(row, shelf, keys, row.version + 1, NOT_ENDED);

/** Removes entries with their terms. */
export function remove({ db, dialect, id }: Locked, positions: readonly bigint[]): void {
  for (const values of chunks(positions, dialect.searchSize)) {
    for (const table of ['sync_terms', 'sync_entries'] as const) {
      const where = dialect.among({ table, where: sql`dataset = ${id}`, column: 'position', values });
      db.queue(db.deleteFrom(table).where(where));
    }
  }
}

/** Takes entries out of the draft. */
export function withdraw(row: Locked, positions: readonly bigint[]): void {
  remove(row, positions);
  for (const table of readyTables(row)) removeRows(row, table, positions);
}

/** Groups items by their shelf, keeping their order. */
export function byShelf<T extends { shelf: unknown }>(items: readonly T[]): Map<T['shelf'], T[]> {
  const groups = new Map<T['shelf'], T[]>();
  for (const item of items) {
    const group = groups.get(item.shelf);
    if (group) group.push(item);
    else groups.set(item.shelf, [item]);
  }
  return groups;
}
