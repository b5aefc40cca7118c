import { chunks } from '../base/chunks.ts';
import { SyncError } from '../base/errors.ts';
import { asStored } from '../documents/content.ts';
import { isDocumentSink } from '../documents/document-sink.ts';
import { find } from '../documents/look-up.ts';
import { numberOf } from '../documents/recognise.ts';
import { decodeKey } from '../idempotency/key.ts';
import type { Source } from '../source/source.ts';
import { isDefinition } from '../strategy/define-strategy.ts';
import type { Strategy } from '../strategy/strategy.ts';
import { derivedSource } from './derived-source.ts';

/**
 * What a strategy's document sink holds under the strategy's keys, read live, for `sync.reconcile`. Each document
 * that stands is given as its record, with the system's value in each field that differs.
 *
 * @example
 * ```ts
 * import { documentsOf, type Strategy, type Sync } from '@sync/core';
 *
 * declare const sync: Sync;
 * declare const deliveries: Strategy;
 *
 * const audit = await sync.reconcile({ left: { from: deliveries }, right: { from: documentsOf(deliveries) } });
 * console.log(audit.onlyLeft, audit.different, audit.duplicates);
 * ```
 */
export function documentsOf<T>(strategy: Strategy<T>): Source<T> {
  const sink = isDefinition(strategy) ? strategy.sink : undefined;
  if (!isDocumentSink(sink))
    throw new SyncError(
      'INVALID_OPTION',
      'documentsOf() takes a strategy that has a document sink, not its name.',
    );
  const target = sink.documents;
  return derivedSource<T>('documentsOf', strategy, {}, (snapshot) => ({
    // Twins must show.
    uniqueIds: false,
    async *pages({ context }) {
      for await (const entries of snapshot.scan()) {
        for (const some of chunks(entries, target.batchSize)) {
          const records = new Map(some.map(({ key, data }) => [key, data]));
          const wanted = some.map(({ key, data }) => ({ key, record: JSON.parse(data) }));
          const found = [...(await find({ target, call: context }, wanted)).values()]
            .flat()
            .filter((stored) => stored.status !== 'voided' && numberOf(stored) === stored.key);
          yield {
            records: found.map(
              ({ key, content }) => asStored(target, records.get(key) as string, content) as T,
            ),
            ids: found.map(({ key }) => decodeKey(key)),
          };
        }
      }
    },
  }));
}
