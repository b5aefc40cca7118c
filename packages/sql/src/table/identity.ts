import { fingerprint, plainNumber } from '@sync/core';
import type { Cell } from '../database/driver.ts';
import { plainDigits } from './cell.ts';
import type { TableColumn } from './dialect.ts';
import type { Cells, Target } from './layout.ts';
import { offsetText, timeIdentity } from './time.ts';

function jsonIdentity(text: string): string {
  try {
    return fingerprint(JSON.parse(text));
  } catch {
    return text;
  }
}

/** A cell that was read from a column, as a record would hold it. */
export function recordValue(cell: Cell | undefined, { capacity }: TableColumn): string {
  const text = typeof cell === 'number' ? plainNumber(cell) : String(cell);
  if (capacity.kind === 'decimal' || capacity.kind === 'float') return plainDigits(text) ?? text;
  if (capacity.kind !== 'time' || capacity.offsetSeconds === undefined) return text;
  return text + offsetText(capacity.offsetSeconds);
}

/** One text for a value, whether it is a cell of ours or was read from the table, which may show 12 as 12.00. */
export function cellIdentity(cell: Cell | undefined, { column, field }: Target): string | null {
  if (cell == null) return null;
  const { kind } = column.capacity;
  if (kind === 'time') return timeIdentity(String(cell));
  if (kind === 'boolean') return String(cell === 'true' ? 1 : cell === 'false' ? 0 : cell);
  return kind === 'json' || field?.type === 'json' ? jsonIdentity(String(cell)) : recordValue(cell, column);
}

/** One text for a row's values in these columns. */
export const identity = (targets: readonly Target[], cells: Cells): string =>
  JSON.stringify(targets.map((target) => cellIdentity(cells[target.at], target)));

/** Whether a row has a value in each of these columns. */
export const isFilled = (targets: readonly Target[], cells: Cells): boolean =>
  targets.every(({ at }) => cells[at] != null);
