import { type ChangeSink, parseOptions } from '@sync/core';
import { type TableDialect, type TableOptions, tableOptionsShape, tableSink, timeoutOption } from '@sync/sql';
import { sql } from 'kysely';
import { z } from 'zod';
import { describeTable, EXACT_COLLATIONS } from './describe-table.ts';
import { mysqlDriver } from './driver.ts';
import { type MysqlPool, type PromisePool, poolOption, settingsOf } from './pool.ts';

/** Options of {@link mysqlTable}. */
export interface MysqlTableOptions extends TableOptions {
  /** The host's pool from `mysql2` or `mysql2/promise`, which the sink never closes. It must name a database. */
  pool: MysqlPool;
  /** How long to wait for a connection, and for the answer to each statement. Default 30,000. */
  timeoutMs?: number;
}

// InnoDB's 3,072 bytes, at four a character.
const INDEX_CHARACTERS = 768;
const TEXT = 'longtext character set utf8mb4';

// Refusals that have no SQLSTATE of their own: a row too large, data cut short, an incorrect value, no partition
// for it, a failed check, a character that the column's set lacks.
const REFUSALS = [1118, 1265, 1366, 1525, 1526, 3819, 3988];

const dialect: Omit<TableDialect, 'driver' | 'address'> = {
  // JSON is text, as it is in MariaDB; MySQL's JSON functions read that too.
  types: {
    string: TEXT,
    id: TEXT,
    date: TEXT,
    integer: 'bigint',
    decimal: 'decimal(65,30)',
    boolean: 'tinyint(1)',
    json: TEXT,
  },
  holdsNul: true,
  describe: describeTable,
  async creation(db, count) {
    const { rows } = await sql<{
      name: string;
    }>`select collation_name as name from information_schema.collations
      where collation_name in (${sql.join(EXACT_COLLATIONS.map(sql.lit))})`.execute(db);
    return {
      keyType: `varchar(${Math.floor(INDEX_CHARACTERS / count)}) collate ${rows[0]?.name ?? 'utf8mb4_bin'}`,
      options: 'engine = InnoDB row_format = dynamic character set utf8mb4',
    };
  },
  retype: (table, column, type) => [sql`alter table ${table} modify ${sql.id(column)} ${sql.raw(type)}`],
  onConflict(key, others) {
    const updates = others.map((name) => sql`${sql.id(name)} = values(${sql.id(name)})`);
    const unchanged = key.map((name) => sql`${sql.id(name)} = ${sql.id(name)}`);
    return sql`on duplicate key update ${sql.join(others.length ? updates : unchanged)}`;
  },
  // As bytes, so that the pool's character set does not touch them.
  asText: (column) => sql`cast(convert(${column} using utf8mb4) as binary)`,
  refuses(error) {
    const { sqlState, errno } = Object(error);
    return /^(22|23|45)/.test(sqlState ?? '') || REFUSALS.includes(errno);
  },
};

function addressOf(pool: PromisePool): string {
  const { host, port, socketPath, database } = settingsOf(pool);
  return `mysql://${socketPath ?? `${host}:${port}`}/${database}`;
}

/**
 * A sink that keeps a MySQL or MariaDB table equal to the dataset.
 *
 * @example
 * const sink = mysqlTable({ pool, table: 'materials', create: true });
 */
export function mysqlTable(options: MysqlTableOptions): ChangeSink<object> {
  const shape = z.strictObject({ pool: poolOption, timeoutMs: timeoutOption, ...tableOptionsShape });
  const { pool, timeoutMs, ...settings } = parseOptions('mysqlTable', shape, options);
  return tableSink({ ...dialect, driver: mysqlDriver(pool, timeoutMs), address: addressOf(pool) }, settings);
}
