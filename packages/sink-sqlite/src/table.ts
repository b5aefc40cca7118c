import { resolve } from 'node:path';
import { type ChangeSink, parseOptions } from '@sync/core';
import {
  type Capacity,
  codeOf,
  groupKeys,
  type TableDialect,
  type TableOptions,
  tableOptionsShape,
  tableSink,
} from '@sync/sql';
import { sql } from 'kysely';
import { z } from 'zod';
import { sqliteDriver } from './driver.ts';

/** Options of {@link sqliteTable}. */
export interface SqliteTableOptions extends TableOptions {
  /** The database file. It may be the store's. */
  path: string;
}

/** SQLite's rules for a column's affinity, in their order. */
function capacityOf(type: string): Capacity {
  if (type.includes('int')) return { kind: 'numeric' };
  if (/char|clob|text/.test(type)) return { kind: 'text' };
  if (/blob|^$/.test(type)) return { kind: 'untyped' };
  return /real|floa|doub/.test(type) ? { kind: 'float', bits: 64 } : { kind: 'numeric' };
}

const dialect: Omit<TableDialect, 'driver' | 'address'> = {
  // SQLite has no decimals. A column with no type keeps a number as a number, and longer digits as text.
  types: {
    string: 'text',
    id: 'text',
    date: 'text',
    integer: 'integer',
    decimal: '',
    boolean: 'boolean',
    json: 'text',
  },
  async describe(db, { table }) {
    const { rows: columns } = await sql<{ name: string; type: string; pk: bigint }>`
      select name, lower(type) as type, pk from pragma_table_info(${table})`.execute(db);
    const { rows: indexed } = await sql<{ index: string; name: string }>`
      select list.name as "index", info.name from pragma_index_list(${table}) list, pragma_index_info(list.name) info
      where list."unique" and not list.partial order by list.name, info.seqno`.execute(db);
    // An integer primary key has no index of its own.
    const primary = columns.filter(({ pk }) => pk > 0).map(({ name }) => ({ index: '', name }));
    return {
      columns: columns.map(({ name, type }) => ({ name, type, capacity: capacityOf(type) })),
      uniqueKeys: groupKeys([...primary, ...indexed]),
    };
  },
  // A column's type cannot be changed, so its values move to a new one.
  retype: (table, column, type) => [
    sql`alter table ${table} add column _widened ${sql.raw(type)}`,
    sql`update ${table} set _widened = ${sql.id(column)}`,
    sql`alter table ${table} drop column ${sql.id(column)}`,
    sql`alter table ${table} rename column _widened to ${sql.id(column)}`,
  ],
  refuses: (error) => /^SQLITE_(CONSTRAINT|MISMATCH|TOOBIG)/.test(codeOf(error)),
};

/**
 * A sink that keeps a SQLite table equal to the dataset.
 *
 * @example
 * const sink = sqliteTable({ path: 'shop.db', table: 'materials', create: true });
 */
export function sqliteTable(options: SqliteTableOptions): ChangeSink<object> {
  const shape = z.strictObject({ path: z.string().min(1), ...tableOptionsShape });
  const { path, ...settings } = parseOptions('sqliteTable', shape, options);
  return tableSink({ ...dialect, driver: sqliteDriver(path), address: `sqlite:${resolve(path)}` }, settings);
}
