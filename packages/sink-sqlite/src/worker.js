// The thread that owns the SQLite connection. It is plain JavaScript so that Node can start it with no loader.
import { parentPort, workerData } from 'node:worker_threads';
import Database from 'libsql';

const CACHED_STATEMENTS = 256;
const TAKES_A_LOCK = /^(begin|commit|pragma \w+ =)/;
const port = /** @type {import('node:worker_threads').MessagePort} */ (parentPort);
/** @type {Map<string, Database.Statement<unknown[]>>} */
const statements = new Map();
/** @type {Database.Database} */
let database;
/** @type {import('./thread.ts').Reply | undefined} */
let reply;

function open() {
  // Waits for locks are short here and repeated by the caller, so that reads get their turn in between.
  const opened = new Database(workerData.path, { timeout: 20 });
  opened.defaultSafeIntegers(true);
  // A new file's pages hold records with less waste. This comes first, since the cache is counted in pages.
  opened.exec('pragma page_size = 8192');
  opened.exec('pragma synchronous = full; pragma temp_store = memory; pragma cache_size = -16000');
  return opened;
}

/** @param {string} sql */
function prepare(sql) {
  if (statements.size >= CACHED_STATEMENTS) statements.clear();
  const statement = statements.get(sql) ?? database.prepare(sql);
  statements.set(sql, statement);
  return statement;
}

/**
 * libsql binds every number as a float, and cannot bind a boolean.
 *
 * @param {unknown} value
 */
const bindable = (value) =>
  typeof value === 'boolean' || Number.isSafeInteger(value) ? BigInt(Number(value)) : value;

/** @param {import('@sync/sql').Statement} statement */
function run({ sql, parameters }) {
  // SQLite ends a transaction by itself after some errors.
  if (sql === 'rollback' && !database.inTransaction) return { rows: [] };
  // libsql never resets a prepared statement that found the file busy, and until that is collected no commit can pass.
  if (TAKES_A_LOCK.test(sql)) {
    database.exec(sql);
    return { rows: [] };
  }
  const statement = prepare(sql);
  const values = parameters.map(bindable);
  try {
    if (statement.reader) return { rows: statement.all(values) };
    return { rows: [], numAffectedRows: BigInt(statement.run(values).changes) };
  } catch (error) {
    statements.delete(sql);
    throw error;
  }
}

// A batch comes one statement at a time, so that their values die young. It ends at its first error.
port.on('message', (/** @type {'close' | (import('@sync/sql').Statement & { last: boolean })} */ message) => {
  // libsql lets go of the file only when its statements are freed, which the end of the thread does.
  if (message === 'close') return port.close();
  try {
    database ??= open();
    if (!reply || 'result' in reply) reply = { result: run(message) };
  } catch (error) {
    const { message, code } = /** @type {NodeJS.ErrnoException} */ (error);
    reply = { error: { message, code } };
  }
  if (!message.last) return;
  port.postMessage(reply);
  reply = undefined;
});
