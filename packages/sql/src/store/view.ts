import type { Field } from '@sync/core';
import { sql } from 'kysely';
import { columnNames, KEY_COLUMN, viewName } from '../database/names.ts';
import type { DatasetName, Locked } from './dataset-row.ts';
import { shownName } from './shown.ts';
import { shelfId } from './tables.ts';

// PostgreSQL allows 1,600 and SQLite 2,000.
const MOST_FIELDS = 1000;
const STORED_KEY_COLUMN = '_key_bytes';

export async function dropView({ db }: Locked, { namespace, name }: DatasetName): Promise<void> {
  await db.schema.dropView(viewName(name, namespace)).ifExists().execute();
}

/** Makes or replaces the view of a dataset's published records. It follows each publish by itself. */
export async function createView(
  row: Locked,
  dataset: DatasetName,
  allFields: readonly Field[],
): Promise<void> {
  const { db, dialect, id } = row;
  const key = sql.ref('e.key');
  const fields = allFields.slice(0, MOST_FIELDS);
  const { join = sql``, values } = dialect.project(
    sql`coalesce(e.shown, e.data)`,
    fields.map(({ name, type }) => ({ name: shownName(name), type })),
  );
  const names = [KEY_COLUMN, ...columnNames([STORED_KEY_COLUMN, ...fields.map(({ name }) => name)]).slice(1)];
  const columns = [dialect.keyAsText?.(key) ?? key, ...values].map(
    (value, i) => sql`${value} as ${sql.id(String(names[i]))}`,
  );
  // No index serves a key that was converted to text.
  if (dialect.keyAsText) columns.push(sql`${key} as ${sql.id(STORED_KEY_COLUMN)}`);
  const published = sql`(select version from sync_datasets where id = ${sql.lit(id)})`;
  // Otherwise MySQL reads every dataset's records to find one key of a large one.
  const alongKeys = dialect.forceIndex?.('sync_entries_by_key') ?? sql``;
  const view = sql`view ${sql.id(viewName(dataset.name, dataset.namespace))} as
    select ${sql.join(columns)} from sync_entries e ${alongKeys} ${join}
    where e.shelf = ${sql.lit(shelfId(id, 'records'))} and e.ended > ${published} and e.version <= ${published} and e.deleted = 0`;

  // Replacing keeps the grants on the view, and the views that users built on it.
  if (await dialect.replaceView?.(db, sql`create or replace ${view}`)) return;
  await dropView(row, dataset);
  await sql`create ${view}`.execute(db);
}
