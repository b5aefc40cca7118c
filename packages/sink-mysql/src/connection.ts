import { borrow, type Connection, codeOf, type Statement, type Wait, waitFor } from '@sync/sql';
import type { QueryResult } from 'kysely';
import {
  destroySocket,
  lenderOf,
  type MysqlConnection,
  type PromisePool,
  poolLike,
  type QueryOptions,
} from './pool.ts';

type Line = Pick<MysqlConnection, 'query' | 'execute' | 'unprepare'>;

// Rows are read the same way whatever the host has set on its pool.
const READING: Omit<QueryOptions, 'sql'> = {
  rowsAsArray: false,
  nestTables: false,
  namedPlaceholders: false,
  supportBigNumbers: true,
  bigNumberStrings: true,
  typeCast(_field, next) {
    const value = next();
    return Buffer.isBuffer(value) ? value.toString() : value;
  },
};

// After a failover, only a new connection finds the server that takes writes. mysql2's own pool.query() ends these too.
const READ_ONLY_ERRORS = [1290, 1792, 1836];

/** Text as a literal that no character set or SQL mode can read in another way. */
const hexLiteral = (text: string): string => `_utf8mb4 X'${Buffer.from(text).toString('hex')}'`;

/** The statements that give a session these settings, and that put the host's back. */
function override(settings: Record<string, string | number>) {
  const names = Object.keys(settings);
  return {
    enter: `set ${names.map((name) => `@sync_${name} = @@session.${name}, session ${name} = ${settings[name]}`)}`,
    leave: `set ${names.map((name) => `session ${name} = @sync_${name}, @sync_${name} = null`)}`,
  };
}

/** The connection, with a deadline for each answer. */
function watched(connection: MysqlConnection, wait: Wait): Line {
  let closed: unknown;
  const answer = async <T>(ask: () => Promise<T>) => {
    if (closed) throw closed;
    return wait(ask(), () => destroySocket(connection)).catch((error) => {
      if (codeOf(error) === 'ETIMEDOUT') closed = error;
      throw error;
    });
  };
  return {
    query: (options, values) => answer(() => connection.query(options, values)),
    execute: (options, values) => answer(() => connection.execute(options, values)),
    unprepare: (options) => closed ?? connection.unprepare(options),
  };
}

/** Borrows a connection. MySQL has no settings that end with a transaction, so they are undone on release. */
export async function connect(
  pool: PromisePool,
  { timeoutMs, stallMs, wait }: { timeoutMs: number; stallMs: number; wait: Wait },
): Promise<Connection> {
  const stallSeconds = Math.ceil(stallMs / 1000);
  const { enter, leave } = override({
    sql_mode: "'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION,NO_AUTO_VALUE_ON_ZERO'",
    autocommit: 1,
    completion_type: "'NO_CHAIN'",
    unique_checks: 1,
    sql_safe_updates: 0,
    sql_select_limit: '18446744073709551615',
    wait_timeout: stallSeconds,
    net_read_timeout: stallSeconds,
    net_write_timeout: stallSeconds,
    innodb_lock_wait_timeout: stallSeconds + 1,
    lock_wait_timeout: stallSeconds + 1,
  });
  const connection = await borrow(lenderOf(pool), timeoutMs);
  const line = watched(connection, wait);
  // The pool listens only for a connection's first error. With no listener, a second would hide the cause or crash the
  // process.
  const ignore = () => {};
  connection.on('error', ignore);
  await query(line, enter).catch((error) => {
    connection.destroy();
    throw error;
  });
  let readOnly = false;
  return {
    async run(statements) {
      let result: unknown;
      try {
        for (const statement of statements) result = await send(line, statement);
      } catch (error) {
        readOnly ||= READ_ONLY_ERRORS.includes(Object(error).errno);
        throw error;
      }
      return toResult(result);
    },
    async release(broken) {
      const restored = !broken && !readOnly && (await query(line, leave).then(Boolean, () => false));
      if (!restored) return connection.destroy();
      connection.removeListener('error', ignore);
      connection.release();
    },
  };
}

/** Whether the server is at work on a statement that starts with this text, and not waiting for its client. */
export async function isRunning(pool: PromisePool, timeoutMs: number, start: string): Promise<boolean> {
  const spare = poolLike(pool);
  const sql = `select 1 from information_schema.processlist
    where instr(cast(info as binary), cast(? as binary)) = 1 and coalesce(state, '') not regexp 'to (net|client)|from (net|client)'`;
  try {
    const connection = await connect(spare, { timeoutMs, stallMs: timeoutMs, wait: waitFor(timeoutMs) });
    const { rows } = await connection
      .run([{ sql, parameters: [start] }])
      .finally(() => connection.release(true));
    return rows.length > 0;
  } finally {
    spare.end().catch(() => {});
  }
}

// Only a list of values keeps an older mysql2 from looking for the pool's named placeholders.
const query = async (connection: Line, sql: string) => (await connection.query({ ...READING, sql }, []))[0];

const toResult = (result: unknown): QueryResult<unknown> =>
  Array.isArray(result)
    ? { rows: result }
    : { rows: [], numAffectedRows: BigInt(Object(result).affectedRows ?? 0) };

async function send(connection: Line, statement: Statement): Promise<unknown> {
  const { sql, parameters } = statement;
  if (Buffer.byteLength(sql) > sql.length && !(await speaksUnicode(connection))) {
    return sendAsUnicode(connection, statement);
  }
  if (parameters.length === 0) return query(connection, sql);
  const options = { ...READING, sql };
  try {
    return (
      await connection.execute(
        options,
        parameters.map((text) => Buffer.from(String(text))),
      )
    )[0];
  } catch (error) {
    // Before mysql2 3.23, MariaDB checks the bytes against the pool's character set.
    if (codeOf(error) !== 'ER_INVALID_CHARACTER_STRING') throw error;
    return await sendAsUnicode(connection, statement);
  } finally {
    // Few of our statements come twice, and a server holds only so many for all its clients.
    connection.unprepare(options);
  }
}

async function speaksUnicode(connection: Line): Promise<boolean> {
  const { rows } = toResult(
    await query(connection, "select 1 from dual where @@character_set_client = 'utf8mb4'"),
  );
  return rows.length > 0;
}

/**
 * Runs a statement with text that the pool's character set may lack, by having the server read it from a variable.
 * mysql2 is not told of the change of character set, since some versions would apply it to the whole pool.
 */
async function sendAsUnicode(connection: Line, { sql, parameters }: Statement): Promise<unknown> {
  const untracked = override({ session_track_system_variables: "''" });
  const unicode = override({ character_set_client: "'utf8mb4'", collation_connection: "'utf8mb4_bin'" });
  const variables = [sql, ...parameters].map((text, i) => ({
    name: `@sync_${i}`,
    value: hexLiteral(String(text)),
  }));
  const names = variables.map(({ name }) => name);
  await query(connection, `set ${variables.map(({ name, value }) => `${name} = ${value}`)}`);
  await query(connection, untracked.enter);
  await query(connection, unicode.enter);
  try {
    await query(connection, 'prepare sync_statement from @sync_0');
    return await query(
      connection,
      `execute sync_statement ${names.length > 1 ? `using ${names.slice(1)}` : ''}`,
    ).finally(() => query(connection, 'deallocate prepare sync_statement'));
  } finally {
    await query(connection, `${unicode.leave}, ${names.map((name) => `${name} = null`)}`);
    await query(connection, untracked.leave);
  }
}
