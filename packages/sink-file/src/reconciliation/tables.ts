import type { ComparedValues, FieldDifference, Reconciliation } from '@sync/core';
import type { Cell } from '../xlsx/sheet-xml.ts';
import { quantityCell, valueCell } from './cells.ts';
import type { Wording } from './options.ts';
import { findings, type Kind, sums, verdict } from './summary.ts';

/** A sheet's content. Its rows can be read more than once. */
export interface Table {
  headers: string[];
  rows(): Iterable<Cell[]>;
}

const SIDES = ['left', 'right'] as const;

export function summaryTable(result: Reconciliation, wording: Wording): Table {
  const { words, names } = wording;
  return {
    headers: [words.title(names), words.count, words.meaning],
    rows: () => [
      [verdict(result, wording)],
      [],
      [words.matched, result.matched, words.matchedMeans],
      ...findings(result, wording).map(({ label, count, meaning }) => [label, count, meaning]),
      [],
      ...SIDES.map((side) => [words.records(names[side]), result.totals[side].records]),
      ...sums(result, wording).map(({ label, sum }) => [label, quantityCell(sum)]),
    ],
  };
}

/** A column for each part of the longest key. */
function keyColumns(result: Reconciliation, { words, keyHeadings }: Wording) {
  let length = 1;
  for (const list of [result.onlyLeft, result.onlyRight, result.different, result.duplicates]) {
    for (const { key } of list) if (typeof key !== 'string') length = Math.max(length, key.length);
  }
  const numbered = (index: number) => (length > 1 ? `${words.key} ${index + 1}` : words.key);
  const headers = Array.from({ length }, (_, index) => keyHeadings[index] ?? numbered(index));
  const cells = (key: string | string[]): Cell[] => {
    const parts = typeof key === 'string' ? [key] : key;
    return headers.map((_, index) => parts[index]);
  };
  return { headers, cells };
}

function noteOn({ difference, unreadable }: FieldDifference, { words, names }: Wording): string {
  if (unreadable)
    return words.unreadable(unreadable === 'both' ? `${names.left}, ${names.right}` : names[unreadable]);
  return difference ? words.more(difference.startsWith('-') ? names.right : names.left) : '';
}

/** A table for each kind of difference. */
export function differenceTables(result: Reconciliation, wording: Wording): Record<Kind, Table> {
  const { words, names, heading } = wording;
  const keys = keyColumns(result, wording);
  const quantities = new Set(result.compared.flatMap(({ field, quantity }) => (quantity ? field : [])));
  const valueHeaders = result.compared.map(({ field }) => heading(field));
  const cellOf = (field: string, value: FieldDifference['left']) =>
    value == null || value === ''
      ? words.blank
      : quantities.has(field)
        ? quantityCell(value)
        : valueCell(value);
  const valueCells = (values: ComparedValues) =>
    result.compared.map(({ field }) => (field in values ? cellOf(field, values[field]) : undefined));

  const only = (kind: 'onlyLeft' | 'onlyRight'): Table => ({
    headers: [...keys.headers, ...valueHeaders],
    *rows() {
      for (const { key, values } of result[kind]) yield [...keys.cells(key), ...valueCells(values)];
    },
  });

  return {
    onlyLeft: only('onlyLeft'),
    onlyRight: only('onlyRight'),
    different: {
      headers: [...keys.headers, words.field, names.left, names.right, words.difference(names), words.note],
      *rows() {
        for (const { key, fields } of result.different) {
          for (const found of fields) {
            const values = SIDES.map((side) => cellOf(found.field, found[side]));
            const difference = quantityCell(found.difference);
            yield [...keys.cells(key), heading(found.field), ...values, difference, noteOn(found, wording)];
          }
        }
      },
    },
    duplicates: {
      headers: [...keys.headers, words.side, words.times, ...valueHeaders],
      *rows() {
        for (const duplicate of result.duplicates) {
          for (const side of SIDES) {
            const start = [...keys.cells(duplicate.key), names[side], duplicate[`${side}Count`]];
            if (duplicate[side].length === 0) yield start;
            for (const values of duplicate[side]) yield [...start, ...valueCells(values)];
          }
        }
      },
    },
    unkeyed: {
      headers: [words.side, words.position, ...valueHeaders, words.reason, words.record, words.detail],
      *rows() {
        for (const { side, position, values, code, reason, record } of result.unkeyed) {
          const why =
            code === 'LOOKUP_MISSED'
              ? words.unmapped
              : code === 'AMBIGUOUS_MATCH'
                ? words.ambiguous
                : words.noKey;
          yield [names[side], position, ...valueCells(values), why, valueCell(record), valueCell(reason)];
        }
      },
    },
  };
}
