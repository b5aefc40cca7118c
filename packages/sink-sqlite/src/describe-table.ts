import { type Capacity, keysOf, type ReferencePart, referencesOf, type TableDialect } from '@sync/sql';
import { sql } from 'kysely';

/** SQLite's rules for a column's affinity, in their order. */
function capacityOf(type: string): Capacity {
  if (type.includes('int')) return { kind: 'numeric' };
  if (/char|clob|text/.test(type)) return { kind: 'text' };
  if (/blob|^$/.test(type)) return { kind: 'untyped' };
  return /real|floa|doub/.test(type) ? { kind: 'float', bits: 64 } : { kind: 'numeric' };
}

type ColumnRow = {
  name: string;
  type: string;
  pk: bigint;
  notnull: bigint;
  defaulted: bigint;
  hidden: bigint;
};
type IndexRow = { index: string; name: string | null; partial: bigint; origin: string };

export const describeTable: TableDialect['describe'] = async (db, { table }) => {
  const { rows: columns } = await sql<ColumnRow>`
    select name, lower(type) as type, pk, "notnull", dflt_value is not null as defaulted, hidden
    from pragma_table_xinfo(${table})`.execute(db);
  const { rows: indexed } = await sql<IndexRow>`
    select list.name as "index", info.name, list.partial, list.origin
    from pragma_index_list(${table}) list, pragma_index_info(list.name) info
    where list."unique" order by list.origin <> 'pk', list.name, info.seqno`.execute(db);
  // A foreign key that names no column points at the primary key.
  const { rows: references } = await sql<ReferencePart>`
    select cast(f.id as text) as id, t.name as "table", f."from" as name, f.on_delete as "onDelete",
      (select name from pragma_table_info(${table})
        where name = f."to" collate nocase or (f."to" is null and pk = f.seq + 1)) as target
    from sqlite_master t, pragma_foreign_key_list(t.name) f
    where t.type = 'table' and f."table" = ${table} collate nocase order by t.name, f.id, f.seq`.execute(db);
  const { rows: attached } = await sql<{ type: string; name: string }>`
    select type, name from sqlite_master where tbl_name = ${table} collate nocase`.execute(db);

  // An integer primary key is the row's own number, and has no index.
  const rowNumber = indexed.some(({ origin }) => origin === 'pk')
    ? undefined
    : columns.find(({ pk }) => pk > 0);
  const parts = indexed.map(({ index, name, partial }) => ({ index, name, partial: partial > 0 }));
  return {
    columns: columns.map((column) => ({
      name: column.name,
      type: column.type,
      capacity: capacityOf(column.type),
      nullable: column.notnull < 1 && column.pk < 1,
      filledBy:
        column.hidden > 0
          ? 'formula'
          : column === rowNumber
            ? 'counter'
            : column.defaulted
              ? 'default'
              : undefined,
    })),
    ...keysOf(rowNumber ? [{ index: '', name: rowNumber.name, partial: false }, ...parts] : parts),
    references: referencesOf(references),
    hasTriggers: attached.some(({ type }) => type === 'trigger'),
    mark: attached.find(({ type, name }) => type === 'index' && name.startsWith('@sync '))?.name,
  };
};
