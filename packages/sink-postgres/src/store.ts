import { parseOptions, SyncError } from '@sync/core';
import { type IndexSearch, type SqlStore, type StoreDialect, sqlStore, timeoutOption } from '@sync/sql';
import { type RawBuilder, sql } from 'kysely';
import { z } from 'zod';
import { postgresDriver } from './driver.ts';
import { type PostgresPool, poolOption } from './pool.ts';
import { textArray } from './text-array.ts';
import { views } from './views.ts';

export interface PostgresStoreOptions {
  /** The host's `pg` pool, which the store never closes. The tables go in the first schema of its search path. */
  pool: PostgresPool;
  /** How long to wait for a connection, and for the answer to each statement. Default 30,000. */
  timeoutMs?: number;
}

/**
 * One probe of the index for each value. Given `= any(…)`, the planner reads a whole shelf when it takes the shelf
 * for small, as it does with any that is newer than its statistics.
 */
function probes(
  { table, where, column, values }: IndexSearch,
  selection: RawBuilder<unknown>,
  end: RawBuilder<unknown>,
) {
  const value = column === 'position' ? sql`wanted.value::bigint` : sql`wanted.value`;
  return sql`select found.* from unnest(${textArray(values)}::text[]) with ordinality wanted (value, rank),
    lateral (select ${selection} from ${sql.table(table)} where ${where} and ${sql.id(column)} = ${value} ${end}) found`;
}

const dialect: Omit<StoreDialect, 'driver'> = {
  types: {
    serial: 'bigint generated always as identity primary key',
    exact: () => 'text collate "C"',
    text: 'text',
  },
  tableOptions: () => '',
  async prepare(db) {
    const { rows } = await sql<{ server_encoding: string }>`show server_encoding`.execute(db);
    const encoding = rows[0]?.server_encoding;
    if (encoding === 'UTF8' || encoding === 'SQL_ASCII') return;
    throw new SyncError(
      'STORE_FAILED',
      `The PostgreSQL database has the encoding ${encoding}, which cannot hold all text. Use one created with ENCODING 'UTF8'.`,
    );
  },
  async lockFormat(db) {
    await sql`select pg_advisory_xact_lock(hashtext('sync_format'), hashtext(current_schema()))`.execute(db);
    return undefined;
  },
  rowLocks: true,
  // The server's own timeout does not run while it is in the middle of a message from or to the client.
  async evict(db, row) {
    await sql`select pg_terminate_backend(pid) from pg_stat_activity
      where backend_xid = (select xmax from sync_datasets where ${row}) and usename = session_user
        and wait_event_type = 'Client' and state_change < clock_timestamp() - interval '5 seconds'`.execute(
      db,
    );
  },
  planner: [
    'enable_seqscan',
    'enable_bitmapscan',
    'enable_sort',
    'enable_hashjoin',
    'enable_mergejoin',
    'enable_material',
    'jit',
  ].map((setting) => `set local ${setting} = off`),
  skipDuplicates: () => sql`on conflict do nothing`,
  // More would raise the estimated cost to where the server spends time compiling the query.
  searchSize: 2000,
  among: (search) => sql`ctid = any(array(${probes(search, sql`ctid`, sql`offset 0`)}))`,
  postings: (search, limit) =>
    sql`${probes(search, sql`dataset, term, position`, sql`order by position limit ${limit}`)}
      order by wanted.rank limit ${limit}`,
  views,
};

/**
 * A store in PostgreSQL.
 *
 * @example
 * ```ts
 * import { postgresStore } from '@sync/sink-postgres';
 * import pg from 'pg';
 *
 * export const store = postgresStore({ pool: new pg.Pool({ connectionString: process.env.DATABASE_URL }) });
 * ```
 */
export function postgresStore(options: PostgresStoreOptions): SqlStore {
  const shape = z.strictObject({ pool: poolOption, timeoutMs: timeoutOption });
  const { pool, timeoutMs } = parseOptions('postgresStore', shape, options);
  return sqlStore({ ...dialect, driver: postgresDriver(pool, timeoutMs) });
}
