import type { Json } from '@sync/core';
import { exactNumber, excelLimits } from '../excel.ts';
import type { Cell } from '../xlsx/sheet-xml.ts';

/** A value as it was written. One too long for a cell is cut, rather than fail the whole report. */
export function valueCell(value: Json | undefined): Cell {
  const cell = typeof value === 'object' && value !== null ? JSON.stringify(value) : value;
  const tooLong = typeof cell === 'string' && cell.length > excelLimits.cellChars;
  return tooLong ? `${cell.slice(0, excelLimits.cellChars - 1)}…` : cell;
}

/** A decimal as a number that can be added up, unless Excel would round it. */
export function quantityCell(value: Json | undefined): Cell {
  return (typeof value === 'string' ? exactNumber(value) : undefined) ?? valueCell(value);
}
