import { SyncError } from './errors.ts';

/** An exact number: `units` divided by ten to the power of `scale`. */
export interface Decimal {
  units: bigint;
  scale: number;
}

export const ZERO: Decimal = { units: 0n, scale: 0 };

// Room for every double, and no more: the cost of arithmetic grows with the digits.
const MAX_DIGITS = 400;

// Commas count only as separators of thousands, so "1,5" and "0,500" are not read at all.
const DECIMAL = /^([-+]?)(?=\.?\d)([1-9]\d{0,2}(?:,\d{3})+|\d*)(?:\.(\d*))?(?:e([-+]?\d+))?$/i;

/** Reads a number, or its text as programs and people write it. Anything else gives `undefined`. */
export function parseDecimal(value: unknown): Decimal | undefined {
  if (typeof value !== 'string' && typeof value !== 'number') return undefined;
  const text = String(value).trim();
  const match = text.length <= MAX_DIGITS && DECIMAL.exec(text);
  if (!match) return undefined;
  const [, sign, whole = '', fraction = '', exponent = '0'] = match;
  if (Math.abs(Number(exponent)) > MAX_DIGITS) return undefined;
  const units = BigInt(`${sign}${whole.replaceAll(',', '')}${fraction}`);
  const scale = fraction.length - Number(exponent);
  return scale < 0 ? { units: unitsAt({ units, scale }, 0), scale: 0 } : { units, scale };
}

const unitsAt = ({ units, scale }: Decimal, finer: number): bigint =>
  finer === scale ? units : units * 10n ** BigInt(finer - scale);

export function add(a: Decimal, b: Decimal): Decimal {
  const scale = Math.max(a.scale, b.scale);
  return { units: unitsAt(a, scale) + unitsAt(b, scale), scale };
}

export const subtract = (a: Decimal, b: Decimal): Decimal => add(a, { units: -b.units, scale: b.scale });

const magnitude = (units: bigint): bigint => (units < 0n ? -units : units);

export const isWithin = ({ units, scale }: Decimal, tolerance: Decimal): boolean =>
  subtract(tolerance, { units: magnitude(units), scale }).units >= 0n;

/** The shortest text of a decimal that has no exponent. */
export function formatDecimal({ units, scale }: Decimal): string {
  const digits = String(magnitude(units)).padStart(scale + 1, '0');
  const point = digits.length - scale;
  const fraction = digits.slice(point).replace(/0+$/, '');
  return `${units < 0n ? '-' : ''}${digits.slice(0, point)}${fraction && `.${fraction}`}`;
}

/**
 * Adds numbers and decimals held as text, exactly, and gives the total as text. A blank is refused, since a hidden
 * price is not 0: write `value ?? 0` where it is.
 *
 * @example
 * ```ts
 * import { sum } from '@sync/core';
 *
 * console.log(sum(['0.1', 0.2])); // 0.3
 * ```
 */
export function sum(values: Iterable<string | number | bigint | null | undefined>): string {
  let total = ZERO;
  for (const value of values) {
    const decimal = parseDecimal(typeof value === 'bigint' ? String(value) : value);
    if (!decimal) {
      const found = typeof value === 'string' ? JSON.stringify(value.slice(0, 40)) : String(value);
      throw new SyncError('INVALID_RECORD', `sum() cannot add ${found}. Give it a number, or leave it out.`);
    }
    total = add(total, decimal);
  }
  return formatDecimal(total);
}
