import { type Field, SyncError } from '@sync/core';
import { sql } from 'kysely';
import type { Cell } from '../database/driver.ts';
import { columnNames, KEY_COLUMN } from '../database/names.ts';
import type { Sql, TableColumn, TableDialect, TableName, TableShape } from './dialect.ts';
import type { TableSettings } from './options.ts';

/** The column of a line table that gets a line's place in its list, from 1. */
export const POSITION_COLUMN = '_line';

export const tableId = ({ schema, table }: TableName): Sql =>
  schema ? sql.id(schema, table) : sql.id(table);

/** A field and where it goes. */
export interface Placement {
  field: Field;
  /** The name that its column has, or would be given. */
  name: string;
  column: TableColumn | undefined;
}

/** A table as it is now, and where the fields go in it. */
export interface PlacedTable {
  name: TableName;
  shape: TableShape;
  placements: Placement[];
  /** Why `create` could not widen a column, by its name. */
  obstacles: Map<string, string>;
}

/** A column that is written. One with no field takes the change's key, the header's key, or a line's position. */
export interface Target {
  column: TableColumn;
  field?: Field;
  /** Its place in a row's cells. */
  at: number;
}

/** A row's values, one for each target. `undefined` leaves the value to the column's default. */
export type Cells = readonly (Cell | undefined)[];

/** How records become rows of a table as it is now. */
export interface Layout extends PlacedTable {
  targets: Target[];
  /** The targets that tell rows apart. Only a line table may have none. */
  key: Target[];
}

/** How the items of a list become rows of a line table. */
export interface LinesLayout extends Layout {
  /** The field that holds the list. */
  list: string;
  /** The targets that name a line's header. */
  parent: Target[];
  /** The header's columns whose values they get. Those outside its key have a place after the header's cells. */
  link: Target[];
}

export interface Layouts {
  header: Layout;
  lines?: LinesLayout;
}

export const columnsOf = (targets: readonly Target[]): TableColumn[] => targets.map(({ column }) => column);

export const columnNamed = (columns: Iterable<TableColumn>, wanted: string): TableColumn | undefined => {
  const all = [...columns];
  return all.find(({ name }) => name === wanted) ?? all.find(({ name }) => sameName(name, wanted));
};

export const sameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** The targets of these columns, if all of them are written. */
export function targetsNamed(targets: readonly Target[], names: readonly string[]): Target[] | undefined {
  const found = names.flatMap((name) => targets.find(({ column }) => column.name === name) ?? []);
  return found.length === names.length ? found : undefined;
}

/** Gives each field the column of its name, or failing that, one whose name differs only in letter case. */
export function place(fields: readonly Field[], { columns }: TableShape, dialect: TableDialect): Placement[] {
  const reserved = dialect.reservedNames ?? [];
  const names = columnNames([...reserved, ...fields.map(({ name }) => name)]).slice(reserved.length);
  const free = new Map(
    columns.filter(({ name }) => name !== KEY_COLUMN).map((column) => [column.name, column]),
  );
  const take = (column: TableColumn | undefined) => {
    if (column) free.delete(column.name);
    return column;
  };
  const exact = fields.map(({ name }) => take(free.get(name)));
  const derived = names.map((name, index) => exact[index] ?? take(free.get(name)));
  return fields.map((field, index) => {
    const name = names[index] ?? field.name;
    const column = derived[index] ?? take(columnNamed(free.values(), name));
    return { field, name: column?.name ?? name, column };
  });
}

function targetsOf(own: readonly TableColumn[], placements: readonly Placement[]): Target[] {
  const placed = placements.flatMap(({ field, column }) =>
    column && column.filledBy !== 'formula' && !own.includes(column) ? [{ field, column }] : [],
  );
  return [...own.map((column) => ({ column })), ...placed].map((target, at) => ({ ...target, at }));
}

const writtenKeys = (targets: readonly Target[], { uniqueKeys }: TableShape): Target[][] =>
  uniqueKeys.map((names) => targetsNamed(targets, names)).filter((key) => key !== undefined);

export function headerLayout(table: PlacedTable, { key: wanted }: TableSettings): Layout {
  const own = table.shape.columns.filter(({ name }) => name === KEY_COLUMN);
  const targets = targetsOf(own, table.placements);
  const rank = ({ field }: Target) => (field && wanted?.indexOf(field.name)) ?? -1;
  const key = writtenKeys(targets, table.shape).find((key) =>
    wanted
      ? key.length === wanted.length && key.every((target) => rank(target) >= 0)
      : own.length === 0 || (key.length === 1 && !key[0]?.field),
  );
  if (key) return { ...table, targets, key: key.sort((a, b) => rank(a) - rank(b)) };
  const on = wanted ? JSON.stringify(wanted) : `"${KEY_COLUMN}" or on fields of the records`;
  throw new SyncError(
    'SINK_FAILED',
    `The table "${table.name.table}" has no primary key or unique index on ${on}. Add one, or set "key" to the fields of one that it has.`,
  );
}

export function linesLayout(
  table: PlacedTable,
  header: Layout,
  { field, parentKey }: NonNullable<TableSettings['lines']>,
): LinesLayout {
  const { name, shape } = table;
  const parent = parentKey.map((wanted) => {
    const column = columnNamed(shape.columns, wanted);
    if (column) return column;
    throw new SyncError(
      'SINK_FAILED',
      `The table "${name.table}" has no column "${wanted}". Set "lines.parentKey" to the column that names a line's header.`,
    );
  });
  const position = shape.columns.filter(({ name }) => name === POSITION_COLUMN);
  const targets = targetsOf([...parent, ...position], table.placements);
  return {
    ...table,
    targets,
    key: writtenKeys(targets, shape)[0] ?? [],
    list: field,
    parent: targets.slice(0, parent.length),
    link: linkOf(header, name, parent).map(
      (column, index) =>
        header.key.find((target) => target.column === column) ?? {
          column,
          at: header.targets.length + index,
        },
    ),
  };
}

/** The header's columns that a foreign key on `parent` points at, or else its key. */
function linkOf({ shape, key }: Layout, lines: TableName, parent: readonly TableColumn[]): TableColumn[] {
  for (const { table, columns, targets } of shape.references) {
    if (!sameName(table, lines.table) || columns.length !== parent.length) continue;
    const link = parent.flatMap(
      ({ name }) => columnNamed(shape.columns, targets[columns.indexOf(name)] ?? '') ?? [],
    );
    if (link.length === parent.length) return link;
  }
  checkParentKey(parent.length, key.length);
  return columnsOf(key);
}

export function checkParentKey(count: number, keyCount: number): void {
  if (count === keyCount) return;
  throw new SyncError(
    'INVALID_OPTION',
    `"lines.parentKey" must name one column for each column of the header's key, which has ${keyCount}.`,
  );
}
