import { SyncError } from '@sync/core';
import { Database, describeFailure, type TransactionOptions } from '../database/database.ts';
import type { StoreDialect } from './dialect.ts';
import { migrate } from './format.ts';
import type { StoreSession, Tables } from './tables.ts';

type Work<T> = (db: StoreSession) => Promise<T>;

/** Runs queries on a store's tables. It migrates them on first use, and fails only with a `SyncError`. */
export class Backend {
  readonly dialect: StoreDialect;
  readonly #database: Database<Tables>;
  #opened: Promise<void> | undefined;

  constructor(dialect: StoreDialect) {
    this.dialect = dialect;
    this.#database = new Database(dialect.driver);
  }

  open(): Promise<void> {
    this.#opened ??= migrate(this.#database, this.dialect).catch((error) => {
      this.#opened = undefined;
      throw this.#failure(
        error,
        'could not be opened',
        'Check its address and credentials. If this role may not create tables, call store.migrate() once with one that may.',
      );
    });
    return this.#opened;
  }

  read<T>(work: Work<T>): Promise<T> {
    return this.#use(() => this.#database.session(work));
  }

  /** For reads that must walk an index in order and stop early. */
  readPage<T>(work: Work<T>): Promise<T> {
    return this.dialect.planner ? this.write(work) : this.read(work);
  }

  /** Runs a transaction. If it waits in vain for a lock, `unblock` is run and it is tried once more. */
  write<T>(work: Work<T>, options: TransactionOptions = {}, unblock?: Work<void>): Promise<T> {
    const attempt = (given?: TransactionOptions) =>
      this.#database.transaction(work, { ...given, settings: this.dialect.planner });
    return this.#use(() =>
      attempt(options).catch(async (error) => {
        if (!unblock || this.dialect.driver.diagnose(error) !== 'lock-timeout') throw error;
        await this.#database.session(unblock);
        return attempt();
      }),
    );
  }

  /** Runs a statement such as `create index` without the usual deadline, since its time grows with the table. */
  change<T>(work: Work<T>): Promise<T> {
    return this.#use(() => this.#database.transaction(work, { patient: true }));
  }

  async close(): Promise<void> {
    await this.#opened?.catch(() => {});
    this.#opened = undefined;
    await this.dialect.driver.close();
  }

  async #use<T>(work: () => Promise<T>): Promise<T> {
    await this.open();
    return work().catch((error) => {
      throw this.#failure(
        error,
        'failed',
        'What was published is intact. Run again once the database is well.',
      );
    });
  }

  #failure(error: unknown, what: string, cure: string): SyncError {
    if (error instanceof SyncError) return error;
    const reason = describeFailure(error, this.dialect.driver).replace(/\.$/, '');
    return new SyncError('STORE_FAILED', `The ${this.dialect.driver.name} store ${what}: ${reason}. ${cure}`);
  }
}
