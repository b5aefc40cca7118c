import { add, parseDecimal, ZERO } from '../base/decimal.ts';
import type { Json } from '../base/json.ts';
import { compareField, type FieldValue, shown } from './compare.ts';
import type { Rule } from './options.ts';
import type { ComparedValues } from './result.ts';

const RECORDS_SHOWN = 10;

/** One record's compared fields, in the order of the rules. */
export type Row = { rule: Rule; cell: FieldValue }[];

export const rowOf = (rules: Rule[], values: Json[]): Row =>
  rules.map((rule, index) => {
    const written = values[index] ?? null;
    return { rule, cell: { written, amount: rule.kind === 'quantity' ? parseDecimal(written) : undefined } };
  });

export const valuesOf = (row: Row): ComparedValues =>
  Object.fromEntries(row.map(({ rule, cell }) => [rule.field, shown(cell)]));

/** The records that one side has under one key, folded into one as they come. */
export class KeyGroup {
  count = 0;
  /** Whether the records cannot stand as one: nothing is summed, or they disagree on a field that is not. */
  duplicate = false;
  /** The first record as JSON. */
  content = '';
  folded: Row = [];
  readonly firstRows: Row[] = [];

  add(content: string, row: Row): void {
    if (row.length && this.count < RECORDS_SHOWN) this.firstRows.push(row);
    if (++this.count === 1) {
      this.content = content;
      this.folded = row;
      return;
    }
    if (!row.some(({ rule }) => rule.sum)) this.duplicate = true;
    this.folded = this.folded.map(({ rule, cell }, index) => {
      const next = row[index]?.cell ?? cell;
      if (rule.sum) return { rule, cell: sumOf(cell, next) };
      const same = cell.written === next.written || !compareField({ ...rule, tolerance: ZERO }, cell, next);
      if (!same) this.duplicate = true;
      return { rule, cell };
    });
  }
}

/** One unreadable line makes the whole sum unreadable. */
function sumOf(a: FieldValue, b: FieldValue): FieldValue {
  if (a.amount && b.amount) return { written: null, amount: add(a.amount, b.amount) };
  return a.amount ? b : a;
}
