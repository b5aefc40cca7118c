import { readAs } from '@sync/core';
import { fileLimits, tooLarge } from '../disk/limits.ts';
import { columnIndex, excelLimits } from '../excel.ts';
import type { Row, Unreadable } from '../table/row.ts';
import { unescapeText } from './escape.ts';
import { readPlainNumber } from './number.ts';
import { type SheetEntry, textCollector, type Workbook } from './workbook.ts';

type Attributes = Record<string, string | undefined>;

const NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;

const UNCALCULATED = { problem: 'holds a formula with no result. Open the file in Excel and save it.' };

/** The rows of a sheet that have content, in batches. */
export async function* readSheet(workbook: Workbook, sheet: SheetEntry): AsyncGenerator<Row[]> {
  const value = textCollector('v');
  const inline = textCollector('t');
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
      column = cell.r ? columnIndex(cell.r.toUpperCase()) : column + 1;
      if (row.cells[column] !== undefined) throw new Error(`row ${row.line} has two cells in one column`);
      if (column < 0 || column >= excelLimits.columns) throw new Error(`row ${row.line} leaves the sheet`);
    } else if (name === 'row') {
      row = { line: Number(attributes.r ?? row.line + 1), cells: [] };
      if (!(row.line >= 1)) throw new Error('a row has no number');
      rowChars = 0;
      column = -1;
    } else if (name === 'f') formula = true;
    else if (name === 'mergeCell') rows.push(...mergedDown(attributes.ref ?? ''));
    else {
      value.open(name);
      inline.open(name);
    }
  }

  function count(text: string): void {
    rowChars += text.length;
    if (rowChars <= fileLimits.recordBytes) return;
    throw tooLarge(`Row ${row.line} of sheet "${sheet.name}"`, fileLimits.recordBytes, 'Shorten it.');
  }

  function close(name: string): void {
    if (name === 'c') {
      const content = contentOf(
        workbook,
        { t: cell.t, s: cell.s, value: value.take(), inline: inline.take() },
        formula,
      );
      if (typeof content === 'string') count(content);
      if (content !== '') row.cells[column] = content;
    } else if (name === 'row') {
      if (row.cells.length) rows.push(row);
    } else {
      value.close(name);
      inline.close(name);
    }
  }

  function text(part: string): void {
    value.text(part);
    inline.text(part);
  }

  const handlers = { open, close, text };
  for await (const _ of workbook.archive.stream(sheet.part, fileLimits.sheetBytes, handlers)) {
    if (rows.length) yield rows.splice(0);
  }
}

/** A cell may have both a value and text of its own. Its type says which counts. */
function contentOf(workbook: Workbook, { t, s, value, inline }: Attributes, formula: boolean) {
  if (inline !== undefined && (t === 'inlineStr' || !value))
    return readCell(workbook, { t: 'str', s }, inline);
  const isText = t === 'str' || t === 'inlineStr';
  const stored = isText ? value : value?.trim();
  const placeholder =
    stored === undefined || (stored === '' && !isText) || (stored === '0' && workbook.uncalculated);
  if (formula && placeholder) return UNCALCULATED;
  return stored ? readCell(workbook, { t, s }, stored) : '';
}

function readCell({ strings, styles }: Workbook, { t = 'n', s = '0' }: Attributes, stored: string) {
  const style = styles[Number(s)];
  // Some programs leave text unmarked, and JavaScript would read 0x1A as a number.
  if (t === 'n' && NUMBER.test(stored)) return (style?.readNumber ?? readPlainNumber)(stored);
  if (t === 'b') return String(readAs.boolean(stored) ?? stored);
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
