import { SyncError } from '@sync/core';
import { columnName } from '../excel.ts';
import type { FileRecord, Reading } from '../format.ts';
import { readValue } from '../values/read-value.ts';
import { textsOf } from './cells.ts';
import { anyCase, fieldNames, repeated } from './field-names.ts';
import { guessHeader, rowNaming, SAMPLE_ROWS } from './header.ts';
import { badRow, type Row, type Table } from './row.ts';

const NAME_COLUMNS = 'name the columns to read in "columns"';

/** Where a table's header is, and how its rows become records. */
export interface Layout {
  headerLine: number;
  /** How many columns have a heading. */
  width: number;
  /** Whether a row ends before the last heading, in a format whose rows spell out every cell. */
  isShort(row: Row): boolean;
  repeatsHeader(row: Row): boolean;
  toRecord(row: Row): FileRecord | undefined;
}

function findHeader(sample: Row[], place: string, { known, required, warn }: Reading): Row {
  const guess = guessHeader(sample);
  // Search from the guessed header down first, since a title above it may equal the key column's heading.
  const below = sample.filter(({ line }) => line >= (guess?.line ?? 0));
  const named = [known, required].map((names) => rowNaming(below, names) ?? rowNaming(sample, names));
  const header = named[0] ?? named[1];
  if (header) return header;
  if (guess && !required.length) {
    if (guess !== sample[0])
      warn(
        `${place}, row ${guess.line} was taken for the header, and the rows above it for notes. To be sure, set "key" or "columns".`,
      );
    return guess;
  }
  const shown = guess ?? sample[0];
  if (!shown) throw new SyncError('BAD_FILE', `${place} holds nothing, not even a header. Save it again.`);
  const found = JSON.stringify(textsOf(shown)).slice(0, 500);
  const problem = required.length
    ? `the headings ${found} do not include all of ${JSON.stringify(required)}. Correct them, or "key", "columns" and "fields".`
    : `${found} does not look like a header, or leaves columns without a heading. Add one, or ${NAME_COLUMNS}.`;
  throw badRow(place, shown.line, problem);
}

/** Finds the header among a table's first rows. */
export function layoutOf(rows: Row[], table: Table, reading: Reading): Layout {
  const { place, rectangular } = table;
  const sample = rows.slice(0, SAMPLE_ROWS).filter((row) => textsOf(row).length);
  const header = findHeader(sample, place, reading);
  const headings = Array.from(header.cells, (cell) => (typeof cell === 'string' ? cell.trim() : ''));
  const fields = fieldNames(headings, reading.known).map((field) =>
    !reading.columns || reading.columns.includes(field) ? field : '',
  );
  const missing = reading.required.find((name) => !fields.includes(name));
  const twice = [...repeated(fields)][0] ?? missing;
  if (twice) throw badRow(place, header.line, `two columns are headed "${twice}". Rename one of them.`);
  const width = headings.findLastIndex(Boolean) + 1;
  // Own properties from the start, so that a column named __proto__ is a field like any other.
  const blank: FileRecord = Object.fromEntries(
    fields
      .filter(Boolean)
      .map((field) => [field, /^(string|id)$/.test(reading.types.get(field) ?? 'string') ? '' : null]),
  );
  const types = fields.map((field) => reading.types.get(field));
  const notation = {
    ...reading,
    decimalMark: reading.decimalMark ?? (table.mayUseDecimalComma ? undefined : '.'),
  };
  const isShort = ({ cells }: Row) => rectangular && cells.length < width;
  const recased = fields.some((field, index) => field && (field !== headings[index] || /[A-Z]/.test(field)));
  const handler = recased ? anyCase(fields) : undefined;

  function toRecord(row: Row): FileRecord | undefined {
    const { line, cells } = row;
    if (isShort(row) || (rectangular && cells.findLastIndex(Boolean) >= headings.length)) {
      const shown = JSON.stringify(cells).slice(0, 200);
      const problem = `${shown} does not have the header's ${width} cells. Put quotes round a value that holds the separator or a line break, and check that the file is not cut short.`;
      throw badRow(place, line, problem);
    }
    let record: FileRecord | undefined;
    cells.forEach((cell, index) => {
      const field = fields[index];
      if (cell === '' || (!field && reading.columns)) return;
      if (field && typeof cell === 'string') {
        record ??= { ...blank };
        const type = types[index];
        const typed = type && readValue(cell, type, notation);
        if (typed && 'problem' in typed) throw badRow(place, line, `"${field}" ${typed.problem}`);
        record[field] = typed ? typed.value : cell;
        return;
      }
      const problem =
        typeof cell === 'string'
          ? `holds ${JSON.stringify(cell.slice(0, 40))} but has no heading in row ${header.line}. Add one.`
          : cell.problem;
      throw badRow(place, line, `column ${columnName(index)} ${problem} To leave it out, ${NAME_COLUMNS}.`);
    });
    return record && handler ? new Proxy(record, handler) : record;
  }

  const named = headings.filter(Boolean).length;
  const repeatsHeader = ({ cells }: Row) =>
    named > 1 && headings.every((heading, index) => (cells[index] ?? '') === heading);
  return { headerLine: header.line, width: named, isShort, repeatsHeader, toRecord };
}
