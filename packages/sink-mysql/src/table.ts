import { type ChangeSink, parseOptions } from '@sync/core';
import {
  type Sql,
  type TableDialect,
  type TableOptions,
  tableId,
  tableOptionsShape,
  tableSink,
  timeoutOption,
} from '@sync/sql';
import { sql } from 'kysely';
import { z } from 'zod';
import { definitionOf, describeTable, EXACT_COLLATIONS, withExactNames } from './describe-table.ts';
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

// As bytes, so that the pool's character set does not touch them.
const asText = (value: Sql) => sql`cast(convert(${value} using utf8mb4) as binary)`;

/** `modify` forgets whatever it is not told again, such as a default or a comment. */
const retype: TableDialect['retype'] = async (db, name, column, type) => {
  const [table, id] = [tableId(name), sql.id(column.name)];
  if (column.capacity.kind === 'text') {
    // It would round what has more places, and outside strict mode make 0 of other text.
    const number = sql.lit(type === 'bigint' ? '^-?[0-9]{1,18}$' : '^-?[0-9]{1,35}([.][0-9]{1,30})?$');
    const { rows } = await sql`select 1 from ${table} where ${id} not regexp ${number} limit 1`.execute(db);
    if (rows.length > 0) return;
  }
  const start = `  ${id.compile(db).sql} `;
  const lines = (await withExactNames(db, () => definitionOf(db, table))).split('\n');
  const line = lines.find((line) => line.startsWith(start))?.slice(start.length) ?? '';
  const rest = line
    .replace(/^\S+( CHARACTER SET \w+)?( COLLATE \w+)?|,$/g, '')
    // MySQL takes a default for long text only as an expression.
    .replace(/^( NOT NULL)? DEFAULT ('[^']*')/, type === TEXT ? '$1 DEFAULT ($2)' : '$&');
  await sql`alter table ${table} modify ${id} ${sql.raw(type + rest)}`.execute(db);
  if (type !== TEXT) return;
  // The old values are spelled as the records have them, and not as the old column showed them.
  if (column.type === 'tinyint(1)') {
    await sql`update ${table} set ${id} = if(${id} = '1', 'true', 'false') where ${id} in ('0', '1')`.execute(
      db,
    );
  } else if (column.capacity.kind !== 'integer') {
    await sql`update ${table} set ${id} = trim(trailing '.' from trim(trailing '0' from ${id}))
      where ${id} like '%.%'`.execute(db);
  }
};

const dialect: Omit<TableDialect, 'driver' | 'address'> = {
  // JSON is text, as it is in MariaDB; MySQL's JSON functions read that too. No view blocks a change of type here.
  types: {
    string: TEXT,
    id: TEXT,
    integer: 'bigint',
    decimal: 'decimal(65,30)',
    boolean: 'tinyint(1)',
    date: 'datetime(6)',
    json: TEXT,
    mixed: TEXT,
  },
  narrowTypes: {
    bigint: 'integer',
    'decimal(65,30)': 'decimal',
    'tinyint(1)': 'boolean',
    'datetime(6)': 'date',
  },
  holdsNul: true,
  // MySQL waits at least a second, and MariaDB, which alone reads the comment, not at all. The driver undoes it.
  impatience: ['set session lock_wait_timeout = 1 /*M! - 1 */'],
  chain: (end) => `${end} and chain`,
  async locate(db, { table }) {
    const { rows } = await sql<{ Variable_name: string; Value: string }>`show global variables
      where variable_name in ('server_uuid', 'hostname', 'port', 'datadir', 'lower_case_table_names')`.execute(
      db,
    );
    const { server_uuid, hostname, port, datadir, lower_case_table_names } = Object.fromEntries(
      rows.map(({ Variable_name, Value }) => [Variable_name, Value]),
    );
    const { rows: names } = await sql<{ name: string }>`select ${asText(sql`database()`)} as name`.execute(
      db,
    );
    const path = [names[0]?.name ?? '', table].map((name) =>
      lower_case_table_names === '0' ? name : name.toLowerCase(),
    );
    // MariaDB has no id of its own.
    return [server_uuid ?? `${hostname}:${port}${datadir}`, ...path];
  },
  describe: describeTable,
  async keyType(db, count, numbered) {
    const { rows } = await sql<{
      name: string;
    }>`select collation_name as name from information_schema.collations
      where collation_name in (${sql.join(EXACT_COLLATIONS.map(sql.lit))})`.execute(db);
    const length = Math.floor((INDEX_CHARACTERS - Number(numbered)) / count);
    return `varchar(${length}) collate ${rows[0]?.name ?? 'utf8mb4_bin'}`;
  },
  create: (table, definitions, mark) => [
    sql`create table ${table} (${definitions})
      engine = InnoDB row_format = dynamic character set utf8mb4 comment ${sql.lit(mark)}`,
  ],
  unmark: (table) => sql`alter table ${table} comment ''`,
  retype,
  onConflict(key, updated) {
    const given = (name: string) => sql`values(${sql.id(name)})`;
    // On the row of another key, this makes a duplicate of the key, and so fails instead of overwriting that row.
    const guards = key.map(
      (name) => sql`${sql.id(name)} = if(${sql.id(name)} = ${given(name)}, ${sql.id(name)}, ${given(name)})`,
    );
    const updates = updated.map((name) => sql`${sql.id(name)} = ${given(name)}`);
    return sql`on duplicate key update ${sql.join([...guards, ...updates])}`;
  },
  show: (value, { type }) => asText(/^bit|zerofill$/.test(type) ? sql`${value} + 0` : value),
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
 * ```ts
 * import { mysqlTable } from '@sync/sink-mysql';
 * import mysql from 'mysql2/promise';
 *
 * const pool = mysql.createPool('mysql://sync@localhost/shop');
 * export const sink = mysqlTable({ pool, table: 'materials', create: true });
 * ```
 */
export function mysqlTable(options: MysqlTableOptions): ChangeSink<object> {
  const shape = z.strictObject({ pool: poolOption, timeoutMs: timeoutOption, ...tableOptionsShape });
  const { pool, timeoutMs, ...settings } = parseOptions('mysqlTable', shape, options);
  return tableSink({ ...dialect, driver: mysqlDriver(pool, timeoutMs), address: addressOf(pool) }, settings);
}
