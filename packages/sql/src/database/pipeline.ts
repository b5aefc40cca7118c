import type { QueryResult } from 'kysely';
import type { Connection, Statement } from './driver.ts';

/**
 * Holds back statements whose results nobody reads, and sends them with the next one that is awaited. The database
 * then works through them without waiting, after each, for a busy event loop.
 */
export class Pipeline {
  readonly #connection: Connection;
  #queued: readonly Statement[] = [];

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  queue(statements: readonly Statement[]): void {
    this.#queued = [...this.#queued, ...statements];
  }

  async run(statements: readonly Statement[]): Promise<QueryResult<unknown>> {
    const all = [...this.#queued, ...statements];
    this.#queued = [];
    return all.length > 0 ? this.#connection.run(all) : { rows: [] };
  }
}
