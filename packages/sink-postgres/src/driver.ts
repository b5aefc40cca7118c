import { chunks } from '@sync/core';
import {
  type Column,
  codeOf,
  type Driver,
  type Statement,
  splitRows,
  type Trouble,
  valuesOf,
} from '@sync/sql';
import { PostgresAdapter, PostgresIntrospector, PostgresQueryCompiler } from 'kysely';
import { connect, isRunning } from './connection.ts';
import { guardPool } from './guard.ts';
import { type PostgresPool, settingsOf } from './pool.ts';
import { textArray } from './text-array.ts';

const TROUBLES: Record<string, Trouble> = {
  '40001': 'conflict',
  '40P01': 'conflict',
  '55P03': 'lock-timeout',
  '42P01': 'missing-table',
};

// Each column is one parameter, so only the size of a message needs a limit.
const LIMITS = { rows: 10_000, cells: Number.POSITIVE_INFINITY, characters: 4_000_000 };

const WRITES_TOGETHER = 5;

function rows(columns: readonly Column[]): Statement[] {
  const lists = valuesOf(columns);
  let listed = 0;
  const selection = columns.map((column) =>
    'constant' in column ? BigInt(column.constant) : `unnest($${++listed}::text[])::${column.type ?? 'text'}`,
  );
  return splitRows(columns, LIMITS).map(([start, end]) => ({
    sql: `select ${selection}`,
    parameters: lists.map((list) => textArray(list.slice(start, end))),
  }));
}

/** Each round trip waits for a turn of the busy event loop, so writes go as the parts of one statement. */
function asOne(writes: readonly Statement[]): Statement {
  const parts = writes.map(({ sql }, index) => `part${index} as (${sql})`);
  let numbered = 0;
  return {
    sql: `with ${parts} select`.replace(/\$\d+/g, () => `$${++numbered}`),
    parameters: writes.flatMap(({ parameters }) => parameters),
  };
}

/** Talks to PostgreSQL through the host's pool. Its settings last for one transaction. */
export function postgresDriver(pool: PostgresPool, timeoutMs: number): Driver {
  const guard = guardPool(pool);
  return {
    name: 'PostgreSQL',
    kysely: {
      createAdapter: () => new PostgresAdapter(),
      createQueryCompiler: () => new PostgresQueryCompiler(),
      createIntrospector: (db) => new PostgresIntrospector(db),
    },
    server: { timeoutMs, isRunning: (start) => isRunning(pool, timeoutMs, start) },
    connect(_stallMs, wait) {
      guard.raise();
      return connect(pool, timeoutMs, wait);
    },
    begin: (stallMs) => [
      'begin isolation level read committed',
      `set local idle_in_transaction_session_timeout = ${Math.ceil(stallMs)}`,
      `set local lock_timeout = ${Math.ceil(stallMs) + 1000}`,
    ],
    rows,
    together: (writes) => chunks(writes, WRITES_TOGETHER).map(asOne),
    passwords: () => [settingsOf(pool).password],
    diagnose: (error) => TROUBLES[codeOf(error)],
    close: async () => guard.lower(),
  };
}
