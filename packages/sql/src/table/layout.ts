import { type Field, SyncError } from '@sync/core';
import { columnNames, KEY_COLUMN } from '../database/names.ts';
import type { TableColumn, TableDialect, TableShape } from './dialect.ts';
import type { TableSettings } from './options.ts';

/** A field and where it goes. */
export interface Placement {
  field: Field;
  /** The name that its column has, or would be given. */
  name: string;
  column: TableColumn | undefined;
}

/** A column that is written. One with no field takes the change's key. */
export interface Target {
  column: TableColumn;
  field?: Field;
}

/** How records become rows of a table as it is now. */
export interface Layout {
  /** The key's columns come first. */
  targets: Target[];
  keyCount: number;
  /** The fields that have no column. */
  homeless: string[];
}

/** Gives each field the column of its name, or failing that, one whose name differs only in letter case. */
export function place(fields: readonly Field[], { columns }: TableShape, dialect: TableDialect): Placement[] {
  const reserved = dialect.reservedNames ?? [];
  const names = columnNames([...reserved, ...fields.map(({ name }) => name)]).slice(reserved.length);
  const free = new Map(
    columns.filter(({ name }) => name !== KEY_COLUMN).map((column) => [column.name, column]),
  );
  const take = (name: string | undefined) => {
    const column = name === undefined ? undefined : free.get(name);
    if (column) free.delete(column.name);
    return column;
  };
  const exact = fields.map(({ name }) => take(name));
  const derived = names.map((name, index) => exact[index] ?? take(name));
  return fields.map((field, index) => {
    const name = names[index] ?? field.name;
    const column =
      derived[index] ?? take([...free.keys()].find((other) => other.toLowerCase() === name.toLowerCase()));
    return { field, name: column?.name ?? name, column };
  });
}

export function layoutOf(
  placements: readonly Placement[],
  shape: TableShape,
  settings: TableSettings,
): Layout {
  const placed = placements.flatMap(({ field, column }) => (column ? [{ field, column }] : []));
  const key = keyOf(placed, shape, settings);
  return {
    targets: [...key, ...placed.filter((target) => !key.includes(target))],
    keyCount: key.length,
    homeless: placements.filter(({ column }) => !column).map(({ field }) => field.name),
  };
}

function keyOf(
  placed: Target[],
  { columns, uniqueKeys }: TableShape,
  { key, table }: TableSettings,
): Target[] {
  const own = columns.filter(({ name }) => name === KEY_COLUMN).map((column) => ({ column }));
  const candidates = uniqueKeys
    .map((names) => names.map((name) => [...own, ...placed].find(({ column }) => column.name === name)))
    .filter((targets): targets is Target[] => targets.every(Boolean));
  const isWanted = (targets: Target[]) =>
    key
      ? targets.length === key.length && targets.every(({ field }) => field && key.includes(field.name))
      : own.length === 0 || (targets.length === 1 && !targets[0]?.field);
  const found = candidates.find(isWanted);
  if (found) return found;
  const wanted = key ? JSON.stringify(key) : `"${KEY_COLUMN}" or on fields of the records`;
  throw new SyncError(
    'SINK_FAILED',
    `The table "${table}" has no primary key or unique index on ${wanted}. Add one, or set "key" to the fields of one that it has.`,
  );
}
