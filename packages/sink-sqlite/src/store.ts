import { parseOptions } from '@sync/core';
import { type SqlStore, type StoreDialect, sqlStore } from '@sync/sql';
import { sql } from 'kysely';
import { z } from 'zod';
import { sqliteDriver } from './driver.ts';
import { views } from './views.ts';

const dialect: Omit<StoreDialect, 'driver'> = {
  types: { serial: 'integer primary key autoincrement', exact: () => 'text', text: 'text' },
  tableOptions: (narrow) => (narrow ? 'without rowid' : ''),
  async prepare(db) {
    // A long log lets one checkpoint write an index page that many commits changed.
    for (const setting of [
      'journal_mode = wal',
      'wal_autocheckpoint = 8000',
      'journal_size_limit = 100000000',
    ]) {
      await sql.raw(`pragma ${setting}`).execute(db);
    }
  },
  rowLocks: false,
  skipDuplicates: () => sql`on conflict do nothing`,
  // To be able to undo one statement alone, SQLite would first copy each page that it changes.
  insertVerb: 'insert or fail',
  // Each commit logs every index page that it touches, and keys come in no order. More would cost memory.
  commitSize: 1500,
  searchSize: 5000,
  among({ where, column, values }) {
    const list = typeof values[0] === 'bigint' ? `[${values}]` : JSON.stringify(values);
    return sql`${where} and ${sql.id(column)} in (select value from json_each(${list}))`;
  },
  views,
};

/**
 * A store in a SQLite file, which is created on first use. Processes on one machine can share the file.
 *
 * @example
 * ```ts
 * import { sqliteStore } from '@sync/sink-sqlite';
 *
 * export const store = sqliteStore('sync.db');
 * ```
 */
export function sqliteStore(path: string): SqlStore {
  const file = parseOptions(
    'sqliteStore',
    z.string('expected the path of a file, such as "sync.db"').min(1),
    path,
  );
  return sqlStore({ ...dialect, driver: sqliteDriver(file) });
}
