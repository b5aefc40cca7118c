import {
  type Column,
  type Connection,
  codeOf,
  type Driver,
  plain,
  type Statement,
  splitRows,
  type Trouble,
  valuesOf,
} from '@sync/sql';
import { PostgresAdapter, PostgresIntrospector, PostgresQueryCompiler } from 'kysely';
import type { PostgresPool } from './pool.ts';
import { textArray } from './text-array.ts';

const TROUBLES: Record<string, Trouble> = {
  '40001': 'conflict',
  '40P01': 'conflict',
  '55P03': 'lock-timeout',
  '42P01': 'missing-table',
};

// Each column is one parameter, so only the size of a message needs a limit.
const LIMITS = { rows: 10_000, cells: Number.POSITIVE_INFINITY, characters: 4_000_000 };

// Every value comes as text, whatever parsers the host has set.
const types = { getTypeParser: () => (text: string) => text };

const ignore = () => {};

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

async function connect(pool: PostgresPool): Promise<Connection> {
  // pg reports a lost connection as an event too, and an error event that nobody hears ends the process.
  if (pool.listenerCount('error') === 0) pool.on('error', ignore);
  const client = await pool.connect();
  let lost: Error | undefined;
  const onError = (error: Error) => {
    lost ??= error;
  };
  client.on('error', onError);
  return {
    async run(statements) {
      if (lost) throw lost;
      const inOneTrip = statements.every(({ parameters }) => parameters.length === 0);
      let result: { rows?: unknown[]; rowCount?: number | null } = {};
      for (const { sql, parameters } of inOneTrip
        ? [plain(statements.map(({ sql }) => sql).join(';'))]
        : statements) {
        result = await client.query({ text: sql, values: [...parameters], types }).catch((error) => {
          // Class 57P is the server's last word before it hangs up.
          if (codeOf(error).startsWith('57P')) onError(error);
          throw error;
        });
      }
      return { rows: result.rows ?? [], numAffectedRows: BigInt(result.rowCount ?? 0) };
    },
    async release(broken) {
      client.release(broken || lost !== undefined);
      client.removeListener('error', onError);
    },
  };
}

/** Talks to PostgreSQL through the host's pool. Its settings last for one transaction. */
export const postgresDriver = (pool: PostgresPool): Driver => ({
  name: 'PostgreSQL',
  kysely: {
    createAdapter: () => new PostgresAdapter(),
    createQueryCompiler: () => new PostgresQueryCompiler(),
    createIntrospector: (db) => new PostgresIntrospector(db),
  },
  connect: () => connect(pool),
  begin: (stallMs) => [
    'begin isolation level read committed',
    `set local idle_in_transaction_session_timeout = ${Math.ceil(stallMs)}`,
    `set local lock_timeout = ${Math.ceil(stallMs) + 1000}`,
  ],
  rows,
  diagnose: (error) => TROUBLES[codeOf(error)],
  close: async () => void pool.removeListener('error', ignore),
});
