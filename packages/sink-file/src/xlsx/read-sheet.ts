import { fileLimits, tooLarge } from '../disk/limits.ts';
import { columnIndex, excelLimits } from '../excel.ts';
import type { Row, Unreadable } from '../table/row.ts';
import { unescapeText } from './escape.ts';
import { readPlainNumber } from './number.ts';
import { type SheetEntry, valueCollector, type Workbook } from './workbook.ts';

type Attributes = Record<string, string | undefined>;

const UNCALCULATED = { problem: 'holds a formula with no result. Open the file in Excel and save it.' };

/** The rows of a sheet that have content, in batches. */
export async function* readSheet(workbook: Workbook, sheet: SheetEntry): AsyncGenerator<Row[]> {
  const value = valueCollector();
  const rows: Row[] = [];
  let row: Row = { line: 0, cells: [] };
  let rowChars = 0;
  let column = -1;
  let cell: Attributes = {};
  let formula = false;

  function open(name: string, attributes: Attributes): void {
    if (name === 'c') {
      cell = attributes;
      formula = false;
      column = cell.r ? columnIndex(cell.r) : column + 1;
      if (column < 0 || column >= excelLimits.columns) throw new Error(`row ${row.line} leaves the sheet`);
    } else if (name === 'row') {
      row = { line: Number(attributes.r ?? row.line + 1), cells: [] };
      if (!(row.line >= 1)) throw new Error('a row has no number');
      rowChars = 0;
      column = -1;
    } else if (name === 'f') formula = true;
    else if (name === 'mergeCell') rows.splice(-1, 0, ...mergedDown(attributes.ref ?? ''));
    else value.open(name);
  }

  function count(text: string): void {
    rowChars += text.length;
    if (rowChars <= fileLimits.recordBytes) return;
    throw tooLarge(`Row ${row.line} of sheet "${sheet.name}"`, fileLimits.recordBytes, 'Shorten it.');
  }

  function close(name: string): void {
    if (name === 'c') {
      const stored = value.take();
      const uncalculated = formula && (stored === undefined || (stored === '' && cell.t !== 'str'));
      const content = uncalculated ? UNCALCULATED : stored ? readCell(workbook, cell, stored) : '';
      if (typeof content === 'string') count(content);
      if (content !== '') row.cells[column] = content;
    } else if (name === 'row') {
      if (row.cells.length) rows.push(row);
    } else value.close(name);
  }

  const handlers = { open, close, text: value.text };
  for await (const _ of workbook.archive.stream(sheet.part, fileLimits.sheetBytes, handlers)) {
    // Merges are listed after the rows. The last row waits for them and stays last, since it may be a total.
    if (rows.length > 1) yield rows.splice(0, rows.length - 1);
  }
  yield rows;
}

function readCell({ strings, styles }: Workbook, { t = 'n', s = '0' }: Attributes, stored: string) {
  const style = styles[Number(s)];
  if (t === 'n') return (style?.readNumber ?? readPlainNumber)(stored);
  if (t === 'b') return String(stored === '1' || stored === 'true');
  if (t === 'e') return { problem: `holds the error ${stored}. Correct its formula.` };
  if (t === 'd') return stored.replace(/T00:00:00(\.0+)?Z?$|(\.0+)?Z?$/, '').replace('T', ' ');
  const text = t === 's' ? strings[Number(stored)] : stored;
  if (text === undefined) throw new Error(`it has no shared string ${stored}`);
  return unescapeText(style?.literal ? text : text.trim());
}

/** A value merged over several rows may be each row's (a bill number) or their total (a quantity). */
function mergedDown(range: string): Row[] {
  const [, top, bottom] = /^[A-Z]{1,3}(\d+):[A-Z]+(\d+)$/.exec(range) ?? [];
  if (top === bottom) return [];
  const cells: Unreadable[] = [];
  cells[columnIndex(range)] = {
    problem: `is merged over the rows ${range}, which leaves all but the first without a value. Unmerge it and fill in each row.`,
  };
  return [{ line: Number(top), cells }];
}
