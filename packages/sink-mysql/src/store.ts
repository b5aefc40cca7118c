import { parseOptions, SyncError } from '@sync/core';
import { type SqlStore, type StoreDialect, type StoreSession, sqlStore, timeoutOption } from '@sync/sql';
import { sql } from 'kysely';
import { z } from 'zod';
import { mysqlDriver } from './driver.ts';
import { type MysqlPool, poolOption } from './pool.ts';
import { viewsOn } from './views.ts';

export interface MysqlStoreOptions {
  /** The host's pool from `mysql2` or `mysql2/promise`, which the store never closes. It must name a database. */
  pool: MysqlPool;
  /** How long to wait for a connection, and for the answer to each statement. Default 30,000. */
  timeoutMs?: number;
}

// Named locks belong to the whole server.
const FORMAT_LOCK = sql`concat('sync_format ', hex(crc32(database())))`;
const FORMAT_WAIT_SECONDS = 60;

async function checkIsolation(db: StoreSession): Promise<void> {
  const { rows } = await sql<{ Value: string }>`show variables
      where variable_name in ('transaction_isolation', 'tx_isolation')`.execute(db);
  if (rows[0]?.Value !== 'READ-UNCOMMITTED') return;
  throw new SyncError(
    'STORE_FAILED',
    'The MySQL pool has the isolation level READ UNCOMMITTED, so readers could see a publish that then fails. Give the store a pool with any other level.',
  );
}

const dialect: Omit<StoreDialect, 'driver' | 'views' | 'prepare'> = {
  // Bytes, since even a binary collation may ignore trailing spaces.
  types: {
    serial: 'bigint auto_increment primary key',
    exact: (bytes) => `varbinary(${bytes})`,
    text: 'longblob',
  },
  tableOptions: () => 'engine = InnoDB row_format = dynamic',
  async lockFormat(db) {
    const { rows } = await sql<{
      granted: unknown;
    }>`select get_lock(${FORMAT_LOCK}, ${FORMAT_WAIT_SECONDS}) as granted`.execute(db);
    if (Number(rows[0]?.granted) !== 1) throw new Error('another process is still migrating its tables');
    return () => sql`do release_lock(${FORMAT_LOCK})`.execute(db);
  },
  rowLocks: true,
  forceIndex: (index) => sql`force index (${sql.id(index)})`,
  skipDuplicates: (column) => sql`on duplicate key update ${sql.id(column)} = ${sql.id(column)}`,
  // From 1,000 values on, MariaDB turns a list into a join.
  searchSize: 999,
  among: ({ where, column, values }) => sql`${where} and ${sql.id(column)} in (${sql.join<unknown>(values)})`,
};

/**
 * A store in MySQL 8 or MariaDB.
 *
 * @example
 * ```ts
 * import { mysqlStore } from '@sync/sink-mysql';
 * import mysql from 'mysql2/promise';
 *
 * export const store = mysqlStore({ pool: mysql.createPool('mysql://sync@localhost/shop') });
 * ```
 */
export function mysqlStore(options: MysqlStoreOptions): SqlStore {
  const shape = z.strictObject({ pool: poolOption, timeoutMs: timeoutOption });
  const { pool, timeoutMs } = parseOptions('mysqlStore', shape, options);
  const server = { isMariadb: false };
  return sqlStore({
    ...dialect,
    driver: mysqlDriver(pool, timeoutMs),
    views: viewsOn(server),
    async prepare(db) {
      await checkIsolation(db);
      const { rows } = await sql`select 1 from dual where version() like '%MariaDB%'`.execute(db);
      server.isMariadb = rows.length > 0;
    },
  });
}
