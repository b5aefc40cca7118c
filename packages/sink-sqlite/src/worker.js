// The thread that owns the SQLite connection. It is plain JavaScript so that Node can start it with no loader.
import { parentPort, workerData } from 'node:worker_threads';
import { DatabaseSync } from '@photostructure/sqlite';

/** @typedef {import('@photostructure/sqlite').DatabaseSyncInstance} Database */

const CACHED_STATEMENTS = 256;
const port = /** @type {import('node:worker_threads').MessagePort} */ (parentPort);
/** @type {Map<string, { statement: ReturnType<Database['prepare']>, reads: boolean }>} */
const statements = new Map();
/** @type {Database} */
let database;
/** @type {import('./thread.ts').Reply | undefined} */
let reply;

function open() {
  const opened = new DatabaseSync(workerData.path, {
    // Waits for locks are short here and repeated by the caller, so that reads get their turn in between.
    timeout: 20,
    readBigInts: true,
    // The host's triggers and views may write text in double quotes, as most builds of SQLite allow.
    enableDoubleQuotedStringLiterals: true,
  });
  try {
    // A new file's pages hold records with less waste. This comes first, since the cache is counted in pages.
    opened.exec('pragma page_size = 8192');
    opened.exec('pragma synchronous = full; pragma cache_size = -6000');
    return opened;
  } catch (error) {
    opened.close();
    throw error;
  }
}

/** @param {string} sql */
function prepare(sql) {
  let prepared = statements.get(sql);
  if (!prepared) {
    if (statements.size >= CACHED_STATEMENTS) statements.clear();
    const statement = database.prepare(sql);
    prepared = { statement, reads: statement.columns().length > 0 };
    statements.set(sql, prepared);
  }
  return prepared;
}

/**
 * The library binds a whole number past 32 bits as a float, and a fraction very near zero as 0.
 *
 * @param {unknown} value
 */
function bindable(value) {
  if (typeof value !== 'number') return value;
  if (Number.isSafeInteger(value)) return BigInt(value);
  return Math.abs(value) < Number.EPSILON ? String(value) : value;
}

/** @param {import('@sync/sql').Statement} statement */
function run({ sql, parameters }) {
  // SQLite ends a transaction by itself after some errors.
  if (sql === 'rollback' && !database.isTransaction) return { rows: [] };
  const { statement, reads } = prepare(sql);
  const values = parameters.map(bindable);
  if (reads) return { rows: statement.all(...values) };
  return { rows: [], numAffectedRows: BigInt(statement.run(...values).changes) };
}

/**
 * SQLite's name for an error. For a statement that gives rows, the library passes on only SQLite's words.
 *
 * @param {{ message: string, code?: string, sqliteCodeName?: string }} error
 */
function codeOf({ message, code, sqliteCodeName }) {
  if (sqliteCodeName) return sqliteCodeName;
  if (/database is locked|locking protocol/.test(message)) return 'SQLITE_BUSY';
  return message.includes('constraint failed') ? 'SQLITE_CONSTRAINT' : code;
}

/**
 * A batch comes one statement at a time, so that their values die young. It ends at its first error.
 *
 * @param {'close' | (import('@sync/sql').Statement & { last: boolean })} message
 */
function receive(message) {
  if (message === 'close') {
    database?.close();
    return port.close();
  }
  try {
    database ??= open();
    if (!reply || 'result' in reply) reply = { result: run(message) };
  } catch (thrown) {
    const error = /** @type {Error} */ (thrown);
    reply = { error: { message: error.message, code: codeOf(error) } };
  }
  if (!message.last) return;
  port.postMessage(reply);
  reply = undefined;
}

port.on('message', (message) => {
  // The lock is taken only if the process is about to exit.
  if (Atomics.exchange(workerData.lock, 0, 1) === 1) return;
  receive(message);
  Atomics.store(workerData.lock, 0, 0);
  Atomics.notify(workerData.lock, 0);
});
