import { type Field, plainNumber } from '@sync/core';
import type { Cell } from '../database/driver.ts';
import type { Capacity, TableColumn } from './dialect.ts';
import { CUT, Misfit } from './misfit.ts';
import { fitTime, parseTime, wallText, withoutEndZeros } from './time.ts';

const NUMBER = /^([-+]?)(0|[1-9]\d*)?(?:\.(\d*))?$/;
// What SQLite would turn into a number.
const NUMBER_LIKE = /^\s*[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?\s*$/i;

const MOST_PLACES = 30;

const NOT_A_NUMBER = new Misfit('is no number, or has leading zeros that would be lost');
const ROUNDED = new Misfit('would be rounded');

export const fieldOf = (record: object, name: string): unknown =>
  Object.hasOwn(record, name) ? (record as Record<string, unknown>)[name] : undefined;

/** A number's value in plain digits: no exponent, and no zero that adds nothing. */
export function plainDigits(text: string): string | undefined {
  const [, sign, whole, fraction = ''] = NUMBER.exec(plainNumber(text)) ?? [];
  if (!whole && !fraction) return undefined;
  const after = withoutEndZeros(fraction);
  const size = `${whole ?? 0}${after && `.${after}`}`;
  return sign === '-' && size !== '0' ? `-${size}` : size;
}

const scaleOf = (digits: string) => digits.split('.')[1]?.length ?? 0;

/** Whether a float of this size gives these digits back. */
function floatHolds(digits: string, bits: 32 | 64): boolean {
  const number = Number(digits);
  return plainDigits(bits === 64 ? String(number) : Math.fround(number).toPrecision(6)) === digits;
}

/** The number that SQLite stores with no loss, if there is one. */
function sqliteNumber(text: string): Cell | undefined {
  const digits = plainDigits(text);
  if (digits === undefined) return undefined;
  if (scaleOf(digits) > 0) return floatHolds(digits, 64) ? Number(digits) : undefined;
  return BigInt.asIntN(64, BigInt(digits)) === BigInt(digits) ? BigInt(digits) : undefined;
}

/** A record's value as a column takes it, unless the column would change it. */
export function toCell(value: unknown, column: TableColumn, field: Field, isKey = false): Cell | Misfit {
  const { capacity } = column;
  if (value == null || (value === '' && !keepsEmptyText(column, field, isKey))) return null;
  if (capacity.kind === 'json') return JSON.stringify(value);
  const text =
    typeof value === 'object'
      ? JSON.stringify(value)
      : typeof value === 'number'
        ? plainNumber(value)
        : String(value);
  if (capacity.kind === 'text') return fitText(text, capacity);
  if (capacity.kind === 'time') return fitTime(text, capacity, field, isKey);
  const keepsAnything = capacity.kind === 'untyped' || capacity.kind === 'numeric';
  // SQLite compares dates as text, so all get the spelling that its own functions give.
  const written = keepsAnything && field.type === 'date' && !isKey && parseTime(text);
  if (written) return wallText(written);
  if (capacity.kind === 'untyped') {
    if (typeof value === 'number' && field.type !== 'id') return value;
    if (field.type === 'boolean') return Number(value);
    return field.type === 'decimal' || field.type === 'integer' ? (sqliteNumber(text) ?? text) : text;
  }
  if (typeof value === 'boolean') return Number(value);
  if (capacity.kind === 'boolean') return text;
  if (Number.isSafeInteger(value) && capacity.kind !== 'float') return value as number;
  return fitNumber(isFloatResidue(value, text, capacity) ? value.toFixed(MOST_PLACES) : text, capacity);
}

/** What `0.1 + 0.2 - 0.3` leaves has more places than any MySQL column. The widest keeps at least ten digits of it. */
const isFloatResidue = (value: unknown, text: string, capacity: Capacity): value is number =>
  typeof value === 'number' &&
  capacity.kind === 'decimal' &&
  capacity.scale === MOST_PLACES &&
  scaleOf(text) > MOST_PLACES &&
  Math.abs(value) >= 1e-20;

/** Spreadsheets and ERPs write "no value" as empty text. It is NULL unless it is text, or the column must have text. */
const keepsEmptyText = ({ capacity, nullable }: TableColumn, { type }: Field, isKey: boolean) =>
  ['text', 'untyped', 'json'].includes(capacity.kind) &&
  (type === 'string' || type === 'unknown' || isKey || !nullable);

function fitText(text: string, capacity: Capacity & { kind: 'text' }): string | Misfit {
  if (capacity.choices?.includes(text) === false) return new Misfit('is none of its choices');
  const { length = text.length, dropsEndSpaces } = capacity;
  const isTooLong = text.length > length && [...text].length > length;
  return isTooLong || (dropsEndSpaces && text.endsWith(' ')) ? CUT : text;
}

function fitNumber(text: string, capacity: Capacity): Cell | Misfit {
  const digits = plainDigits(text);
  if (capacity.kind === 'numeric' && !NUMBER_LIKE.test(text)) return text;
  if (digits === undefined) return NOT_A_NUMBER;
  switch (capacity.kind) {
    case 'decimal':
      // As written, so that a column with no scale of its own keeps that of "12.50".
      if (capacity.scale === undefined) return text;
      return scaleOf(digits) <= capacity.scale ? digits : ROUNDED;
    case 'float':
      return floatHolds(digits, capacity.bits) && scaleOf(digits) <= (capacity.scale ?? digits.length)
        ? digits
        : ROUNDED;
    case 'numeric':
      return sqliteNumber(text) ?? ROUNDED;
    default:
      return scaleOf(digits) === 0 ? BigInt(digits) : ROUNDED;
  }
}
