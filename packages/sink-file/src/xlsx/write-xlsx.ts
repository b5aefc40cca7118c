import { excelLimits } from '../excel.ts';
import type { Snapshot } from '../format.ts';
import { cellOf } from '../table/row.ts';
import { type Cell, widthOf } from './sheet-xml.ts';
import { workbookBytes } from './write-workbook.ts';

export async function* writeXlsx({ batches, fields, columns = fields, sheet, reject }: Snapshot) {
  async function* rowBatches(): AsyncGenerator<Cell[][]> {
    for await (const batch of batches) {
      const rows: Cell[][] = [];
      for (const { key, record } of batch) {
        const cells = columns.map((column) => cellOf(record, column));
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
      width: first.reduce((width, cells) => Math.max(width, widthOf(String(cells[index]))), widthOf(header)),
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
