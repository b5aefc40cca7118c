import {
  type Compilable,
  type DatabaseConnection,
  DummyDriver,
  Kysely,
  type QueryResult,
  type RawBuilder,
  sql,
} from 'kysely';
import type { Column, Driver } from './driver.ts';
import type { Pipeline } from './pipeline.ts';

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

  /**
   * Queues an insert of any number of rows, given column by column, at a fraction of the query builder's cost for
   * each value. `onConflict` ends each statement, and takes no parameters.
   */
  queueColumns(
    table: string | RawBuilder<unknown>,
    columns: readonly Column[],
    { verb = 'insert', onConflict }: { verb?: string; onConflict?: RawBuilder<unknown> },
  ): void {
    const sources = this.#driver.rows(columns);
    if (sources.length === 0) return;
    const target = typeof table === 'string' ? sql.table(table) : table;
    const names = sql.join(columns.map(({ name }) => sql.id(name)));
    const head = sql`${sql.raw(verb)} into ${target} (${names})`.compile(this).sql;
    const tail = onConflict?.compile(this).sql ?? '';
    this.#pipeline.queue(sources.map((rows) => ({ ...rows, sql: `${head} ${rows.sql} ${tail}` })));
  }

  /** Like {@link queueColumns}, but at once. */
  async insertColumns(...insert: Parameters<Session<Tables>['queueColumns']>): Promise<void> {
    this.queueColumns(...insert);
    await this.#pipeline.run([]);
  }
}
