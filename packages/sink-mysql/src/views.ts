import { codeOf, type ViewDialect } from '@sync/sql';
import { sql } from 'kysely';
import { columnType, projectInMariadb, projectInMysql } from './projection.ts';

// InnoDB indexes 3,072 bytes of a row, at four a character. Longer text is indexed by its start.
const INDEXED_CHARACTERS = sql.lit(760);

/** `server` is filled in when the store opens. */
export const viewsOn = (server: { isMariadb: boolean }): ViewDialect => ({
  project: (...args) => (server.isMariadb ? projectInMariadb : projectInMysql)(...args),
  columnTypes: {
    position: 'bigint',
    // Each server reads only its own comment. With its default collation, the key "a" would also find "A".
    key: 'varchar(1100) character set utf8mb4 /*M! collate utf8mb4_nopad_bin */ /*!80017 collate utf8mb4_0900_bin */',
    field: columnType,
  },
  // With `version` and `ended`, a join need not look at the row. MariaDB spares that for text too, if it is all in the index.
  indexOn(column, holds) {
    const isText = holds === 'key' || columnType(holds).startsWith('longtext');
    return sql`(${isText ? sql`${column}(${INDEXED_CHARACTERS})` : column}, version, ended)`;
  },
  async analyze(db, table) {
    await sql`analyze table ${sql.id(table)}`.execute(db);
  },
  keyBytes: true,
  textHidesJson: true,
  // One second is the least that MySQL takes. The connection's own setting comes back when it is released.
  impatience: () => `set session lock_wait_timeout = ${server.isMariadb ? 0 : 1}`,
  async replace(db, { name }, query) {
    await sql`create or replace view ${sql.id(name)} as ${query}`.execute(db);
  },
  async rename(db, from, to) {
    await sql`rename table ${sql.id(from)} to ${sql.id(to)}`.execute(db).catch((error) => {
      if (!['ER_NO_SUCH_TABLE', 'ER_FILE_NOT_FOUND'].includes(codeOf(error))) throw error;
    });
  },
});
