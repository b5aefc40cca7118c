import { SyncError } from '@sync/core';

/** A cell whose value is lost or in doubt. It fails the read only if it is in a column that is read. */
export interface Unreadable {
  /** What is wrong and how to fix it, to follow the cell's address. */
  problem: string;
}

/** One row of a spreadsheet. An empty cell is `''`, or a hole. */
export interface Row {
  /** As Excel numbers it, from 1. */
  line: number;
  cells: (string | Unreadable)[];
}

/** Rows with content, in batches. */
export interface Table {
  /** The file, and the sheet if there is one, for messages. */
  place: string;
  rows: AsyncIterable<Row[]>;
  /** Every row spells out all its cells, so one with more or fewer than the header is broken. */
  rectangular: boolean;
  /** Whether a comma may be the decimal mark, as in files separated by semicolons. Known once a row has been read. */
  mayUseDecimalComma?: boolean;
}

export const badRow = (place: string, line: number, problem: string): SyncError =>
  new SyncError('BAD_FILE', `${place}, row ${line}: ${problem}`);

export const mangled = (text: string): Unreadable => ({
  problem: `holds ${text}, a long number of which Excel has dropped digits. Format the column as Text, then enter or import the values again.`,
});

/** A record's field as one cell. Arrays and objects become JSON. */
export function cellOf(record: Record<string, unknown>, field: string): string | number | boolean {
  const value = Object.hasOwn(record, field) ? (record[field] ?? '') : '';
  return typeof value === 'object' ? JSON.stringify(value) : (value as string | number | boolean);
}
