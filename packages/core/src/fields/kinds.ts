import type { FieldType } from '../base/field.ts';

// The kinds of value, a bit each, so that one number tells all that a field has held. A blank is of no kind.
const TEXT = 1;
const WHOLE_TEXT = 2;
const DECIMAL_TEXT = 4;
const DATE_TEXT = 8;
const WHOLE = 16;
const FRACTION = 32;
const FLAG = 64;
const HUGE = 128;
const NESTED = 256;
const ANY_TEXT = TEXT | WHOLE_TEXT | DECIMAL_TEXT | DATE_TEXT;

const HOLDS: Record<FieldType, number> = {
  unknown: 0,
  boolean: FLAG,
  date: DATE_TEXT,
  integer: WHOLE | WHOLE_TEXT,
  decimal: WHOLE | WHOLE_TEXT | FRACTION | DECIMAL_TEXT,
  id: WHOLE | ANY_TEXT,
  string: NESTED - 1,
  json: NESTED | (NESTED - 1),
};

// With a leading zero it is a code, which a number would change. MySQL's decimals hold no more than 35 whole digits.
const NUMBER = /^-?(0|[1-9]\d{0,34})(\.\d+)?$/;
const TOO_LARGE = 1e35;
const LONGEST_WHOLE = String(Number.MIN_SAFE_INTEGER).length;
const DATE =
  /^(?!0000)\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])([ T]([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{1,6})?)?(Z|[-+](0\d|1[0-4]):[0-5]\d)?)?$/;

function isDate(text: string): boolean {
  if (!DATE.test(text)) return false;
  const day = Number(text.slice(8, 10));
  return day <= 28 || new Date(text.slice(0, 10)).getUTCDate() === day;
}

function kindOfText(text: string): number {
  if (!NUMBER.test(text)) return isDate(text) ? DATE_TEXT : TEXT;
  // Converting a long id, only to learn that it is too large, is slow.
  const isWhole = text.length <= LONGEST_WHOLE && !text.includes('.') && Number.isSafeInteger(Number(text));
  return isWhole ? WHOLE_TEXT : DECIMAL_TEXT;
}

export const isBlank = (value: unknown): boolean => value == null || value === '';

/** `kinds` with that of one more value. */
export function withKindOf(kinds: number, value: unknown): number {
  if (isBlank(value)) return kinds;
  // Every type that holds plain text holds all text, so the rest need not be looked at.
  if (typeof value === 'string') return kinds & TEXT ? kinds : kinds | kindOfText(value);
  if (Number.isSafeInteger(value)) return kinds | WHOLE;
  if (typeof value === 'number') return kinds | (Math.abs(value) < TOO_LARGE ? FRACTION : HUGE);
  return kinds | (typeof value === 'boolean' ? FLAG : NESTED);
}

const holds = (type: FieldType, kinds: number): boolean => (kinds & ~HOLDS[type]) === 0;

/** Whether `type` holds every value that `other` does. */
export const includes = (type: FieldType, other: FieldType): boolean => holds(type, HOLDS[other]);

/** The narrowest type that holds the values of both. */
export const covering = (one: FieldType, other: FieldType): FieldType =>
  includes(other, one) ? other : widen(one, HOLDS[other]);

/** The narrowest type that holds what `type` does, and values of these kinds. */
export function widen(type: FieldType, kinds: number): FieldType {
  if (holds(type, kinds)) return type;
  if (type === 'unknown' && kinds === FLAG) return 'boolean';
  if (type === 'unknown' && kinds === WHOLE) return 'integer';
  // Text that looks like a number may be a code. Beside real numbers, it is one too long for a double.
  const numeric = type === 'integer' || (type === 'unknown' && kinds & (WHOLE | FRACTION));
  if (numeric && holds('decimal', kinds)) return 'decimal';
  return kinds & NESTED ? 'json' : 'string';
}
