import type { ViewDialect } from '@sync/sql';
import { sql } from 'kysely';
import { columnType, project } from './projection.ts';
import { dropKept, replaceView } from './replace-view.ts';

export const views: ViewDialect = {
  project,
  columnTypes: { position: 'bigint', key: 'text collate "C"', field: columnType },
  // A B-tree refuses text of more than 2,700 bytes, and with it the whole commit. A radix tree takes any.
  indexOn: (column, holds) =>
    holds !== 'key' && columnType(holds) === 'text' ? sql`using spgist (${column})` : sql`(${column})`,
  async analyze(db, table) {
    // A small sample serves until the server takes its own.
    await sql`set local default_statistics_target = 10; analyze ${sql.id(table)}`.execute(db);
  },
  impatience: () => 'set local lock_timeout = 50',
  replace: replaceView,
  dropKept,
  async rename(db, from, to) {
    await sql`alter view if exists ${sql.id(from)} rename to ${sql.id(to)}`.execute(db);
  },
};
