import type { Field } from '@sync/core';
import { type RawBuilder, sql } from 'kysely';
import { columnNames, KEY_COLUMN } from '../../database/names.ts';
import type { Locked } from '../dataset-row.ts';
import { shelfId } from '../tables.ts';
import type { IndexTable } from './exposure.ts';
import { fieldColumn } from './index-table.ts';
import { project } from './shown.ts';

/** PostgreSQL allows 1,600 columns and SQLite 2,000. */
export const MOST_FIELDS = 1000;
const STORED_KEY_COLUMN = '_key_bytes';

/** The query that shows a dataset's published records. It follows each publish by itself. */
export function viewQuery(
  { dialect, id }: Locked,
  table: IndexTable,
  fields: readonly Field[],
): RawBuilder<unknown> {
  const { keyBytes } = dialect.views;
  // With the shelf, MySQL can also start from the entry's key.
  const shelf = keyBytes ? sql`and e.shelf = ${sql.lit(shelfId(id, 'records'))}` : sql``;
  const entry = sql`e.dataset = ${sql.lit(id)} and e.position = i.position ${shelf}`;
  const { join = sql``, values } = project(dialect, fields, entry);
  const names = columnNames([STORED_KEY_COLUMN, ...fields.map(({ name }) => name)]).slice(1);
  const columns = fields.map((field, at) => {
    const indexed = table.fields.findIndex(({ name }) => name === field.name);
    return sql`${indexed < 0 ? values[at] : sql.id('i', fieldColumn(indexed))} as ${sql.id(String(names[at]))}`;
  });
  columns.unshift(sql`i.key as ${sql.id(KEY_COLUMN)}`);
  if (keyBytes) columns.push(sql`e.key as ${sql.id(STORED_KEY_COLUMN)}`);

  const published = sql`(select version from sync_datasets where id = ${sql.lit(id)})`;
  // Nearly every row passes. Written this way, planners assume so, and do not try an index for it.
  const isPublished = sql`(case when i.version <= ${published} and i.ended > ${published} then 1 end) is not null`;
  return sql`select ${sql.join(columns)} from ${sql.id(table.name)} i ${join} where ${isPublished}`;
}
