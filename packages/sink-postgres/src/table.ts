import { type ChangeSink, parseOptions } from '@sync/core';
import {
  codeOf,
  type Driver,
  nameOption,
  type TableDialect,
  type TableOptions,
  tableOptionsShape,
  tableSink,
  timeoutOption,
} from '@sync/sql';
import { sql } from 'kysely';
import { z } from 'zod';
import { describeTable, relationOf } from './describe-table.ts';
import { postgresDriver } from './driver.ts';
import { type PostgresPool, poolOption, settingsOf } from './pool.ts';
import { retype } from './retype.ts';

/** Options of {@link postgresTable}. */
export interface PostgresTableOptions extends TableOptions {
  /** The host's `pg` pool, which the sink never closes. */
  pool: PostgresPool;
  /** How long to wait for a connection, and for the answer to each statement. Default 30,000. */
  timeoutMs?: number;
  /** The table's schema. By default the search path decides. */
  schema?: string;
}

const dialect: Omit<TableDialect, 'driver' | 'address'> = {
  // Whole numbers are numeric too, since the next may have a fraction.
  types: {
    string: 'text',
    id: 'text',
    integer: 'numeric',
    decimal: 'numeric',
    boolean: 'boolean',
    date: 'timestamp',
    json: 'jsonb',
    mixed: 'text',
  },
  narrowTypes: {
    bigint: 'integer',
    numeric: 'decimal',
    boolean: 'boolean',
    'timestamp without time zone': 'date',
  },
  reservedNames: ['tableoid', 'xmin', 'cmin', 'xmax', 'cmax', 'ctid'],
  settings: [
    // Until it is analysed, a growing table would be scanned whole for each list of keys.
    'set local enable_seqscan = off',
    'set local jit = off',
    // Values are read back as text.
    'set local datestyle = iso',
    'set local extra_float_digits = 1',
    'set constraints all deferred',
  ],
  impatience: ['set local lock_timeout = 100', 'set local datestyle = iso'],
  seeksTuples: true,
  async locate(db, name) {
    const { rows } = await sql<Record<string, string>>`
      select current_database() as database, has_function_privilege('pg_control_system()', 'execute') as open,
        coalesce((select nspname from pg_class join pg_namespace n on n.oid = relnamespace
          where pg_class.oid = ${relationOf(db, name)}), ${name.schema ?? null}, current_schema()) as schema`.execute(
      db,
    );
    const { database, open, schema } = rows[0] ?? {};
    // Everyone may read the cluster's id, unless an administrator has taken that right away.
    const server =
      open === 't'
        ? sql`select system_identifier as id from pg_control_system()`
        : sql`select oid || '/' || current_setting('port') as id from pg_database where datname = current_database()`;
    return [Object((await server.execute(db)).rows[0]).id, database, schema, name.table];
  },
  describe: describeTable,
  create: (table, definitions, mark) => [
    sql`create table ${table} (${definitions})`,
    sql`comment on table ${table} is ${sql.lit(mark)}`,
  ],
  unmark: (table) => sql`comment on table ${table} is null`,
  retype,
  show: (value, { type }) => sql`cast(${type === 'money' ? sql`cast(${value} as numeric)` : value} as text)`,
  // One row hit twice, bad data, a constraint, a value too large for its index, or an exception from a trigger.
  refuses: (error) => /^(21000|2[23]...|54000|P0001)$/.test(codeOf(error)),
};

/** Lets the records' own values into columns that are `generated always as identity`. */
const overridingIdentities = (driver: Driver): Driver => ({
  ...driver,
  rows: (columns) =>
    driver.rows(columns).map((rows) => ({ ...rows, sql: `overriding system value ${rows.sql}` })),
});

/** Where the pool connects to. */
function addressOf(pool: PostgresPool): string {
  const { user, host, port, database, options: flags } = settingsOf(pool);
  // The user and the search path decide which schema a bare name is in.
  const searchPath = /search_path=\S+/.exec(flags ?? '');
  return `postgres://${user}@${host}:${port}/${database}${searchPath ? `?${searchPath}` : ''}`;
}

/**
 * A sink that keeps a PostgreSQL table equal to the dataset.
 *
 * @example
 * ```ts
 * import { postgresTable } from '@sync/sink-postgres';
 * import pg from 'pg';
 *
 * const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL });
 * export const sink = postgresTable({
 *   pool,
 *   table: 'orders',
 *   key: 'bill_no',
 *   lines: { field: 'lines', table: 'order_lines', parentKey: 'bill_no' },
 * });
 * ```
 */
export function postgresTable(options: PostgresTableOptions): ChangeSink<object> {
  const shape = z.strictObject({
    pool: poolOption,
    timeoutMs: timeoutOption,
    schema: nameOption.optional(),
    ...tableOptionsShape,
  });
  const { pool, timeoutMs, ...settings } = parseOptions('postgresTable', shape, options);
  return tableSink(
    { ...dialect, driver: overridingIdentities(postgresDriver(pool, timeoutMs)), address: addressOf(pool) },
    settings,
  );
}
