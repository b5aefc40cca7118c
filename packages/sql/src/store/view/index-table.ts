import { hash } from 'node:crypto';
import type { Field } from '@sync/core';
import { chunks } from '@sync/core';
import { sql } from 'kysely';
import type { Locked } from '../dataset-row.ts';
import type { StoreDialect } from '../dialect.ts';
import { isOn } from '../entry-row.ts';
import type { IndexTable } from './exposure.ts';
import { project } from './shown.ts';

// MySQL allows a table 64 indexes, and the position, `ended` and the key use three.
const MOST_INDEXES = 60;

/** The table for these fields. Its name says what it holds, so one that exists can be used again. */
export function indexTableFor(
  { views }: StoreDialect,
  dataset: number,
  indexed: readonly Field[],
): IndexTable {
  const fields = indexed.slice(0, MOST_INDEXES).map(({ name, type }) => ({ name, type }));
  const columns = fields.map((field) => [field.name, field.type, views.columnTypes.field(field)]);
  return {
    name: `sync_index_${dataset}_${hash('sha256', JSON.stringify(columns)).slice(0, 8)}`,
    fields,
    ready: false,
  };
}

export const fieldColumn = (index: number) => `field${index}`;

export async function createTable({ db, dialect }: Locked, { name, fields }: IndexTable): Promise<void> {
  const { position, key, field } = dialect.views.columnTypes;
  const columns = [
    sql`position ${sql.raw(position)} primary key, version integer not null, ended integer not null`,
    sql`${sql.id('key')} ${sql.raw(key)} not null`,
    ...fields.map((each, index) => sql`${sql.id(fieldColumn(index))} ${sql.raw(field(each))}`),
  ];
  await sql`create table ${sql.id(name)} (${sql.join(columns)}) ${sql.raw(dialect.tableOptions(false))}`.execute(
    db,
  );
}

/** Indexes a table that has been filled, which is several times as fast as filling one that is indexed. */
export function indexStatements({ views }: StoreDialect, { name, fields }: IndexTable) {
  const index = (column: string, holds?: 'key' | Field) =>
    sql`create index ${sql.id(`${name}_${column}`)} on ${sql.id(name)}
      ${holds ? views.indexOn(sql.id(column), holds) : sql`(${sql.id(column)})`}`;
  return [index('ended'), index('key', 'key'), ...fields.map((field, at) => index(fieldColumn(at), field))];
}

/** Adds the records among the entries from one position up to another, but not those that a publish has replaced. */
export function addRows(row: Locked, { name, fields }: IndexTable, from: bigint, below: bigint): void {
  const { db, dialect, id, version } = row;
  const { join = sql``, values } = project(dialect, fields);
  const key = dialect.views.keyBytes ? sql`convert(e.key using utf8mb4)` : sql`e.key`;
  const insert = sql`insert into ${sql.id(name)}
    select ${sql.join([sql`e.position, e.version, e.ended`, key, ...values])}
    from sync_entries e ${dialect.forceIndex?.('primary') ?? sql``} ${join}
    where e.dataset = ${sql.lit(id)} and e.position >= ${from} and e.position < ${below}
      and ${isOn('records')} and e.ended > ${sql.lit(version)} and e.deleted = 0`;
  db.queue({ compile: () => insert.compile(db) });
}

export const readyTables = ({ exposure }: Locked) => exposure.tables.filter(({ ready }) => ready);

/** Kysely has no type for a table whose name is made up at run time, and these columns are the entries'. */
export const likeEntries = ({ name }: IndexTable) => name as 'sync_entries';

export function removeRows({ db, dialect }: Locked, table: IndexTable, positions: readonly bigint[]): void {
  for (const values of chunks(positions, dialect.searchSize)) {
    const where = dialect.among({ table: table.name, where: sql`true`, column: 'position', values });
    db.queue(db.deleteFrom(likeEntries(table)).where(where));
  }
}
