import { type DatabaseConnection, DummyDriver, Kysely, type QueryResult, type RawBuilder, sql } from 'kysely';
import type { Column, Connection, Driver } from './driver.ts';

class LoanedDriver extends DummyDriver {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    super();
    this.#connection = connection;
  }

  override async acquireConnection(): Promise<DatabaseConnection> {
    const connection = await super.acquireConnection();
    connection.executeQuery = (query) => this.#connection.run([query]) as Promise<QueryResult<never>>;
    return connection;
  }
}

/** Kysely on one connection, with a bulk insert. */
export class Session<Tables> extends Kysely<Tables> {
  readonly #driver: Driver;
  readonly #connection: Connection;

  constructor(driver: Driver, connection: Connection) {
    super({ dialect: { ...driver.kysely, createDriver: () => new LoanedDriver(connection) } });
    this.#driver = driver;
    this.#connection = connection;
  }

  /**
   * Inserts any number of rows, given column by column, at a fraction of the query builder's cost for each value.
   * `onConflict` ends each statement, and takes no parameters.
   */
  async insertColumns(
    table: string | RawBuilder<unknown>,
    columns: readonly Column[],
    onConflict?: RawBuilder<unknown>,
  ): Promise<void> {
    const sources = this.#driver.rows(columns);
    if (sources.length === 0) return;
    const names = sql.join(columns.map(({ name }) => sql.id(name)));
    const head = sql`insert into ${typeof table === 'string' ? sql.table(table) : table} (${names})`.compile(
      this,
    ).sql;
    const tail = onConflict?.compile(this).sql ?? '';
    await this.#connection.run(sources.map((rows) => ({ ...rows, sql: `${head} ${rows.sql} ${tail}` })));
  }
}
