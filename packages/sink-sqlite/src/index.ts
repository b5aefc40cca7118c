export type { SqlStore } from '@sync/sql';
export { sqliteStore } from './store.ts';
export { type SqliteTableOptions, sqliteTable } from './table.ts';
