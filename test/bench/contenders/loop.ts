import { DatabaseSync, type StatementSyncInstance } from '@photostructure/sqlite';
import ky from 'ky';
import pg from 'pg';
import { timed } from '../harness/timed.ts';
import type { YxcSite } from '../servers/yxc.ts';
import { eachPage, type Material } from './by-hand.ts';

// The least that serves `get` and `getBy('number')`: the record as JSON, under its id, with an index on its number.
const TABLE = `create table materials (id text primary key, number text not null, record text not null);
  create index materials_number on materials (number)`;
const UPSERT = 'on conflict (id) do update set number = excluded.number, record = excluded.record';

function sqliteTable(path: string) {
  const db = new DatabaseSync(path);
  // As durable as sqliteStore, with the same log and a larger cache. Its larger pages would slow commits as small as these.
  db.exec(`pragma journal_mode = wal; pragma synchronous = full; pragma wal_autocheckpoint = 16000;
    pragma cache_size = -16000; ${TABLE}`);
  const statements = new Map<number, StatementSyncInstance>();
  return {
    // One statement is one transaction.
    write(rows: Material[]) {
      const statement =
        statements.get(rows.length) ??
        db.prepare(`insert into materials values ${rows.map(() => '(?, ?, ?)')} ${UPSERT}`);
      statements.set(rows.length, statement);
      statement.run(...rows.flatMap((row) => [row.id, row.number, JSON.stringify(row)]));
    },
    close: () => db.close(),
  };
}

async function postgresTable(url: string) {
  const pool = new pg.Pool({ connectionString: url, max: 8 });
  await pool.query(TABLE);
  return {
    write: (rows: Material[]) =>
      pool.query({
        name: `upsert_${rows.length}`,
        text: `insert into materials values ${rows.map((_, i) => `($${3 * i + 1}, $${3 * i + 2}, $${3 * i + 3})`)} ${UPSERT}`,
        values: rows.flatMap((row) => [row.id, row.number, JSON.stringify(row)]),
      }),
    close: () => pool.end(),
  };
}

/** ky and p-limit, pages of 100, 8 at once, one prepared upsert a page, and no checks. */
export const loop = ({ site, database }: { site: YxcSite; database: string }) =>
  timed(async () => {
    const table = database.startsWith('postgres') ? await postgresTable(database) : sqliteTable(database);
    const rows = await eachPage(site, (url, init) => ky(url, init).json(), table.write);
    await table.close();
    return rows;
  });
