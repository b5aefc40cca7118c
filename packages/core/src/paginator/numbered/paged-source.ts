import type { TimeWindow } from '../../cursor/time-window.ts';
import type { Source } from '../../source/source.ts';
import { describedBy } from '../described.ts';
import { type PagedSourceOptions, pagedSettings } from './options.ts';
import { readLists } from './read-lists.ts';
import { secondLook } from './second-look.ts';

/**
 * A source over an API that pages by number. It fetches several pages at once and makes them overlap, so that no
 * row is lost when others move during the read.
 *
 * @example
 * ```ts
 * import { pagedSource, readAll } from '@sync/core';
 *
 * const orders = pagedSource({
 *   id: 'wms/orders',
 *   async fetchPage({ page, pageSize, signal }) {
 *     const reply = await fetch(`https://wms.example/orders?page=${page}&size=${pageSize}`, { signal });
 *     return (await reply.json()) as { records: { id: string }[]; total: number };
 *   },
 *   key: (order) => order.id,
 * });
 * console.log(await readAll(orders));
 * ```
 */
export function pagedSource<Row, Window = TimeWindow, const List = undefined, T = Row>(
  options: PagedSourceOptions<Row, Window, List, T>,
): Source<NoInfer<T>> {
  const settings = pagedSettings(options);
  return {
    ...describedBy(settings),
    read: (context) => readLists(settings, context),
    recheck: (ids, context) => secondLook(settings, ids, context),
  };
}
