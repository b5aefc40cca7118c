import { type Change, decodeKey } from '@sync/core';
import type { Cell } from '../database/driver.ts';
import { fieldOf, Misfit, toCell } from './cell.ts';
import type { TableDialect } from './dialect.ts';
import type { Layout, Target } from './layout.ts';

/** A change as the table takes it. A delete has only the key's cells. */
export interface Row {
  key: string;
  op: Change<object>['op'];
  cells: Cell[];
}

const HALF_CHARACTER = new Misfit('holds half of a four-byte character');
const NUL = new Misfit('holds a NUL character');

/** The row for a change, or the reason why the table cannot hold it as it is. */
export function toRow(
  { op, key, record }: Change<object>,
  layout: Layout,
  dialect: TableDialect,
): Row | string {
  const keyTargets = layout.targets.slice(0, layout.keyCount);
  if (!isKeyedBy(keyTargets, key, record)) {
    const names = keyTargets.map(({ field }) => field?.name).join(', ');
    return `The table is keyed by ${names}, but the record is not, so rows could merge or be left behind. Make the strategy's "key" give ${names}.`;
  }
  const cells: Cell[] = [];
  for (const { field, column } of op === 'delete' ? keyTargets : layout.targets) {
    const value = field ? fieldOf(record, field.name) : key;
    let cell = toCell(value, column.capacity, field?.type ?? 'string');
    if (typeof cell === 'string' && /[\0\p{Surrogate}]/u.test(cell)) {
      cell = /\p{Surrogate}/u.test(cell) ? HALF_CHARACTER : dialect.holdsNul ? cell : NUL;
    }
    if (cell instanceof Misfit) {
      const shown = JSON.stringify(value).slice(0, 80);
      return `The column "${column.name}" (${column.type}) cannot hold ${shown}, which ${cell.problem}. Change the column, or the value in "map".`;
    }
    cells.push(cell);
  }
  return { key, op, cells };
}

function isKeyedBy(targets: readonly Target[], key: string, record: object): boolean {
  const values = targets.flatMap(({ field }) => (field ? [String(fieldOf(record, field.name))] : []));
  if (values.length === 0) return true;
  const parts = [decodeKey(key)].flat().sort();
  return parts.length === values.length && values.sort().every((value, index) => value === parts[index]);
}
