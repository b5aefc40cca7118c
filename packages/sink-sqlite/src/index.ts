export type { SqlStore } from '@sync/sql';
export { sqliteStore } from './store.ts';
