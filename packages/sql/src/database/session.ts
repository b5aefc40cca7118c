import {
  type Compilable,
  type DatabaseConnection,
  DummyDriver,
  Kysely,
  type QueryResult,
  type RawBuilder,
  sql,
} from 'kysely';
import type { Column, Driver, Statement } from './driver.ts';
import type { Pipeline } from './pipeline.ts';

/** An insert of any number of rows, given column by column, at a fraction of the query builder's cost for each value. */
export interface BulkInsert {
  table: string | RawBuilder<unknown>;
  columns: readonly Column[];
  verb?: string;
  /** Ends each statement, and takes no parameters. */
  onConflict?: RawBuilder<unknown>;
}

class LoanedDriver extends DummyDriver {
  readonly #pipeline: Pipeline;

  constructor(pipeline: Pipeline) {
    super();
    this.#pipeline = pipeline;
  }

  override async acquireConnection(): Promise<DatabaseConnection> {
    const connection = await super.acquireConnection();
    connection.executeQuery = (query) => this.#pipeline.run([query]) as Promise<QueryResult<never>>;
    return connection;
  }
}

/** Kysely on one connection, with a bulk insert. */
export class Session<Tables> extends Kysely<Tables> {
  readonly #driver: Driver;
  readonly #pipeline: Pipeline;

  constructor(driver: Driver, pipeline: Pipeline) {
    super({ dialect: { ...driver.kysely, createDriver: () => new LoanedDriver(pipeline) } });
    this.#driver = driver;
    this.#pipeline = pipeline;
  }

  /** Within a transaction, has a query run before the next one that is awaited, or before the commit. */
  queue(query: Compilable): void {
    this.#pipeline.queue([query.compile()]);
  }

  /** Queues writes that do not depend on each other, and so may share a round trip. */
  queueTogether(writes: readonly (BulkInsert | Compilable)[]): void {
    const statements = writes.flatMap((write) =>
      'compile' in write ? write.compile() : this.#compile(write),
    );
    this.#pipeline.queue(this.#driver.together?.(statements) ?? statements);
  }

  async insertColumns(insert: BulkInsert): Promise<void> {
    await this.#pipeline.run(this.#compile(insert));
  }

  #compile({ table, columns, verb = 'insert', onConflict }: BulkInsert): Statement[] {
    const sources = this.#driver.rows(columns);
    if (sources.length === 0) return [];
    const target = typeof table === 'string' ? sql.table(table) : table;
    const names = sql.join(columns.map(({ name }) => sql.id(name)));
    const head = sql`${sql.raw(verb)} into ${target} (${names})`.compile(this).sql;
    const tail = onConflict?.compile(this).sql ?? '';
    return sources.map((rows) => ({ ...rows, sql: `${head} ${rows.sql} ${tail}` }));
  }
}
