import { type Field, parseOptions } from '@sync/core';
import { type SqlStore, type StoreDialect, sqlStore } from '@sync/sql';
import { type RawBuilder, sql } from 'kysely';
import { z } from 'zod';
import { sqliteDriver } from './driver.ts';

function fieldValue(json: RawBuilder<unknown>, { name, type }: Field): RawBuilder<unknown> {
  // A path cannot spell a name that JSON escapes.
  const byPath = JSON.stringify(name) === `"${name}"` && name !== '';
  const path = sql.lit(`$."${name}"`);
  const member = (part: string) =>
    sql`(select ${sql.id(part)} from json_each(${json}) where key = ${sql.lit(name)})`;
  const value = byPath ? sql`json_extract(${json}, ${path})` : member('value');
  const kind = byPath ? sql`json_type(${json}, ${path})` : member('type');
  const digits = sql`cast(${value} as text)`;
  switch (type) {
    case 'integer':
      return sql`cast(case when cast(cast(${value} as integer) as text) = ${digits} then ${value} end as integer)`;
    case 'decimal':
      // SQLite has no decimals: digits that a double might round stay text.
      return sql`case when ${kind} in ('integer', 'real') then ${value}
        when cast(${digits} as numeric) = ${digits} then iif(length(${value}) <= 15, cast(${value} as numeric), ${value}) end`;
    case 'boolean':
      return sql`cast(case ${kind} when 'true' then 1 when 'false' then 0 end as integer)`;
    case 'json':
      return sql`cast(case ${kind} when 'text' then json_quote(${value}) when 'true' then 'true' when 'false' then 'false'
        else ${value} end as text)`;
    default:
      return digits;
  }
}

const dialect: Omit<StoreDialect, 'driver'> = {
  types: { serial: 'integer primary key autoincrement', exact: () => 'text', text: 'text' },
  tableOptions: (narrow) => (narrow ? 'without rowid' : ''),
  async prepare(db) {
    // A long log lets one checkpoint write an index page that many commits changed.
    for (const setting of [
      'journal_mode = wal',
      'wal_autocheckpoint = 16000',
      'journal_size_limit = 100000000',
    ]) {
      await sql.raw(`pragma ${setting}`).execute(db);
    }
  },
  rowLocks: false,
  skipDuplicates: () => sql`on conflict do nothing`,
  // To be able to undo one statement alone, SQLite would first copy each page that it changes.
  insertVerb: 'insert or fail',
  lookupSize: 5000,
  among({ where, column, values }) {
    const list = typeof values[0] === 'bigint' ? `[${values}]` : JSON.stringify(values);
    return sql`${where} and ${sql.id(column)} in (select value from json_each(${list}))`;
  },
  project: (json, fields) => ({ values: fields.map((field) => fieldValue(json, field)) }),
};

/**
 * A store in a SQLite file, which is created on first use. Processes on one machine can share the file.
 *
 * @example
 * const sync = createSync({ store: sqliteStore('sync.db'), strategies });
 */
export function sqliteStore(path: string): SqlStore {
  const file = parseOptions(
    'sqliteStore',
    z.string('expected the path of a file, such as "sync.db"').min(1),
    path,
  );
  return sqlStore({ ...dialect, driver: sqliteDriver(file) });
}
