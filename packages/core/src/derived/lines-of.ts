import { declarationsOf } from '../base/declarations.ts';
import { SyncError } from '../base/errors.ts';
import type { Field, FieldTypes } from '../base/field.ts';
import { merged } from '../base/merged.ts';
import type { Snapshot } from '../dataset/snapshot.ts';
import { valueText } from '../dataset/terms.ts';
import { decodeKey } from '../idempotency/key.ts';
import type { Source } from '../source/source.ts';
import type { StrategyRef } from '../strategy/strategy.ts';
import { derivedSource } from './derived-source.ts';

type Fields = Record<string, unknown>;

// A slice of bills may hold tens of thousands of lines, too many to stage in one turn of the event loop.
const LINES_PER_PAGE = 500;

/** One line of a bill, with the bill's other fields as its `header`. */
export type Line<T, F extends keyof T> = (NonNullable<T[F]> extends readonly (infer Item)[]
  ? Item
  : Fields) & {
  header: { [K in keyof T as K extends F ? never : K]: T[K] };
};

/** A bill's lines, each under its own `id` if all have one, and otherwise under its position from 1. */
function linesIn(data: string | undefined, field: string): Map<string, Fields> {
  const { [field]: found, ...header } = JSON.parse(data ?? '{}');
  const lines: Fields[] = Array.isArray(found) ? found : [];
  const ids = lines.map((line) => valueText(line?.id));
  const named = ids.every(Boolean) && new Set(ids).size === ids.length;
  const fieldsOf = (line: unknown) => (typeof line === 'object' ? (line ?? {}) : { value: line });
  return new Map(
    lines.map((line, i) => [String(named ? ids[i] : i + 1), merged(fieldsOf(line), { header })]),
  );
}

function lineTypes(bill: readonly Field[], field: string): FieldTypes {
  const header = declarationsOf(bill.filter(({ name }) => name !== field));
  const line = declarationsOf(bill.find(({ name }) => name === field)?.fields);
  return { ...line, header: { type: 'json', fields: header } };
}

function checkField({ name, published }: Snapshot, field: string): void {
  const lists = published.fields
    .filter(({ type }) => type === 'json' || type === 'unknown')
    .map((found) => found.name);
  if (lists.includes(field) || published.sizes.records === 0) return;
  const cure = lists.length
    ? `Name one of: ${lists.join(', ')}`
    : 'They have no lists: check that its source reads lines';
  throw new SyncError('INVALID_OPTION', `No record of "${name}" has a list of lines in "${field}". ${cure}.`);
}

/**
 * One record for each line of another strategy's bills, keyed by the bill's key and the line's `id` or position.
 *
 * @example
 * ```ts
 * import { defineStrategy, fromRecords, linesOf } from '@sync/core';
 *
 * const bills = [{ id: '1', lines: [{ id: '11', sku: 'A1', qty: '2' }] }];
 * const orders = defineStrategy({ name: 'orders', source: fromRecords(() => bills, { key: (bill) => bill.id }) });
 * export const orderLines = defineStrategy({ name: 'order_lines', source: linesOf(orders, 'lines') });
 * ```
 */
export function linesOf<T = Fields, F extends keyof T & string = keyof T & string>(
  upstream: StrategyRef<T>,
  field: F,
): Source<Line<T, F>> {
  const newPage = () => ({ records: [] as Line<T, F>[], ids: [] as string[][], removed: [] as string[][] });
  return derivedSource<Line<T, F>>('linesOf', upstream, { field }, (snapshot) => ({
    fields: lineTypes(snapshot.published.fields, field),
    async *pages({ since, parts }) {
      checkField(snapshot, field);
      for await (const { entries, cause } of parts) {
        const keys = entries.map(({ key }) => key);
        const earlier = since === undefined ? undefined : await snapshot.get(keys, since);
        let page = newPage();
        for (const { key, data, deleted } of entries) {
          const bill = [decodeKey(key)].flat();
          const lines = linesIn(deleted ? undefined : data, field);
          for (const [id, line] of lines) {
            page.records.push(line as Line<T, F>);
            if (page.ids.push([...bill, id]) < LINES_PER_PAGE) continue;
            yield { ...page, cause };
            page = newPage();
          }
          for (const id of linesIn(earlier?.get(key), field).keys()) {
            if (!lines.has(id)) page.removed.push([...bill, id]);
          }
        }
        yield { ...page, cause };
      }
    },
  }));
}
