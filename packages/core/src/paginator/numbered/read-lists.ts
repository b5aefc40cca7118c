import type { Cursor } from '../../cursor/cursor.ts';
import { trailing } from '../../cursor/trailing.ts';
import type { ReadContext } from '../../source/source.ts';
import { type PartsPage, readParts } from '../read-parts.ts';
import { listOpener } from './open-list.ts';
import type { PagedSettings } from './options.ts';
import { type ListCheckpoint, Stitcher } from './stitch/stitcher.ts';

/** The order of a numbered list is not known, so a watermark is taken to follow it only while every row tops the last. */
const trailingUnlessRising = <Window>(cursor: Cursor<Window>) =>
  trailing(cursor, (rows, after) => {
    let largest = after;
    const tops = (row: unknown) => {
      largest = cursor.advance(largest, [row]);
      return largest === cursor.advance(null, [row]);
    };
    return rows.every(tops);
  });

/** Reads the numbered lists of a source, stitched, with their rows turned into records. */
export function readLists<Row, Window, List, T>(
  settings: PagedSettings<Row, Window, List, T>,
  given: ReadContext,
): AsyncGenerator<PartsPage<T>> {
  const cursor = settings.cursor?.field ? trailingUnlessRising(settings.cursor) : settings.cursor;
  return readParts<Window, List, T, ListCheckpoint>({ ...settings, cursor }, given, (context) => {
    const transform = settings.transform?.(context) ?? ((rows: readonly Row[]) => rows as unknown as T[]);
    const open = listOpener(settings, context);

    return async function* (part, saved, upcoming) {
      const list = open(part);
      const stitcher = new Stitcher(list, saved);
      try {
        for await (const { rows, inPlace, moved, checkpoint } of stitcher.read()) {
          const { total } = list;
          const records = rows.length > 0 ? await transform(rows, part.list) : [];
          yield {
            records,
            rows: inPlace,
            moved,
            total,
            saved: checkpoint,
            count: stitcher.end,
            shifted: stitcher.moving,
          };
          // As this list runs out, the first pages of the next ones take the free lanes.
          const width = settings.width();
          const nearEnd =
            !checkpoint || (total !== undefined && total - stitcher.end < width * list.sizes.size);
          if (nearEnd) for (const next of upcoming(width)) open(next).askForFirstPage();
        }
      } finally {
        list.dropReadAhead();
      }
    };
  });
}
