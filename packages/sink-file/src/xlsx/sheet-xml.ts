import { SyncError } from '@sync/core';
import { columnName, dateSerial, excelLimits, significantDigits } from '../excel.ts';
import { escapeText } from './escape.ts';
import { MAIN, PROLOG, STYLE } from './workbook-xml.ts';

/** Text is never taken for a number or a formula. A number that Excel would round is written as text. */
export type Cell = string | number | boolean | DateCell | null | undefined;

/** Wall time, as in `2026-01-05 09:30:00`. One that Excel cannot hold is written as text. */
export interface DateCell {
  date: string;
}

export interface Column {
  header: string;
  /** In Latin characters; a Chinese one takes two. By default the header's width, within bounds. */
  width?: number;
  /** Puts the header on the right, over its numbers. */
  numeric?: boolean;
}

export const SHEET_END = '</sheetData></worksheet>';

/** The column width that shows a text whole, up to a point. */
export const widthOf = (text: string): number =>
  Math.min(60, Math.max(10, 2 + text.slice(0, 60).replace(/\P{ASCII}/gu, '..').length));

/** A sheet up to its first row of data: the widths, and a bold header that stays in view. */
export function sheetStart(columns: readonly Column[]): string {
  if (columns.length > excelLimits.columns) {
    throw new SyncError(
      'LIMIT_EXCEEDED',
      `A sheet holds ${excelLimits.columns} columns at most. Write fewer.`,
    );
  }
  const widths = columns.map(
    ({ header, width = widthOf(header) }, index) =>
      `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"/>`,
  );
  const headers = columns.map(({ header, numeric }, index) =>
    textXml(`${columnName(index)}1`, header, numeric ? STYLE.numericHeader : STYLE.header),
  );
  return `${PROLOG}<worksheet xmlns="${MAIN}"><sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>${widths.length ? `<cols>${widths.join('')}</cols>` : ''}<sheetData><row r="1">${headers.join('')}</row>`;
}

export function rowXml(cells: readonly Cell[], line: number): string {
  let xml = `<row r="${line}">`;
  for (let index = 0; index < cells.length; index++) xml += cellXml(columnName(index) + line, cells[index]);
  return `${xml}</row>`;
}

function cellXml(reference: string, cell: Cell): string {
  if (cell == null || cell === '') return '';
  if (typeof cell === 'boolean') return `<c r="${reference}" t="b"><v>${Number(cell)}</v></c>`;
  if (typeof cell === 'object') return dateXml(reference, cell.date);
  const text = String(cell);
  if (typeof cell === 'string' || !holds(cell, text)) return textXml(reference, text, STYLE.text);
  // The general format would show a long integer as 1.2E+11.
  return `<c r="${reference}"${Number.isInteger(cell) ? ` s="${STYLE.integer}"` : ''}><v>${text}</v></c>`;
}

function dateXml(reference: string, text: string): string {
  const serial = dateSerial(text);
  if (serial === undefined) return textXml(reference, text, STYLE.text);
  const style = text.includes('.') ? STYLE.milliseconds : text.includes(':') ? STYLE.time : STYLE.day;
  return `<c r="${reference}" s="${style}"><v>${serial}</v></c>`;
}

const holds = (number: number, text: string) =>
  Math.abs(number) < 10 ** excelLimits.digits &&
  (text.length <= excelLimits.digits || significantDigits(text) <= excelLimits.digits);

function textXml(reference: string, text: string, style: number): string {
  if (text.length > excelLimits.cellChars) {
    throw new SyncError(
      'LIMIT_EXCEEDED',
      `Cell ${reference} has ${text.length} characters, and Excel holds ${excelLimits.cellChars}. Shorten it.`,
    );
  }
  const padded = text.trim().length < text.length;
  const shown = padded && style === STYLE.text ? STYLE.literal : style;
  return `<c r="${reference}" s="${shown}" t="inlineStr"><is><t${padded ? ' xml:space="preserve"' : ''}>${escapeText(text)}</t></is></c>`;
}
