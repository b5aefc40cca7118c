import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { mysqlStore } from '@sync/sink-mysql';
import { postgresStore } from '@sync/sink-postgres';
import { sqliteStore } from '@sync/sink-sqlite';
import mysql from 'mysql2/promise';
import pg from 'pg';

export type DatabaseKind = 'sqlite' | 'postgres' | 'mysql';

export const databaseKinds: DatabaseKind[] = ['sqlite', 'postgres', 'mysql'];

/** A whole number as a number, or as its digits if it is too large for one, as mysql2 gives it. */
const withNumber = ([name, value]: [string, unknown]) => [
  name,
  typeof value !== 'bigint' ? value : Number.isSafeInteger(Number(value)) ? Number(value) : String(value),
];

/** A connection as an outside reader has. `url` may be a SQLite file's path. */
export async function connect(
  url: string,
): Promise<{ query(sql: string): Promise<Record<string, unknown>[]>; end(): Promise<void> }> {
  if (url.startsWith('postgres')) {
    const client = new pg.Client(url);
    await client.connect();
    return { query: async (sql) => (await client.query(sql)).rows, end: () => client.end() };
  }
  if (url.startsWith('mysql:')) {
    // V8 can spend many minutes optimising the parser that mysql2 would generate for hundreds of columns.
    const connection = await mysql.createConnection({ uri: url, supportBigNumbers: true, disableEval: true });
    return {
      async query(sql) {
        const [rows] = await connection.query<mysql.RowDataPacket[]>(sql);
        return Array.isArray(rows) ? rows : [];
      },
      end: () => connection.end(),
    };
  }
  const file = new DatabaseSync(url, { timeout: 5000, readBigInts: true });
  return {
    query: async (sql) =>
      file
        .prepare(sql)
        .all()
        .map((row) => Object.fromEntries(Object.entries(row).map(withNumber))),
    end: async () => file.close(),
  };
}

/** Runs one statement on a connection of its own. */
export async function query(url: string, sql: string): Promise<Record<string, unknown>[]> {
  const connection = await connect(url);
  return connection.query(sql).finally(connection.end);
}

/** A store on a new pool, as a process of the host would have. `end` closes both. */
export function openStore(url: string, { connections = 4 } = {}) {
  const pool = url.startsWith('postgres')
    ? new pg.Pool({ connectionString: url, max: connections })
    : url.startsWith('mysql:')
      ? mysql.createPool({ uri: url, connectionLimit: connections })
      : undefined;
  const store = !pool
    ? sqliteStore(url)
    : pool instanceof pg.Pool
      ? postgresStore({ pool })
      : mysqlStore({ pool });
  return {
    store,
    async end() {
      await pool?.end();
      await store.close();
    },
  };
}

/** Makes an empty database on the server at `serverUrl`, or a path for a SQLite file if there is none. */
export async function createDatabase(
  serverUrl?: string,
  clauses = '',
): Promise<{ url: string; drop(): Promise<unknown> }> {
  if (!serverUrl) {
    const folder = mkdtempSync(join(tmpdir(), 'sync-sqlite-'));
    return {
      url: join(folder, 'sync.db'),
      drop: async () => rmSync(folder, { recursive: true, force: true }),
    };
  }
  const name = `sync_test_${randomBytes(6).toString('hex')}`;
  const force = serverUrl.startsWith('postgres') ? ' with (force)' : '';
  await query(serverUrl, `create database ${name} ${clauses}`);
  return {
    url: Object.assign(new URL(serverUrl), { pathname: name }).href,
    drop: () => query(serverUrl, `drop database ${name}${force}`),
  };
}
