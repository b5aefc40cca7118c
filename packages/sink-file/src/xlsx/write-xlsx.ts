import type { FieldType } from '@sync/core';
import { exactNumber, excelLimits } from '../excel.ts';
import type { Snapshot } from '../format.ts';
import { cellOf } from '../table/row.ts';
import { type Cell, widthOf } from './sheet-xml.ts';
import { workbookBytes } from './write-workbook.ts';

/** A value as the kind of cell that its field's type calls for, so that people can sum, sort and filter it. */
function typedCell(value: string | number | boolean, type: FieldType | undefined): Cell {
  if (type === 'id') return String(value);
  if (typeof value !== 'string' || value === '') return value;
  if (type === 'decimal' || type === 'integer') return exactNumber(value) ?? value;
  return type === 'date' ? { date: value } : value;
}

const DATE_WIDTH = widthOf('2026-01-05 09:30:00.000');

export async function* writeXlsx({
  batches,
  fields,
  columns = fields.map(({ name }) => name),
  sheet,
  reject,
}: Snapshot) {
  const types = new Map(fields.map(({ name, type }) => [name, type]));

  async function* rowBatches(): AsyncGenerator<Cell[][]> {
    for await (const batch of batches) {
      const rows: Cell[][] = [];
      for (const { key, record } of batch) {
        const cells = columns.map((column) => typedCell(cellOf(record, column), types.get(column)));
        const long = cells.findIndex(
          (cell) => typeof cell === 'string' && cell.length > excelLimits.cellChars,
        );
        if (long < 0) rows.push(cells);
        else
          reject(
            key,
            `"${columns[long]}" is longer than the ${excelLimits.cellChars} characters of an Excel cell. Shorten it in "map", or write CSV or NDJSON.`,
          );
      }
      yield rows;
    }
  }

  const rest = rowBatches();
  try {
    // Widths are written before any row, so the first batch sets them.
    const first: Cell[][] = (await rest.next()).value ?? [];
    const sized = columns.map((header, index) => ({
      header,
      numeric: first.some((cells) => typeof cells[index] === 'number'),
      // A date that does not fit shows as ####, so there is room for the longest.
      width:
        types.get(header) === 'date'
          ? Math.max(DATE_WIDTH, widthOf(header))
          : first.reduce((width, cells) => Math.max(width, widthOf(String(cells[index]))), widthOf(header)),
    }));
    const rows = async function* () {
      yield* first;
      for await (const batch of rest) yield* batch;
    };
    yield* workbookBytes([{ name: sheet, columns: sized, rows: rows() }]);
  } finally {
    await rest.return(undefined);
  }
}
