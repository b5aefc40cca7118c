import { type ListedRow, SORT_KEY } from './row.ts';

/** Neighbours that may tie, since they share the value of a field that the list may be sorted by. */
export type Run = { field: string; length: number };

/**
 * The runs that hold row `at`. Sorting brings equal values together, so a value that also comes elsewhere makes no
 * run. Nor does one that all the rows share, as they do a blank field, unless it is the sort key.
 */
export function runsAround<Row>(rows: readonly ListedRow<Row>[], at: number): Run[] {
  const runs: Run[] = [];
  // Rows that leave a field out tie in it too.
  for (const field of new Set([rows[at], rows[0], rows.at(-1)].flatMap((row) => row?.fields ?? []))) {
    const length = lengthAround(rows, at, field);
    if (length > 1) runs.push({ field, length });
  }
  return runs;
}

function lengthAround<Row>(rows: readonly ListedRow<Row>[], at: number, field: string): number {
  const value = rows[at]?.valueIn(field);
  const declared = field === SORT_KEY;
  const fills = rows[0]?.valueIn(field) === value && rows.at(-1)?.valueIn(field) === value;
  if (fills && !(declared && value !== undefined)) return 0;
  let [from, to] = [at, at + 1];
  while (from > 0 && rows[from - 1]?.valueIn(field) === value) from--;
  while (to < rows.length && rows[to]?.valueIn(field) === value) to++;
  if (declared || to - from === 1) return to - from;
  return rows.some((row, index) => (index < from || index >= to) && row.valueIn(field) === value)
    ? 0
    : to - from;
}

/** Those of `runs` in whose field the two rows are alike. */
export const runsShared = <Row>(runs: readonly Run[], one?: ListedRow<Row>, other?: ListedRow<Row>): Run[] =>
  runs.filter(({ field }) => one && other && one.valueIn(field) === other.valueIn(field));
