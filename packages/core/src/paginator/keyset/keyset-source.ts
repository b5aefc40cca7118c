import type { Json } from '../../base/json.ts';
import type { TimeWindow } from '../../cursor/time-window.ts';
import { trailing } from '../../cursor/trailing.ts';
import type { ReadContext, Source } from '../../source/source.ts';
import { describedBy } from '../described.ts';
import { type PartReader, readParts } from '../read-parts.ts';
import { keysetList } from './list.ts';
import { type KeysetSettings, type KeysetSourceOptions, keysetSettings } from './options.ts';
import type { Position } from './position.ts';
import { readRanges } from './ranges.ts';
import { groupStream, rowStream } from './stream.ts';

type Saved = { ranges: Json[]; total?: number };

function windowReader<Row, Window, T>(
  settings: KeysetSettings<Row, Window, T>,
  context: ReadContext,
): PartReader<Window, undefined, T, Saved> {
  const { concurrency, positionOf, group } = settings;
  return async function* ({ window }, saved) {
    const list = keysetList(settings, context, window);
    const stream = (after: Position | undefined) => (group ? groupStream : rowStream)(list, after);
    for await (const { rows, ranges } of readRanges({
      concurrency,
      checkpoint: saved?.ranges,
      position: positionOf,
      stream,
    })) {
      const total = saved?.total ?? list.total;
      yield {
        records: list.records(rows),
        rows,
        total,
        saved: ranges.length > 0 ? { ranges, total } : undefined,
      };
    }
  };
}

/**
 * A source over an API that pages by last key. Edits during a read cannot shift its pages, so prefer it to
 * `pagedSource` wherever the API allows. It ends on an empty page, or on one marked `last`.
 *
 * @example
 * ```ts
 * import { keysetSource, readAll } from '@sync/core';
 *
 * const orders = keysetSource({
 *   id: 'wms/orders',
 *   async fetchPage({ after, pageSize, signal }) {
 *     const reply = await fetch(`https://wms.example/orders?after=${after ?? 0}&limit=${pageSize}`, { signal });
 *     return { records: (await reply.json()) as { id: number }[] };
 *   },
 *   key: (order) => order.id,
 * });
 * console.log(await readAll(orders));
 * ```
 */
export function keysetSource<Row, After extends Position = string | number, Window = TimeWindow, T = Row>(
  options: KeysetSourceOptions<Row, After, Window, T>,
): Source<NoInfer<T>> {
  const settings = keysetSettings<Row, Window, T>(options);
  const { id, cursor: given, positionOf } = settings;
  const isPosition = (row: unknown) =>
    String(given?.advance(null, [row])) === String([positionOf(row as Row)].flat()[0]);
  const cursor = given && trailing(given, (rows) => isPosition(rows.at(-1)));
  return {
    ...describedBy(settings),
    read: (context) =>
      readParts({ id, lists: [undefined], cursor }, context, (scoped) => windowReader(settings, scoped)),
  };
}
