import { type Change, decodeKey, type Field } from '@sync/core';
import type { Cell } from '../database/driver.ts';
import { fieldOf, toCell } from './cell.ts';
import type { TableDialect } from './dialect.ts';
import { isItem, itemsOf } from './fields.ts';
import type { Cells, Layout, Layouts, LinesLayout, Target } from './layout.ts';
import { Misfit, Refusal } from './misfit.ts';

/** A change as the table takes it. A delete has only the key's cells. */
export interface Row {
  key: string;
  op: Change<object>['op'];
  cells: Cells;
  /** The rows of its lines, still without the cells that name their header. */
  lines?: Cells[];
}

export const cellsOf = (rows: readonly Row[]): Cells[] => rows.map(({ cells }) => cells);

const TEXT: Field = { name: '', type: 'string' };
const HALF_CHARACTER = new Misfit('holds half of a four-byte character');
const NUL = new Misfit('holds a NUL character');
const BLANK_KEY = new Misfit('would leave its key blank');

/** A value as a target takes it. Throws a {@link Refusal} if it cannot. */
export function cellOf(value: unknown, target: Target, layout: Layout, dialect: TableDialect): Cell {
  const { column, field = TEXT } = target;
  let cell = toCell(value, column, field, layout.key.includes(target));
  if (typeof cell === 'string' && /[\0\p{Surrogate}]/u.test(cell)) {
    cell = /\p{Surrogate}/u.test(cell) ? HALF_CHARACTER : dialect.holdsNul ? cell : NUL;
  }
  if (cell instanceof Misfit) throw refusalOf(cell, value, target, layout);
  return cell;
}

function refusalOf({ problem }: Misfit, value: unknown, { column }: Target, layout: Layout): Refusal {
  const shown = String(JSON.stringify(value)).slice(0, 80);
  const obstacle = layout.obstacles.get(column.name);
  return new Refusal(
    `The column "${column.name}" (${column.type}) of "${layout.name.table}" cannot hold ${shown}, which ${problem}. ${obstacle ? `It could not be widened: ${obstacle}. ` : ''}Change the column, or the value in "map".`,
  );
}

/** An absent field leaves its column to the default, if there is one. */
function fieldCell(record: object, target: Target, layout: Layout, dialect: TableDialect) {
  const value = fieldOf(record, target.field?.name ?? '');
  return value === undefined && target.column.filledBy ? undefined : cellOf(value, target, layout, dialect);
}

/** The cells of a change's key, each in its place. Throws a {@link Refusal} if the table cannot hold them. */
export function keyCells({ key, record }: Change<object>, layout: Layout, dialect: TableDialect): Cell[] {
  const cells: Cell[] = [];
  for (const target of layout.key) {
    const value = target.field ? fieldOf(record, target.field.name) : key;
    cells[target.at] = cellOf(value, target, layout, dialect);
    if (cells[target.at] === null) throw refusalOf(BLANK_KEY, value, target, layout);
  }
  return cells;
}

/** The row for a change. Throws a {@link Refusal} if the table cannot hold it as it is. */
export function toRow(change: Change<object>, { header, lines }: Layouts, dialect: TableDialect): Row {
  const { op, key, record } = change;
  if (!isKeyedBy(header.key, key, record)) {
    const names = header.key.map(({ field }) => field?.name).join(', ');
    throw new Refusal(
      `The table is keyed by ${names}, but the record is not, so rows could merge or be left behind. Make the strategy's "key" give ${names}.`,
    );
  }
  const keyed = keyCells(change, header, dialect);
  if (op === 'delete') return { key, op, cells: keyed };
  const cells = header.targets.map(
    (target) =>
      keyed[target.at] ??
      (target.field ? fieldCell(record, target, header, dialect) : cellOf(key, target, header, dialect)),
  );
  return { key, op, cells, lines: lines && lineCells(record, lines, dialect) };
}

function lineCells(record: object, layout: LinesLayout, dialect: TableDialect): Cells[] {
  return itemsOf(record, layout.list).map((item, index) => {
    if (!isItem(item)) {
      throw new Refusal(
        `"${layout.list}" holds an item that is no object. Make each line an object in "map".`,
      );
    }
    return layout.targets.map((target) => {
      if (target.field) return fieldCell(item, target, layout, dialect);
      return target.at < layout.parent.length ? undefined : index + 1;
    });
  });
}

function isKeyedBy(targets: readonly Target[], key: string, record: object): boolean {
  const values = targets.flatMap(({ field }) => (field ? [String(fieldOf(record, field.name))] : []));
  if (values.length === 0) return true;
  const parts = [decodeKey(key)].flat().sort();
  return parts.length === values.length && values.sort().every((value, index) => value === parts[index]);
}

/** What `make` gives, or its {@link Refusal}. */
export function orRefusal<T>(make: () => T): T | Refusal {
  try {
    return make();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** Gives a function that says why the database is sure to refuse one of these rows, where a null shows that. */
export function nullFinder({ name, shape, targets }: Layout): (cells: Cells) => string | undefined {
  // A trigger may fill the column in.
  const required = shape.hasTriggers
    ? []
    : shape.columns
        .filter(({ nullable, filledBy }) => !nullable && (filledBy ?? 'default') === 'default')
        .map((column) => ({ column, at: targets.find((target) => target.column === column)?.at }));
  return (cells) => {
    const found = required.find(({ column, at }) =>
      at === undefined ? !column.filledBy : cells[at] === null,
    );
    return (
      found &&
      `The column "${found.column.name}" of "${name.table}" is "not null", and the record has no value for it. Give it one in "map", or let the column be null.`
    );
  };
}
