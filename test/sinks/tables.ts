import { encodeKey } from '@sync/core';
import { mysqlTable } from '@sync/sink-mysql';
import { postgresTable } from '@sync/sink-postgres';
import { sqliteTable } from '@sync/sink-sqlite';
import mysql from 'mysql2/promise';
import pg from 'pg';
import { onTestFinished } from 'vitest';
import { query } from '../servers/index.ts';

/** Table sinks into the database at `url`, on a pool of one connection that ends with the test. */
export function tablesIn(kind, url, poolOptions = {}) {
  const pool =
    kind === 'postgres'
      ? new pg.Pool({ connectionString: url, max: 1, ...poolOptions })
      : kind === 'mysql' && mysql.createPool({ uri: url, connectionLimit: 1, ...poolOptions });
  const sinks = [];
  onTestFinished(async () => {
    for (const sink of sinks) await sink.close();
    if (pool) await pool.end();
  });
  const make = { sqlite: sqliteTable, postgres: postgresTable, mysql: mysqlTable }[kind];
  const mark = kind === 'mysql' ? '`' : '"';
  return {
    pool,
    sink(options) {
      sinks.push(make({ ...(pool ? { pool } : { path: url }), table: 'items', ...options }));
      return sinks.at(-1);
    },
    run: (sql) => query(url, sql),
    quote: (name) => mark + name.replaceAll(mark, mark + mark) + mark,
    /** Runs statements one by one. */
    async runAll(...statements) {
      for (const sql of statements) await query(url, sql);
    },
    /** The rows of `select <columns> <rest>`, each as its values' texts joined by spaces, in the order of those. */
    async rows(columns, rest = 'from items') {
      const texts = columns.map(
        (name, i) => `cast(${name} as ${kind === 'mysql' ? 'char' : 'text'}) as v${i}`,
      );
      const rows = await query(url, `select ${texts} ${rest}`);
      return rows.map((row) => Object.values(row).map(String).join(' ')).sort();
    },
    /** A primary key that the database numbers. */
    identity: {
      sqlite: 'integer primary key',
      postgres: 'integer generated always as identity primary key',
      mysql: 'integer auto_increment primary key',
    }[kind],
    /** One column as text, in the order of the texts. */
    async column(name) {
      const rows = await query(
        url,
        `select cast(${name} as ${kind === 'mysql' ? 'char' : 'text'}) as value from items`,
      );
      return rows.map(({ value }) => value).sort();
    },
  };
}

export const upsert = (record, key = record.code) => ({ op: 'upsert', key: encodeKey(key), record });
export const remove = (record, key = record.code) => ({ ...upsert(record, key), op: 'delete' });

export const upserts = (records) =>
  Object.entries(records).map(([code, fields]) => upsert({ code, ...fields }));

/** What the engine tells a sink. Fields are text unless `types` gives a type, or all that is known of a field. */
function contextFor(changes, types, strategy) {
  const names = new Set([...Object.keys(types), ...changes.flatMap(({ record }) => Object.keys(record))]);
  const fields = [...names].map((name) => {
    const known = Object.hasOwn(types, name) ? types[name] : 'string';
    return { name, ...(typeof known === 'string' ? { type: known } : known) };
  });
  return { namespace: 'default', strategy, fields, signal: new AbortController().signal };
}

/** Writes as the engine does, and gives each refused key's reason. */
export async function send(sink, changes, types = {}, strategy = 'items') {
  const { rejected } = await sink.write(changes, contextFor(changes, types, strategy));
  return Object.fromEntries(rejected.map(({ key, reason }) => [key, reason]));
}

/** Compares as the engine does, and gives all the differences as one. */
export async function differences(sink, changes, types = {}, strategy = 'items') {
  async function* batches() {
    for (let start = 0; start < changes.length; start += 1000) yield changes.slice(start, start + 1000);
  }
  const found = { stale: [], extra: [] };
  for await (const { stale = [], extra = [], ...rest } of sink.compare(
    batches(),
    contextFor(changes, types, strategy),
  )) {
    found.stale.push(...stale);
    found.extra.push(...extra);
    Object.assign(found, rest);
  }
  return found;
}

export const NO_DIFFERENCES = { stale: [], extra: [] };

/** Counts the round trips on the connections that a PostgreSQL or MySQL pool lends. */
export function countQueries(pool) {
  const tally = { queries: 0 };
  const counted = new WeakSet();
  (pool.pool ?? pool).on('acquire', (connection) => {
    if (counted.has(connection)) return;
    counted.add(connection);
    for (const method of ['query', 'execute'].filter((method) => connection[method])) {
      const run = connection[method].bind(connection);
      connection[method] = (...values) => {
        tally.queries++;
        return run(...values);
      };
    }
  });
  return tally;
}
