import { type ColumnDefinitionBuilder, sql } from 'kysely';
import type { StoreDialect } from './dialect.ts';
import type { StoreSession } from './tables.ts';

type Migration = (db: StoreSession, dialect: StoreDialect) => Promise<void>;

const required = (column: ColumnDefinitionBuilder) => column.notNull();
const zero = (column: ColumnDefinitionBuilder) => column.notNull().defaultTo(0);

const createTables: Migration = async (db, { types, tableOptions }) => {
  const table = (name: string, { narrow = false } = {}) =>
    db.schema
      .createTable(name)
      .ifNotExists()
      .modifyEnd(sql.raw(tableOptions(narrow)));
  const exact = (bytes: number) => sql.raw(types.exact(bytes));
  const text = sql.raw(types.text);

  await table('sync_datasets')
    .addColumn('id', sql.raw(types.serial))
    .addColumn('namespace', exact(200))
    .addColumn('name', exact(200))
    .addColumn('version', 'integer', zero)
    .addColumn('floor', 'integer', zero)
    .addColumn('drafted', 'bigint', zero)
    .addColumn('prune_from', 'bigint')
    .addColumn('lease', exact(36))
    .addColumn('leased_until', 'bigint', zero)
    .addColumn('state', text)
    .addColumn('memo', text)
    .addColumn('fields', text)
    .addUniqueConstraint('sync_datasets_by_name', ['namespace', 'name'])
    .execute();

  await table('sync_entries')
    .addColumn('dataset', 'bigint', required)
    .addColumn('position', 'bigint', required)
    .addColumn('shelf', 'bigint', required)
    .addColumn('written_at', 'bigint', required)
    .addColumn('version', 'integer', required)
    .addColumn('ended', 'integer', required)
    .addColumn('deleted', 'smallint', zero)
    .addColumn('key', exact(1100), required)
    .addColumn('shown', text)
    .addColumn('data', text, required)
    .addPrimaryKeyConstraint('sync_entries_in_order', ['dataset', 'position'])
    .addUniqueConstraint('sync_entries_by_key', ['shelf', 'key', 'ended'])
    .execute();

  await table('sync_terms', { narrow: true })
    .addColumn('dataset', 'bigint', required)
    .addColumn('position', 'bigint', required)
    .addColumn('term', exact(255), required)
    .addColumn('shelf', 'bigint', required)
    .addPrimaryKeyConstraint('sync_terms_by_entry', ['dataset', 'position', 'term'])
    .addUniqueConstraint('sync_terms_by_term', ['shelf', 'term', 'position'])
    .execute();

  await table('sync_runs')
    .addColumn('dataset', 'bigint', required)
    .addColumn('number', 'bigint', required)
    .addColumn('data', text, required)
    .addPrimaryKeyConstraint('sync_runs_in_order', ['dataset', 'number'])
    .execute();
};

/**
 * Format 2 has the same tables with more in them, which the code of format 1 would damage: its number keeps that code
 * out. Each dataset is converted under its own lease, so no table is locked or rewritten, however large.
 */
const shutOutFormat1: Migration = async () => {};

/**
 * Step n makes format n. A released step never changes. MySQL commits each change of a table on its own, so a step
 * must be safe to run again after a crash.
 */
export const migrations: readonly Migration[] = [createTables, shutOutFormat1];
