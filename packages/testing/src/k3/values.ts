/** The type of a column. A `date` is wall time, as `2026-01-31T08:00:00.517`. */
export type ColumnType = 'text' | 'number' | 'date' | 'boolean';

/** One cell. In a `number` column, text stands for a number that a double cannot hold. */
export type Cell = string | number | boolean | null;

type Present = Exclude<Cell, null>;

const order = <T>(a: T, b: T) => (a < b ? -1 : Number(a > b));

function scaled(value: Present): bigint {
  const [whole = '', fraction = ''] = String(typeof value === 'boolean' ? Number(value) : value).split('.');
  return BigInt(whole + fraction.padEnd(30, '0'));
}

const compareNumbers = (a: Present, b: Present) =>
  typeof a === 'number' && typeof b === 'number' ? a - b : order(scaled(a), scaled(b));

const MIDNIGHT = '0000-00-00T00:00:00.0000000';
const instant = (date: Present) => String(date).replace(' ', 'T') + MIDNIGHT.slice(String(date).length);

// Like the database's collation, and unlike JavaScript's order, this ignores case.
const compareText = (a: Present, b: Present) => order(String(a).toLowerCase(), String(b).toLowerCase());

/** How the database orders the values of each type. */
export const comparers: Record<ColumnType, (a: Present, b: Present) => number> = {
  text: compareText,
  number: compareNumbers,
  boolean: compareNumbers,
  date: (a, b) => order(instant(a), instant(b)),
};

/** Orders cells as `order by` does: nulls first. */
export const compareCells = (type: ColumnType, a: Cell, b: Cell): number =>
  a === null || b === null ? Number(b === null) - Number(a === null) : comparers[type](a, b);

/** A cell as JSON, with every digit of a number. */
export const cellJson = (type: ColumnType, cell: Cell): string =>
  type === 'number' && cell !== null ? String(cell) : JSON.stringify(cell);
