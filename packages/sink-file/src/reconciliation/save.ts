import { parseOptions, type Reconciliation } from '@sync/core';
import { z } from 'zod';
import { widthOf } from '../xlsx/sheet-xml.ts';
import type { Sheet } from '../xlsx/write-workbook.ts';
import { type ReconciliationWording, resolveWording } from './options.ts';
import { findings } from './summary.ts';
import { differenceTables, summaryTable, type Table } from './tables.ts';

const ROWS_MEASURED = 200;

const pathSchema = z.string().regex(/\.xlsx$/i, 'expected a path that ends in .xlsx');

function sheetOf(name: string, { headers, rows }: Table): Sheet {
  const columns = headers.map((header) => ({ header, width: widthOf(header), numeric: false }));
  let measured = 0;
  for (const row of rows()) {
    for (const [index, column] of columns.entries()) {
      column.width = Math.max(column.width, widthOf(String(row[index] ?? '')));
      column.numeric ||= typeof row[index] === 'number';
    }
    if (++measured === ROWS_MEASURED) break;
  }
  return { name, columns, rows: rows() };
}

/** Replaces the file at `path` with a workbook: a summary, then a sheet for each kind of difference. */
export async function saveReconciliation(
  result: Reconciliation,
  path: string,
  options: ReconciliationWording = {},
): Promise<void> {
  const wording = resolveWording('saveReconciliation', result, options);
  parseOptions('saveReconciliation', pathSchema, path);
  const tables = differenceTables(result, wording);
  // The number also keeps two long names apart once Excel has cut them.
  const sheets = findings(result, wording).map(({ kind, label }, index) =>
    sheetOf(`${index + 1} ${label}`, tables[kind]),
  );
  // Loaded on demand, so that the package imports fast.
  const { writeWorkbook } = await import('../xlsx/write-workbook.ts');
  await writeWorkbook(path, [sheetOf(wording.words.summary, summaryTable(result, wording)), ...sheets]);
}
