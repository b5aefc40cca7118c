import { borrow, type Connection, codeOf, plain, type Statement, type Wait, waitFor } from '@sync/sql';
import { guardPool } from './guard.ts';
import { lenderOf, type PostgresPool, poolLike, type QueryReply, socketOf } from './pool.ts';

// The server's last word before it hangs up; one that a failover made read-only; silence; or no code at all, as when the pool's
// query_timeout leaves a query running.
const UNFIT_CONNECTION = /^(57P..|25006|ETIMEDOUT|)$/;

// Every value comes as text, whatever parsers the host has set.
const types = { getTypeParser: () => (text: string) => text };

/** Statements without parameters can share a message. */
function inFewestTrips(statements: readonly Statement[]): Statement[] {
  const trips: Statement[] = [];
  for (const statement of statements) {
    const joins = statement.parameters.length === 0 && trips.at(-1)?.parameters.length === 0;
    trips.push(joins ? plain(`${trips.pop()?.sql};${statement.sql}`) : statement);
  }
  return trips;
}

export async function connect(pool: PostgresPool, timeoutMs: number, wait: Wait): Promise<Connection> {
  const client = await borrow(lenderOf(pool), timeoutMs);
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
        const answer = client.query({ text: sql, values: [...parameters], types });
        result = await wait(answer, () => socketOf(client).destroy()).catch((error) => {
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

/** Whether the server is at work on a statement that starts with this text, and not waiting for its client. */
export async function isRunning(pool: PostgresPool, timeoutMs: number, start: string): Promise<boolean> {
  const spare = poolLike(pool);
  guardPool(spare).raise();
  const sql = `select from pg_stat_activity
    where state = 'active' and starts_with(query, $1) and wait_event_type is distinct from 'Client'`;
  try {
    const connection = await connect(spare, timeoutMs, waitFor(timeoutMs));
    const { rows } = await connection
      .run([{ sql, parameters: [start] }])
      .finally(() => connection.release(true));
    return rows.length > 0;
  } finally {
    spare.end();
  }
}
