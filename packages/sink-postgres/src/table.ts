import { type ChangeSink, parseOptions } from '@sync/core';
import {
  type Capacity,
  codeOf,
  groupKeys,
  nameOption,
  type TableDialect,
  type TableOptions,
  tableId,
  tableOptionsShape,
  tableSink,
  timeoutOption,
} from '@sync/sql';
import { sql } from 'kysely';
import { z } from 'zod';
import { postgresDriver } from './driver.ts';
import { type PostgresPool, poolOption, settingsOf } from './pool.ts';

/** Options of {@link postgresTable}. */
export interface PostgresTableOptions extends TableOptions {
  /** The host's `pg` pool, which the sink never closes. */
  pool: PostgresPool;
  /** How long to wait for a connection, and for the answer to each statement. Default 30,000. */
  timeoutMs?: number;
  /** The table's schema. By default the search path decides. */
  schema?: string;
}

function capacityOf(type: string): Capacity {
  const [size, scale] = (type.match(/-?\d+/g) ?? []).map(Number);
  if (/^(smallint|integer|bigint)$/.test(type)) return { kind: 'integer' };
  if (/^numeric(\(.*\))?$/.test(type)) return { kind: 'decimal', scale };
  if (type === 'money') return { kind: 'decimal', scale: 2 };
  if (type === 'real' || type === 'double precision')
    return { kind: 'float', bits: type === 'real' ? 32 : 64 };
  if (type === 'boolean') return { kind: 'boolean' };
  if (/^jsonb?$/.test(type)) return { kind: 'json' };
  if (type === 'date') return { kind: 'time' };
  if (/^time.* zone$/.test(type)) {
    return {
      kind: 'time',
      fraction: size ?? 6,
      zoned: type.includes('with '),
      dateless: /^time\b/.test(type),
    };
  }
  return { kind: 'text', length: type.startsWith('character') ? size : undefined };
}

const dialect: Omit<TableDialect, 'driver' | 'address'> = {
  types: {
    string: 'text',
    id: 'text',
    date: 'text',
    integer: 'bigint',
    decimal: 'numeric',
    boolean: 'boolean',
    json: 'jsonb',
  },
  reservedNames: ['tableoid', 'xmin', 'cmin', 'xmax', 'cmax', 'ctid'],
  settings: [
    // Until it is analysed, a growing table would be scanned whole for each list of keys.
    'set local enable_seqscan = off',
    'set local jit = off',
    // Keys are read back as text.
    'set local datestyle = iso',
  ],
  async describe(db, name) {
    const relation = sql`to_regclass(${tableId(name).compile(db).sql})`;
    // The cast names no length: an explicit cast to varchar(n) cuts text short, where an insert refuses it.
    const { rows: columns } = await sql<{ name: string; type: string; cast: string; strict: string }>`
      select attname as name, format_type(base, modifier) as type, format_type(base, -1) as cast,
        not exists (select from pg_index, pg_collation c where indrelid = attrelid and not collisdeterministic
          and (c.oid = attcollation or c.oid = any(indcollation))) as strict
      from pg_attribute, lateral (
        with recursive types (base, modifier, depth) as (
          select atttypid, atttypmod, 0 union all
          select typbasetype, typtypmod, depth + 1 from types join pg_type on oid = base and typtype = 'd')
        select base, modifier from types order by depth desc limit 1) beneath_domains
      where attrelid = ${relation} and attnum > 0 and not attisdropped order by attnum`.execute(db);
    const { rows: indexed } = await sql<{ index: string; name: string }>`
      select indexrelid as index, attname as name
      from pg_index join pg_attribute on attrelid = indrelid and attnum = any(indkey[0:indnkeyatts - 1])
      where indrelid = ${relation} and indisunique and indisvalid and indpred is null and indexprs is null
      order by indisprimary desc, indexrelid`.execute(db);
    return {
      columns: columns.map(({ strict, ...column }) => ({
        ...column,
        capacity: capacityOf(column.type),
        exact: strict === 't' && /^(text|character varying|smallint|integer|bigint)$/.test(column.cast),
      })),
      uniqueKeys: groupKeys(indexed),
    };
  },
  retype: (table, column, type) => [
    sql`alter table ${table} alter column ${sql.id(column)} type ${sql.raw(type)}`,
  ],
  // One row hit twice, bad data, a constraint, a value too large for its index, or an exception from a trigger.
  refuses: (error) => /^(21000|2[23]...|54000|P0001)$/.test(codeOf(error)),
};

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
 * const sink = postgresTable({ pool, table: 'materials', create: true });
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
    { ...dialect, driver: postgresDriver(pool, timeoutMs), address: addressOf(pool) },
    settings,
  );
}
