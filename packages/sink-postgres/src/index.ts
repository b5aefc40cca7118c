export type { SqlStore } from '@sync/sql';
export type { PostgresPool } from './pool.ts';
export { type PostgresStoreOptions, postgresStore } from './store.ts';
