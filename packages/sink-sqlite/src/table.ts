import { realpath } from 'node:fs/promises';
import { resolve } from 'node:path';
import { type ChangeSink, parseOptions } from '@sync/core';
import {
  codeOf,
  type TableDialect,
  type TableOptions,
  tableId,
  tableOptionsShape,
  tableSink,
} from '@sync/sql';
import { sql } from 'kysely';
import { z } from 'zod';
import { describeTable } from './describe-table.ts';
import { sqliteDriver } from './driver.ts';
import { asNumber } from './projection.ts';

/** Options of {@link sqliteTable}. */
export interface SqliteTableOptions extends TableOptions {
  /** The database file. It may be the store's. */
  path: string;
}

/**
 * A column's type cannot be changed, so its values move to a new one. SQLite drops no column that an index, view or
 * trigger names, so those are dropped and made again, all in the transaction.
 */
const retype: TableDialect['retype'] = async (db, name, column, type) => {
  const { rows: dependents } = await sql<{ type: string; name: string; sql: string }>`
    select type, name, sql from sqlite_master
    where type in ('view', 'trigger') or (type = 'index' and sql is not null and tbl_name = ${name.table} collate nocase)
    order by type = 'trigger', rowid`.execute(db);
  const { rows: defaults } = await sql<{ clause: string }>`
    select iif("notnull", 'not null ', '') || 'default ' || dflt_value as clause
    from pragma_table_info(${name.table}) where name = ${column.name} and dflt_value is not null`.execute(db);
  const [table, id] = [tableId(name), sql.id(column.name)];
  const value =
    {
      boolean: sql`case ${id} when 1 then 'true' when 0 then 'false' else ${id} end`,
      text: sql`coalesce(${asNumber(sql`${table}.${id}`)}, ${id})`,
    }[column.type] ?? id;
  const statements = [
    ...dependents.toReversed().map(({ type, name }) => sql`drop ${sql.raw(type)} ${sql.id(name)}`),
    sql`alter table ${table} add column _widened ${sql.raw(type)} ${sql.raw(defaults[0]?.clause ?? '')}`,
    sql`update ${table} set _widened = ${value}`,
    sql`alter table ${table} drop column ${id}`,
    sql`alter table ${table} rename column _widened to ${id}`,
    ...dependents.map((dependent) => sql.raw(dependent.sql)),
  ];
  for (const statement of statements) await statement.execute(db);
};

const dialect: Omit<TableDialect, 'driver' | 'address'> = {
  // A column with no type keeps every value as it is given: a number as a number, and longer digits as text.
  types: {
    string: 'text',
    id: 'text',
    json: 'text',
    integer: '',
    decimal: '',
    boolean: 'boolean',
    date: '',
    mixed: '',
  },
  narrowTypes: { integer: 'integer', boolean: 'boolean' },
  settings: ['pragma defer_foreign_keys = on'],
  seeksTuples: true,
  async locate(db, { table }) {
    const { rows } = await sql<{
      file: string;
    }>`select file from pragma_database_list where name = 'main'`.execute(db);
    const file = rows[0]?.file;
    // SQLite takes a name in any letter case, but only for ASCII.
    return [
      file ? await realpath(file) : ':memory:',
      table.replace(/[A-Z]/g, (letter) => letter.toLowerCase()),
    ];
  },
  describe: describeTable,
  // Tables have no comments. The mark is the name of an index that holds no rows.
  create: (table, definitions, mark) => [
    sql`create table ${table} (${definitions})`,
    sql`drop index if exists ${sql.id(mark)}`,
    sql`create index ${sql.id(mark)} on ${table} (0 + 0) where 0`,
  ],
  unmark: (_table, mark) => sql`drop index if exists ${sql.id(mark)}`,
  retype,
  // A cast to text would keep 15 digits.
  show: (value) => value,
  refuses: (error) => /^SQLITE_(CONSTRAINT|MISMATCH|TOOBIG)/.test(codeOf(error)),
};

/**
 * A sink that keeps a SQLite table equal to the dataset.
 *
 * @example
 * ```ts
 * import { sqliteTable } from '@sync/sink-sqlite';
 *
 * export const sink = sqliteTable({ path: 'shop.db', table: 'materials', create: true });
 * ```
 */
export function sqliteTable(options: SqliteTableOptions): ChangeSink<object> {
  const shape = z.strictObject({ path: z.string().min(1), ...tableOptionsShape });
  const { path, ...settings } = parseOptions('sqliteTable', shape, options);
  return tableSink({ ...dialect, driver: sqliteDriver(path), address: `sqlite:${resolve(path)}` }, settings);
}
