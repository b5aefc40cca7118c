import type { ViewDialect } from '@sync/sql';
import { sql } from 'kysely';
import { columnType, project } from './projection.ts';

export const views: ViewDialect = {
  project,
  // An `integer` primary key is the row's own id, and needs no index.
  columnTypes: { position: 'integer', key: 'text', field: columnType },
  // With these, a join is answered from the index alone.
  indexOn: (column) => sql`(${column}, version, ended)`,
  // SQLite has no grants, and the views on top of one find it by name each time.
  async replace(db, { name }, query) {
    await db.schema.dropView(name).ifExists().execute();
    await sql`create view ${sql.id(name)} as ${query}`.execute(db);
  },
  async rename(db, from, to) {
    const { rows } = await sql<{
      sql: string;
    }>`select sql from sqlite_master where type = 'view' and name = ${from}`.execute(db);
    for (const view of rows) {
      await db.schema.dropView(from).execute();
      await db.schema.dropView(to).ifExists().execute();
      await sql.raw(view.sql.replace(from, to)).execute(db);
    }
  },
};
