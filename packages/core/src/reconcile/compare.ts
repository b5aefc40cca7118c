import { type Decimal, formatDecimal, isWithin, parseDecimal, subtract, ZERO } from '../base/decimal.ts';
import type { Json } from '../base/json.ts';
import { sameJson } from '../idempotency/fingerprint.ts';
import type { Rule } from './options.ts';
import type { FieldDifference } from './result.ts';

type Value = Json | undefined;

// As programs print numbers. A leading zero or a bare exponent, as in "007" and "12E3", marks a code.
const PRINTED_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[-+]\d+)?$/i;

const textOf = (value: Value): string =>
  typeof value === 'object' && value !== null ? JSON.stringify(value) : String(value ?? '');

const printedNumber = (value: Value): Decimal | undefined =>
  PRINTED_NUMBER.test(textOf(value)) ? parseDecimal(value) : undefined;

const sameStructure = (left: Value, right: Value): boolean =>
  typeof left === 'object' && typeof right === 'object' && sameJson(left, right);

/** Compares two values that are not the same text, as numbers if both look like one. */
function compareUnlike(field: string, left: Value, right: Value): FieldDifference | undefined {
  const [a, b] = [printedNumber(left), printedNumber(right)];
  if (!a || !b) return sameStructure(left, right) ? undefined : { field, left, right };
  const difference = subtract(a, b);
  return isWithin(difference, ZERO)
    ? undefined
    : { field, left, right, difference: formatDecimal(difference) };
}

function compareQuantities({ field, tolerance }: Rule, left: FieldValue, right: FieldValue) {
  if (!left.amount || !right.amount) {
    const unreadable = left.amount ? 'right' : right.amount ? 'left' : 'both';
    return { field, left: shown(left), right: shown(right), unreadable } as const;
  }
  const difference = subtract(left.amount, right.amount);
  if (isWithin(difference, tolerance)) return undefined;
  return { field, left: shown(left), right: shown(right), difference: formatDecimal(difference) };
}

/** A field's value as it was written, with its amount if it is a readable quantity. */
export interface FieldValue {
  written: Json;
  amount: Decimal | undefined;
}

export const shown = ({ written, amount }: FieldValue): Json => (amount ? formatDecimal(amount) : written);

/** How a field named in `compare` differs, if it does. */
export function compareField(rule: Rule, left: FieldValue, right: FieldValue): FieldDifference | undefined {
  if (rule.kind === 'quantity') return compareQuantities(rule, left, right);
  if (textOf(left.written) === textOf(right.written)) return undefined;
  if (rule.kind === 'text') return { field: rule.field, left: left.written, right: right.written };
  return compareUnlike(rule.field, left.written, right.written);
}

/** A record's top-level fields. One that is no object counts as a single field. */
const fieldsOf = (record: Json): Record<string, Value> =>
  typeof record === 'object' && record !== null ? (record as Record<string, Value>) : { value: record };

/** How two whole records differ. A copy must be exact, so two texts agree only if they are the same. */
export function compareRecords(leftRecord: Json, rightRecord: Json): FieldDifference[] {
  const [lefts, rights] = [fieldsOf(leftRecord), fieldsOf(rightRecord)];
  const added = Object.keys(rights).filter((field) => !Object.hasOwn(lefts, field));
  const differences: FieldDifference[] = [];
  for (const field of [...Object.keys(lefts), ...added]) {
    const left = Object.hasOwn(lefts, field) ? lefts[field] : undefined;
    const right = Object.hasOwn(rights, field) ? rights[field] : undefined;
    if (left === right) continue;
    const found = compareUnlike(field, left, right);
    if (found) differences.push(found);
    else if (typeof left === 'string' && typeof right === 'string') differences.push({ field, left, right });
  }
  return differences;
}
