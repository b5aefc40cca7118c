import { objectOption } from '@sync/core';
import type { Lender } from '@sync/sql';

/** How a statement is sent, and how its rows are read. */
export interface QueryOptions {
  sql: string;
  rowsAsArray: false;
  nestTables: false;
  namedPlaceholders: false;
  supportBigNumbers: true;
  bigNumberStrings: true;
  typeCast(field: unknown, next: () => unknown): unknown;
}

type Result = Promise<[rows: unknown, fields: unknown]>;

/** The part of a `mysql2/promise` connection that is used. */
export interface MysqlConnection {
  query(options: QueryOptions, values: never[]): Result;
  execute(options: QueryOptions, values: Buffer[]): Result;
  unprepare(options: QueryOptions): unknown;
  on(event: 'error', listener: () => void): unknown;
  removeListener(event: 'error', listener: () => void): unknown;
  release(): void;
  destroy(): void;
}

export interface PromisePool {
  getConnection(): Promise<MysqlConnection>;
}

/** The part of a pool from `mysql2/promise` or from `mysql2` that is used. */
export type MysqlPool = PromisePool | { promise(): PromisePool };

export const poolOption = objectOption<MysqlPool>(
  ['getConnection', 'execute'],
  'a mysql2 pool, as made by mysql.createPool(uri)',
).transform((pool) => ('promise' in pool ? pool.promise() : pool));

/** How the pool connects. */
export const settingsOf = (pool: PromisePool): Record<string, unknown> =>
  Object(pool).pool?.config?.connectionConfig ?? {};

/** A new pool of one connection, to the same server. */
export function poolLike(pool: PromisePool): PromisePool & { end(): Promise<unknown> } {
  const { constructor: Pool, config } = Object(pool).pool;
  // A pool writes itself into its connections' settings, so it gets a copy.
  const connectionConfig = Object.create(
    Object.getPrototypeOf(config.connectionConfig),
    Object.getOwnPropertyDescriptors(config.connectionConfig),
  );
  return new Pool({ config: { ...config, connectionConfig, connectionLimit: 1, maxIdle: 1 } }).promise();
}

/** Takes a connection out of its pool. By itself, `destroy` would leave the socket open until the server answers. */
export function destroySocket(connection: MysqlConnection): void {
  connection.destroy();
  Object(connection).connection?.stream?.destroy();
}

export const lenderOf = (pool: PromisePool): Lender<MysqlConnection> => ({
  lend: () => pool.getConnection(),
  giveBack: (connection) => connection.release(),
  connecting() {
    // mysql2 has no public way to these.
    const all = Object(pool).pool?._allConnections;
    const connections = Array.from({ length: all?.length ?? 0 }, (_, at) => all.get(at));
    return connections.filter(({ authorized }) => authorized === false).map(({ stream }) => stream);
  },
});
