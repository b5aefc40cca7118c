import type { Cell, Column } from './driver.ts';

/** What one statement may carry. A single row goes through whatever its size. */
export interface StatementLimits {
  rows: number;
  cells: number;
  characters: number;
}

/** The values of the columns that differ from row to row. */
export const valuesOf = (columns: readonly Column[]): (readonly Cell[])[] =>
  columns.flatMap((column) => ('values' in column ? [column.values] : []));

/** Cuts the rows into ranges that each fit in a statement. */
export function splitRows(
  columns: readonly Column[],
  limits: StatementLimits,
): [start: number, end: number][] {
  const lists = valuesOf(columns);
  const count = lists[0]?.length ?? 0;
  const mostRows = Math.min(limits.rows, Math.floor(limits.cells / columns.length));
  const ranges: [number, number][] = [];
  let start = 0;
  let characters = 0;
  for (let row = 0; row < count; row++) {
    let size = 0;
    for (const list of lists) {
      const cell = list[row];
      if (typeof cell === 'string') size += cell.length;
    }
    if (row > start && (row - start >= mostRows || characters + size > limits.characters)) {
      ranges.push([start, row]);
      [start, characters] = [row, 0];
    }
    characters += size;
  }
  if (count > start) ranges.push([start, count]);
  return ranges;
}
