import { type FieldType, parseExactJson, readAs } from '@sync/core';
import type { Unreadable } from '../table/row.ts';
import { readAmount } from './amount.ts';
import { type DateOrder, readDate } from './date.ts';

/** How a file writes what can be written in two ways. What is `undefined` is not known. */
export interface Notation {
  decimalMark: '.' | ',' | undefined;
  dateOrder: DateOrder | undefined;
}

// What statements print for "none".
const BLANK = /^(?:-*|—+|\/)$/;
const FLAGS = new Map(Object.entries({ 是: true, yes: true, y: true, 否: false, no: false, n: false }));

function readTyped(
  text: string,
  type: FieldType,
  notation: Notation,
): string | number | boolean | Unreadable {
  if (type === 'date') return readDate(text, notation.dateOrder);
  if (type === 'boolean') {
    const flag = readAs.boolean(text) ?? FLAGS.get(text.toLowerCase());
    return flag ?? { problem: 'which is neither true nor false. Correct it.' };
  }
  const amount = readAmount(text, notation.decimalMark);
  if (type === 'decimal' || typeof amount !== 'string') return amount;
  return (
    readAs.integer(amount) ?? {
      problem: `which is not a whole number of up to 15 digits. Declare it as 'decimal' or 'id'.`,
    }
  );
}

/** A cell's text as a value of its field's type. */
export function readValue(
  cell: string,
  type: FieldType,
  notation: Notation,
): { value: unknown } | Unreadable {
  if (type === 'string' || type === 'id') return { value: cell };
  const refused = (problem: string) => ({
    problem: `holds ${JSON.stringify(cell.slice(0, 40))}, ${problem}`,
  });
  // Only full-width forms are folded: normalizing would also turn 10² into 102.
  const text = cell.replace(/[！-～￥\s]/g, (mark) => mark.normalize('NFKC')).trim();
  if (BLANK.test(text)) return { value: null };
  if (type === 'json') {
    try {
      return { value: parseExactJson(cell) };
    } catch {
      return refused('which is not JSON. Correct it.');
    }
  }
  const value = readTyped(text, type, notation);
  return typeof value === 'object' ? refused(value.problem) : { value };
}
