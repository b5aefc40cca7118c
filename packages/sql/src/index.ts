export { Database, describeFailure } from './database/database.ts';
export * from './database/driver.ts';
export type { Session } from './database/session.ts';
export { chunks, splitRows, valuesOf } from './database/split.ts';
export type { Lookup, Projection, StoreDialect } from './store/dialect.ts';
export { type SqlStore, sqlStore } from './store/sql-store.ts';
export * from './table/index.ts';
