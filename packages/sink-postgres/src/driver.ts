import {
  type Column,
  type Connection,
  chunks,
  codeOf,
  type Driver,
  plain,
  type Statement,
  splitRows,
  type Trouble,
  valuesOf,
} from '@sync/sql';
import { PostgresAdapter, PostgresIntrospector, PostgresQueryCompiler } from 'kysely';
import { guardPool } from './guard.ts';
import { type PostgresPool, type QueryReply, settingsOf } from './pool.ts';
import { textArray } from './text-array.ts';

const TROUBLES: Record<string, Trouble> = {
  '40001': 'conflict',
  '40P01': 'conflict',
  '55P03': 'lock-timeout',
  '42P01': 'missing-table',
};

// The server's last word before it hangs up; one that a failover made read-only; or no code at all, as when the pool's
// query_timeout leaves a query running.
const UNFIT_CONNECTION = /^(57P..|25006|)$/;

// Each column is one parameter, so only the size of a message needs a limit.
const LIMITS = { rows: 10_000, cells: Number.POSITIVE_INFINITY, characters: 4_000_000 };

const INSERTS_TOGETHER = 4;

// Every value comes as text, whatever parsers the host has set.
const types = { getTypeParser: () => (text: string) => text };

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

/** Each round trip waits for a turn of the busy event loop, so inserts go as the parts of one statement. */
function asOne(inserts: readonly Statement[]): Statement {
  const parts = inserts.map(({ sql }, index) => `part${index} as (${sql})`);
  let numbered = 0;
  return {
    sql: `with ${parts} select`.replace(/\$\d+/g, () => `$${++numbered}`),
    parameters: inserts.flatMap(({ parameters }) => parameters),
  };
}

/** Statements without parameters can share a message. */
function inFewestTrips(statements: readonly Statement[]): Statement[] {
  const trips: Statement[] = [];
  for (const statement of statements) {
    const joins = statement.parameters.length === 0 && trips.at(-1)?.parameters.length === 0;
    trips.push(joins ? plain(`${trips.pop()?.sql};${statement.sql}`) : statement);
  }
  return trips;
}

async function connect(pool: PostgresPool): Promise<Connection> {
  const client = await pool.connect();
  let lost: Error | undefined;
  const onError = (error: Error) => {
    lost ??= error;
  };
  client.on('error', onError);
  // A query cannot ask for text results on a client that is set to binary ones.
  const { binary } = client;
  client.binary = false;
  return {
    async run(statements) {
      if (lost) throw lost;
      let result: QueryReply | QueryReply[] = [];
      for (const { sql, parameters } of inFewestTrips(statements)) {
        result = await client.query({ text: sql, values: [...parameters], types }).catch((error) => {
          if (UNFIT_CONNECTION.test(codeOf(error))) onError(error);
          throw error;
        });
      }
      const last = [result].flat().at(-1);
      return { rows: last?.rows ?? [], numAffectedRows: BigInt(last?.rowCount ?? 0) };
    },
    async release(broken) {
      client.binary = binary;
      client.release(broken || lost !== undefined);
      client.removeListener('error', onError);
    },
  };
}

/** Talks to PostgreSQL through the host's pool. Its settings last for one transaction. */
export function postgresDriver(pool: PostgresPool): Driver {
  const guard = guardPool(pool);
  return {
    name: 'PostgreSQL',
    kysely: {
      createAdapter: () => new PostgresAdapter(),
      createQueryCompiler: () => new PostgresQueryCompiler(),
      createIntrospector: (db) => new PostgresIntrospector(db),
    },
    connect() {
      guard.raise();
      return connect(pool);
    },
    begin: (stallMs) => [
      'begin isolation level read committed',
      `set local idle_in_transaction_session_timeout = ${Math.ceil(stallMs)}`,
      `set local lock_timeout = ${Math.ceil(stallMs) + 1000}`,
    ],
    rows,
    together: (inserts) => chunks(inserts, INSERTS_TOGETHER).map(asOne),
    passwords: () => [settingsOf(pool).password],
    diagnose: (error) => TROUBLES[codeOf(error)],
    close: async () => guard.lower(),
  };
}
