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
      ? new pg.Pool({ connectionString: url, max: 1 })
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

/** Writes as the engine does, and gives each refused key's reason. Fields are text unless `types` says otherwise. */
export async function send(sink, changes, types = {}) {
  const names = new Set([...Object.keys(types), ...changes.flatMap(({ record }) => Object.keys(record))]);
  const fields = [...names].map((name) => ({
    name,
    type: Object.hasOwn(types, name) ? types[name] : 'string',
  }));
  const { rejected } = await sink.write(changes, { fields, signal: new AbortController().signal });
  return Object.fromEntries(rejected.map(({ key, reason }) => [key, reason]));
}
