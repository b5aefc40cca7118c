export type { SqlStore } from '@sync/sql';
export type { PostgresPool } from './pool.ts';
export { type PostgresStoreOptions, postgresStore } from './store.ts';
export { type PostgresTableOptions, postgresTable } from './table.ts';
