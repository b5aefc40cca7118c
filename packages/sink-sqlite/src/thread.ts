import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Statement } from '@sync/sql';
import type { QueryResult } from 'kysely';

export type Reply = { result: QueryResult<unknown> } | { error: { message: string; code?: string } };

const WORKER = new URL('./worker.js', import.meta.url);

const LONGEST_EXIT_WAIT_MS = 10_000;

/** For each thread, a lock that it holds while it is in SQLite's code: 0 is free, 1 is taken. */
const locks = new Set<Int32Array>();

/** `process.exit()` would abort the process if it stopped a thread in SQLite's code, so it takes each lock first. */
function takeLocks(): void {
  const deadline = performance.now() + LONGEST_EXIT_WAIT_MS;
  for (const lock of locks) {
    while (Atomics.exchange(lock, 0, 1) === 1 && performance.now() < deadline) Atomics.wait(lock, 0, 1, 10);
  }
}

/**
 * A SQLite connection on a thread of its own, which takes one batch at a time. SQLite is synchronous: on the host's
 * thread, every write, checkpoint and wait for a lock would stop the event loop.
 */
export class SqliteThread {
  readonly #worker: Worker;
  readonly #exited: Promise<unknown>;
  #failure: unknown;

  constructor(path: string) {
    const lock = new Int32Array(new SharedArrayBuffer(4));
    if (locks.add(lock).size === 1) process.on('exit', takeLocks);
    this.#worker = new Worker(WORKER, {
      workerData: { path, lock },
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: 3 },
    });
    this.#worker.on('error', (error) => {
      this.#failure = error;
    });
    this.#exited = new Promise((resolve) => this.#worker.once('exit', resolve)).then(() => {
      locks.delete(lock);
      if (locks.size === 0) process.removeListener('exit', takeLocks);
    });
    // Only work in hand keeps the process alive.
    this.#worker.unref();
  }

  get failed(): boolean {
    return this.#failure !== undefined;
  }

  async run(statements: readonly Statement[]): Promise<QueryResult<unknown>> {
    if (this.failed) throw this.#failure;
    for (const [index, { sql, parameters }] of statements.entries()) {
      this.#worker.postMessage({ sql, parameters, last: index === statements.length - 1 });
    }
    this.#worker.ref();
    const [reply] = (await once(this.#worker, 'message').finally(() => this.#worker.unref())) as [Reply];
    if ('result' in reply) return reply.result;
    throw Object.assign(new Error(reply.error.message), { code: reply.error.code });
  }

  async close(): Promise<void> {
    this.#worker.ref();
    this.#worker.postMessage('close');
    await this.#exited;
  }
}
