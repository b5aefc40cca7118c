import { SyncError } from '@sync/core';
import { sql } from 'kysely';
import type { Database } from '../database/database.ts';
import type { StoreDialect } from './dialect.ts';
import { migrations } from './migrations.ts';
import type { StoreSession, Tables } from './tables.ts';

/** The format of the store's tables. One that is newer than this code is refused. */
export async function readFormat(db: StoreSession): Promise<number> {
  const rows = await db.selectFrom('sync_format').select('version').execute();
  const format = Math.max(0, ...rows.map(({ version }) => Number(version)));
  if (format <= migrations.length) return format;
  throw new SyncError(
    'STORE_TOO_NEW',
    `The store has format ${format}, and this version of @sync reads formats up to ${migrations.length}. Nothing was changed. Upgrade the @sync packages.`,
  );
}

const createFormatTable = (db: StoreSession, dialect: StoreDialect) =>
  db.schema
    .createTable('sync_format')
    .ifNotExists()
    .addColumn('version', 'integer', (column) => column.primaryKey())
    .modifyEnd(sql.raw(dialect.tableOptions(true)))
    .execute();

/** Brings the tables up to date. If they already are, it only reads, and needs no right to change tables. */
export async function migrate(database: Database<Tables>, dialect: StoreDialect): Promise<void> {
  const found = await database.session(readFormat).catch((error) => {
    if (database.driver.diagnose(error) === 'missing-table') return 0;
    throw error;
  });
  if (dialect.prepare) await database.session(dialect.prepare);
  if (found === migrations.length) return;

  await database.transaction(
    async (db) => {
      const unlock = await dialect.lockFormat?.(db);
      try {
        if (found === 0) await createFormatTable(db, dialect);
        let version = await readFormat(db);
        for (const migration of migrations.slice(version)) {
          await migration(db, dialect);
          // MySQL releases the lock before the commit, so another process may have just inserted the same version.
          await db
            .insertInto('sync_format')
            .values({ version: ++version })
            .modifyEnd(dialect.skipDuplicates('version'))
            .execute();
        }
      } finally {
        await unlock?.();
      }
    },
    { patient: true },
  );
}
