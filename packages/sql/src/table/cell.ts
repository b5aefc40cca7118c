import { type FieldType, plainNumber } from '@sync/core';
import type { Cell } from '../database/driver.ts';
import type { Capacity } from './dialect.ts';

/** Why a column cannot hold a value as it is. */
export class Misfit {
  readonly problem: string;

  constructor(problem: string) {
    this.problem = problem;
  }
}

const NUMBER = /^([-+]?)(0|[1-9]\d*)?(?:\.(\d*))?$/;
// What SQLite would turn into a number.
const NUMBER_LIKE = /^\s*[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?\s*$/i;
const TIME_OF_DAY = /(\d\d?:\d\d(?::\d\d)?)(?:\.(\d+))? ?([-+][\d:]+)?/;

const NOT_A_NUMBER = new Misfit('is no number, or has leading zeros that would be lost');
const ROUNDED = new Misfit('would be rounded');
const CUT = new Misfit('would be cut short');

export const fieldOf = (record: object, name: string): unknown =>
  Object.hasOwn(record, name) ? (record as Record<string, unknown>)[name] : undefined;

const withoutEndZeros = (digits: string) => digits.replace(/(?<!0)0+$/, '');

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
export function toCell(value: unknown, capacity: Capacity, type: FieldType): Cell | Misfit {
  if (value == null) return null;
  if (capacity.kind === 'json') return JSON.stringify(value);
  const text =
    typeof value === 'object'
      ? JSON.stringify(value)
      : typeof value === 'number'
        ? plainNumber(value)
        : String(value);
  if (capacity.kind === 'text') {
    if (capacity.choices?.includes(text) === false) return new Misfit('is none of its choices');
    // Other excess is an error, but spaces are dropped without one.
    return text.endsWith(' ') && [...text].length > (capacity.length ?? text.length) ? CUT : text;
  }
  if (typeof value === 'boolean' && capacity.kind !== 'time') return Number(value);
  if (capacity.kind === 'untyped') {
    if (typeof value === 'number') return value;
    return type === 'decimal' ? (sqliteNumber(text) ?? text) : text;
  }
  // Spreadsheets and ERPs write "no value" as empty text.
  if (text === '') return null;
  if (capacity.kind === 'boolean') return text;
  if (capacity.kind === 'time') return fitTime(text, capacity);
  if (Number.isSafeInteger(value) && capacity.kind !== 'float') return value as number;
  return fitNumber(text, capacity);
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

function fitTime(text: string, { fraction, zoned, dateless }: Capacity & { kind: 'time' }): Cell | Misfit {
  if (dateless && /^\d{4}\D/.test(text)) return new Misfit('would lose its date');
  const [, time = '', subsecond = '', offset = ''] = TIME_OF_DAY.exec(text) ?? [];
  if (fraction === undefined) return /[1-9]/.test(time + subsecond) ? CUT : text;
  if (!zoned && /[1-9]/.test(offset)) return new Misfit('would lose its time zone');
  return withoutEndZeros(subsecond).length > fraction ? ROUNDED : text;
}
