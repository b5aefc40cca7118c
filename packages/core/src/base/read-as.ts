import { plainNumber } from './plain-number.ts';

const NUMBER = /^-?\d+(\.\d+)?(e[-+]?\d+)?$/i;
const WHOLE = /^-?\d+(\.0+)?$/;

/**
 * Reads a value as a type, for an API that sends numbers and flags now as text and now not. Each reader gives
 * `undefined` for a value that is not of its type, null included. What stands for "none" is the adapter's to say.
 */
export const readAs = {
  /** Text, an id or a code. */
  string(value: unknown): string | undefined {
    if (typeof value === 'string') return value;
    if (typeof value === 'number') return plainNumber(value);
    return typeof value === 'boolean' ? String(value) : undefined;
  },
  /** Every digit, as text with no exponent. */
  decimal(value: unknown): string | undefined {
    const isNumber = typeof value === 'string' ? NUMBER.test(value) : Number.isFinite(value);
    return isNumber ? plainNumber(value as string | number) : undefined;
  },
  /** A whole number that a double holds. */
  integer(value: unknown): number | undefined {
    const number = typeof value === 'string' && WHOLE.test(plainNumber(value)) ? Number(value) : value;
    return Number.isSafeInteger(number) ? (number as number) : undefined;
  },
  /** `true`, `false`, 1 or 0, also as text in any letter case. */
  boolean(value: unknown): boolean | undefined {
    if (typeof value === 'boolean') return value;
    const text = readAs.string(value)?.toLowerCase();
    if (text === 'true' || text === '1') return true;
    return text === 'false' || text === '0' ? false : undefined;
  },
} as const;
