export type { SqlStore } from '@sync/sql';
export type { MysqlPool } from './pool.ts';
export { type MysqlStoreOptions, mysqlStore } from './store.ts';
export { type MysqlTableOptions, mysqlTable } from './table.ts';
