import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type { Statement } from '@sync/sql';
import type { QueryResult } from 'kysely';

export type Reply = { result: QueryResult<unknown> } | { error: { message: string; code?: string } };

const WORKER = new URL('./worker.js', import.meta.url);

/**
 * A SQLite connection on a thread of its own, which takes one batch at a time. libsql is synchronous: on the host's
 * thread, every write, checkpoint and wait for a lock would stop the event loop.
 */
export class SqliteThread {
  readonly #worker: Worker;
  readonly #exited: Promise<unknown>;
  #failure: unknown;

  constructor(path: string) {
    // Node unloads an addon with the last thread that loaded it, and libsql's own threads would outlive that.
    createRequire(import.meta.url)('libsql');
    this.#worker = new Worker(WORKER, {
      workerData: { path },
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: 8 },
    });
    this.#worker.on('error', (error) => {
      this.#failure = error;
    });
    this.#exited = new Promise((resolve) => this.#worker.once('exit', resolve));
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
