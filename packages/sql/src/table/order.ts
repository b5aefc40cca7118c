import { components } from './components.ts';
import { groupBy } from './dialect.ts';
import { identity, isFilled } from './identity.ts';
import { type Cells, type Layout, sameName, type Target, targetsNamed } from './layout.ts';
import type { Row } from './row.ts';

/** One row has to wait for another, because of what these columns hold. */
export interface Wait {
  row: Row;
  first: Row;
  /**
   * - `value`: `first` still has a unique value that `row` is to get.
   * - `child`: `first` still points at `row`, which is to go.
   * - `parent`: `row` is to point at `first`, which is not there yet.
   */
  reason: 'value' | 'child' | 'parent';
  targets: Target[];
}

/** Rows that can land only together, in the order to write them. Most units are one row. */
export interface Unit {
  rows: Row[];
  /** The waits that this order cannot honour, since they close a circle. */
  circular: Wait[];
  /** Units of one level do not wait for each other. */
  level: number;
}

export const alone = (row: Row): Unit => ({ rows: [row], circular: [], level: 0 });

/** The foreign keys from a table to itself whose columns are written. */
export const selfReferences = ({ name, shape, targets }: Layout) =>
  shape.references.flatMap((reference) => {
    const [from, to] = [reference.columns, reference.targets].map((names) => targetsNamed(targets, names));
    return sameName(reference.table, name.table) && from && to
      ? [{ from, to, cascades: reference.cascades }]
      : [];
  });

/** The written columns of each unique index that is not the key's. */
export const otherUniques = ({ shape, targets, key }: Layout): Target[][] =>
  [...shape.uniqueKeys, ...shape.partialKeys]
    .map((names) => targets.filter(({ column }) => names.includes(column.name)))
    .filter((unique) => unique.length > 0 && !key.every((target) => unique.includes(target)));

/** Whether one row of this table can stand in the way of another. */
export const isOrdered = (layout: Layout): boolean =>
  selfReferences(layout).length + otherUniques(layout).length > 0;

/**
 * A row's values in lower case, since a collation may ignore case. If it does not, rows are only ordered needlessly.
 */
const looseValue = (targets: readonly Target[], cells: Cells | undefined) =>
  cells && isFilled(targets, cells) ? identity(targets, cells).toLowerCase() : '';

function waitsOf(layout: Layout, rows: readonly Row[], stored: ReadonlyMap<string, Cells>): Wait[] {
  const old = new Map(rows.map((row) => [row, stored.get(identity(layout.key, row.cells))]));
  const before = (row: Row, targets: Target[]) => looseValue(targets, old.get(row));
  const after = (row: Row, targets: Target[]) => (row.op === 'upsert' ? looseValue(targets, row.cells) : '');
  const gives = (targets: Target[]) => (row: Row) =>
    before(row, targets) === after(row, targets) ? '' : before(row, targets);
  const takes = (targets: Target[]) => (row: Row) =>
    before(row, targets) === after(row, targets) ? '' : after(row, targets);

  function match(
    reason: Wait['reason'],
    targets: Target[],
    needs: (row: Row) => string,
    has: (row: Row) => string,
  ) {
    const holders = groupBy(rows, has);
    holders.delete('');
    return rows.flatMap((row) =>
      (holders.get(needs(row)) ?? [])
        // MySQL deletes no row that points at itself.
        .filter((first) => first !== row || reason === 'child')
        .map((first) => ({ row, first, reason, targets })),
    );
  }
  return [
    ...otherUniques(layout).flatMap((unique) => match('value', unique, takes(unique), gives(unique))),
    ...selfReferences(layout).flatMap(({ from, to }) => [
      ...match('child', from, gives(to), gives(from)),
      ...match('parent', from, takes(from), takes(to)),
    ]),
  ];
}

/** Orders rows so that each can be written without breaking a unique index or a foreign key to the same table. */
export function inOrder(layout: Layout, rows: readonly Row[], stored: ReadonlyMap<string, Cells>): Unit[] {
  const waits = new Map(rows.map((row) => [row, [] as Wait[]]));
  for (const wait of waitsOf(layout, rows, stored)) waits.get(wait.row)?.push(wait);
  const levels = new Map<Row, number>();
  const units = components(rows, (row) => (waits.get(row) ?? []).map(({ first }) => first)).map((members) => {
    const own = members.flatMap((row) => waits.get(row) ?? []);
    const level = own.reduce((level, { first }) => Math.max(level, (levels.get(first) ?? -1) + 1), 0);
    const circular: Wait[] = [];
    for (const row of members) {
      circular.push(...(waits.get(row) ?? []).filter(({ first }) => !levels.has(first)));
      levels.set(row, level);
    }
    return { rows: members, circular, level };
  });
  return units.sort((a, b) => a.level - b.level);
}
