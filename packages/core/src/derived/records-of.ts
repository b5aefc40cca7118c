import { declarationsOf } from '../base/declarations.ts';
import { decodeKey } from '../idempotency/key.ts';
import type { Source } from '../source/source.ts';
import type { Entry } from '../store/store.ts';
import { isDefinition } from '../strategy/define-strategy.ts';
import type { StrategyRef } from '../strategy/strategy.ts';
import { derivedSource } from './derived-source.ts';

const idOf = ({ key }: Entry) => decodeKey(key);

/**
 * Another strategy's published records, as a source. It follows that dataset's changes and makes no request.
 *
 * @example
 * ```ts
 * import { defineStrategy, fromRecords, recordsOf } from '@sync/core';
 *
 * const rows = [{ id: '1', name: 'Bolt', price: '0.50' }];
 * const items = defineStrategy({ name: 'items', source: fromRecords(() => rows, { key: (row) => row.id }) });
 * export const prices = defineStrategy({
 *   name: 'prices',
 *   source: recordsOf(items),
 *   map: (item) => ({ id: item.id, price: item.price }),
 * });
 * ```
 */
export function recordsOf<T = Record<string, unknown>>(upstream: StrategyRef<T>): Source<T> {
  const indexes = isDefinition(upstream) ? upstream.indexes : [];
  return derivedSource<T>('recordsOf', upstream, { indexes, oneToOne: true }, (snapshot) => ({
    fields: declarationsOf(snapshot.published.fields),
    async *pages({ since, parts }) {
      if (since === undefined) yield { records: [], total: snapshot.published.sizes.records };
      for await (const { entries, cause } of parts) {
        const live = entries.filter(({ deleted }) => !deleted);
        const removed = entries.filter(({ deleted }) => deleted).map(idOf);
        yield { records: live.map(({ data }) => JSON.parse(data)), ids: live.map(idOf), removed, cause };
      }
    },
  }));
}
