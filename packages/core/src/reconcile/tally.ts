import { add, type Decimal, formatDecimal, ZERO } from '../base/decimal.ts';
import { compareField, compareRecords } from './compare.ts';
import { isUnkeyed, type SideEntry } from './entry.ts';
import { KeyGroup, type Row, rowOf, valuesOf } from './group.ts';
import type { Rule } from './options.ts';
import { createPacker } from './packer.ts';
import type { FieldDifference, Reconciliation, SideName } from './result.ts';

/** Builds the result from both sides' entries, which must come in the order of their keys. */
export function createTally(rules: Rule[] | undefined) {
  const result: Reconciliation = {
    matched: 0,
    onlyLeft: [],
    onlyRight: [],
    different: [],
    duplicates: [],
    unkeyed: [],
    totals: { left: { records: 0, sums: {} }, right: { records: 0, sums: {} } },
    compared: (rules ?? []).map(({ field, kind }) => ({ field, quantity: kind === 'quantity' })),
  };
  const noSums = () =>
    new Map<string, Decimal>(rules?.flatMap((rule) => (rule.sum ? [[rule.field, ZERO]] : [])));
  const sums = { left: noSums(), right: noSums() };
  const packer = createPacker();
  const packedValues = (row: Row) => packer.pack(valuesOf(row));
  let current = { key: '', left: new KeyGroup(), right: new KeyGroup() };

  function count(side: SideName, row: Row): Row {
    result.totals[side].records++;
    for (const { rule, cell } of row) {
      const sum = sums[side].get(rule.field);
      if (sum && cell.amount) sums[side].set(rule.field, add(sum, cell.amount));
    }
    return row;
  }

  function differences(left: KeyGroup, right: KeyGroup): FieldDifference[] {
    if (rules) {
      return left.folded
        .map(({ rule, cell }, index) => compareField(rule, cell, right.folded[index]?.cell ?? cell))
        .filter((difference) => difference !== undefined);
    }
    return left.content === right.content
      ? []
      : compareRecords(JSON.parse(left.content), JSON.parse(right.content));
  }

  function settle({ key, left, right }: typeof current): void {
    const duplicate = left.duplicate || right.duplicate;
    if (duplicate) {
      result.duplicates.push({
        key: packer.key(key),
        leftCount: left.count,
        rightCount: right.count,
        left: left.firstRows.map(packedValues),
        right: right.firstRows.map(packedValues),
      });
    }
    if (left.count && right.count) {
      if (duplicate) return;
      const fields = differences(left, right);
      if (fields.length) result.different.push({ key: packer.key(key), fields: fields.map(packer.pack) });
      else result.matched++;
    } else if (left.count || right.count) {
      const [list, { folded }] = left.count ? [result.onlyLeft, left] : [result.onlyRight, right];
      list.push({ key: packer.key(key), values: packedValues(duplicate ? [] : folded) });
    }
  }

  return {
    add(entry: SideEntry): void {
      const { key, side, content, position } = entry;
      if (isUnkeyed(entry)) {
        const { code, reason, values, record } = JSON.parse(content);
        const row = count(side, rowOf(rules ?? [], values));
        const why = packer.pack({ code, reason });
        result.unkeyed.push({
          side,
          position,
          code: why.code,
          reason: why.reason,
          values: packedValues(row),
          record,
        });
        return;
      }
      if (key !== current.key) {
        settle(current);
        current = { key, left: new KeyGroup(), right: new KeyGroup() };
      }
      current[side].add(content, count(side, rules ? rowOf(rules, JSON.parse(content)) : []));
    },
    finish(): Reconciliation {
      settle(current);
      for (const side of ['left', 'right'] as const) {
        for (const [field, sum] of sums[side]) result.totals[side].sums[field] = formatDecimal(sum);
      }
      return result;
    },
  };
}
