// The thread that owns the SQLite connection. It is plain JavaScript so that Node can start it with no loader.
import { parentPort, workerData } from 'node:worker_threads';
import Database from 'libsql';

const CACHED_STATEMENTS = 256;
const statements = new Map();
let database;

function open() {
  // Waits for locks are short here and repeated by the caller, so that reads get their turn in between.
  const opened = new Database(workerData.path, { timeout: 20 });
  opened.defaultSafeIntegers(true);
  opened.exec('pragma synchronous = full; pragma temp_store = memory; pragma cache_size = -16000');
  return opened;
}

function prepare(sql) {
  if (statements.size >= CACHED_STATEMENTS) statements.clear();
  if (!statements.has(sql)) statements.set(sql, database.prepare(sql));
  return statements.get(sql);
}

// libsql binds every number as a float, and cannot bind a boolean.
const bindable = (value) =>
  typeof value === 'boolean' || Number.isSafeInteger(value) ? BigInt(value) : value;

function run({ sql, parameters }) {
  // SQLite ends a transaction by itself after some errors.
  if (sql === 'rollback' && !database.inTransaction) return { rows: [] };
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

parentPort.on('message', (batch) => {
  // libsql lets go of the file only when its statements are freed, which the end of the thread does.
  if (batch === 'close') return parentPort.close();
  try {
    database ??= open();
    parentPort.postMessage({ result: batch.map(run).at(-1) });
  } catch ({ message, code }) {
    parentPort.postMessage({ error: { message, code } });
  }
});
