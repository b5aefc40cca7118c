import { objectOption } from '@sync/core';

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
