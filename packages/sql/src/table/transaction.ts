import { CompiledQuery, sql } from 'kysely';
import type { SinkTables } from './apply.ts';
import type { Db, TableDialect } from './dialect.ts';
import type { Layouts } from './layout.ts';
import { Refusal } from './misfit.ts';
import type { Destination } from './prepare.ts';
import { Table } from './table.ts';

/** What came of trying some items together. */
export interface Trial<T> {
  items: T[];
  /** Why they were refused, and then there is just one. */
  refusal?: unknown;
}

/** A run of transactions on one connection, so that a refusal costs two round trips. */
export class Transactions {
  readonly tables: SinkTables;
  readonly #db: Db;
  readonly #dialect: TableDialect;
  readonly #signal: AbortSignal;
  readonly #begin: string[];

  constructor(db: Db, { database, dialect }: Destination, { header, lines }: Layouts, signal: AbortSignal) {
    this.tables = { header: new Table(db, dialect, header), lines: lines && new Table(db, dialect, lines) };
    this.#db = db;
    this.#dialect = dialect;
    this.#signal = signal;
    this.#begin = dialect.driver.begin(database.stall());
  }

  /** Commits `work`, or else undoes it and gives the refusal. Any other error is thrown. */
  async attempt(work: () => Promise<unknown>): Promise<unknown> {
    this.#signal.throwIfAborted();
    try {
      await work();
      await this.#end('commit');
      return undefined;
    } catch (error) {
      if (!(error instanceof Refusal || this.#dialect.refuses(error))) throw error;
      await this.#end('rollback');
      return error;
    }
  }

  /** Attempts items in order: all at once, an eighth as many after a refusal, and twice as many after a success. */
  async *sift<T>(items: readonly T[], work: (some: T[]) => Promise<unknown>): AsyncIterable<Trial<T>> {
    let size = items.length;
    for (let start = 0; start < items.length; ) {
      const some = items.slice(start, start + size);
      const refusal = await this.attempt(() => work(some));
      size = refusal ? Math.max(1, some.length >> 3) : some.length * 2;
      if (refusal && some.length > 1) continue;
      start += some.length;
      yield { items: some, refusal };
    }
  }

  /** Reads for all items but those that the database refuses to look for, such as a key that is no date. */
  async read<T>(items: readonly T[], work: (some: T[]) => Promise<unknown>): Promise<void> {
    for await (const _outcome of this.sift(items, work));
  }

  async #end(verb: 'commit' | 'rollback'): Promise<void> {
    const { chain, settings = [] } = this.#dialect;
    const statements = [...(chain ? [chain(verb)] : [verb, ...this.#begin]), ...settings];
    const last = statements.pop() ?? '';
    for (const statement of statements) this.#db.queue({ compile: () => CompiledQuery.raw(statement) });
    await sql.raw(last).execute(this.#db);
  }
}

/** Lends `work` a connection. If it meets a deadlock or a busy file, it is run again from its start. */
export function withTables<T>(
  destination: Destination,
  layouts: Layouts,
  signal: AbortSignal,
  work: (transactions: Transactions) => Promise<T>,
): Promise<T> {
  const { database, dialect } = destination;
  const borrow = layouts.header.shape.borrow ?? layouts.lines?.shape.borrow;
  return database.transaction(
    async (db) => {
      await borrow?.enter.execute(db);
      try {
        return await work(new Transactions(db, destination, layouts, signal));
      } finally {
        await borrow?.leave.execute(db);
      }
    },
    { settings: dialect.settings },
  );
}
