import type { Cursor } from '../../cursor/cursor.ts';
import { trailing } from '../../cursor/trailing.ts';
import type { ReadContext } from '../../source/source.ts';
import { type Part, type PartsPage, readParts } from '../read-parts.ts';
import { FAR_PAGES, QUICK_OVERLAP } from './constants.ts';
import type { NumberedList } from './list/numbered-list.ts';
import { listOpener } from './open-list.ts';
import type { PagedSettings } from './options.ts';
import { readList } from './rules/read-list.ts';
import type { ListCheckpoint } from './rules/taken.ts';

/**
 * A numbered list's order is unknown, so the watermark trusts it to be sorted only while each row's value is the
 * highest yet.
 */
const trailingUnlessRising = <Window>(cursor: Cursor<Window>) =>
  trailing(cursor, (rows, after) => {
    let largest = after;
    const tops = (row: unknown) => {
      largest = cursor.advance(largest, [row]);
      return largest === cursor.advance(null, [row]);
    };
    return rows.every(tops);
  });

/** Reads the numbered lists of a source, with their rows turned into records. */
export function readLists<Row, Window, List, T>(
  settings: PagedSettings<Row, Window, List, T>,
  given: ReadContext,
): AsyncGenerator<PartsPage<T>> {
  const cursor = settings.cursor?.field ? trailingUnlessRising(settings.cursor) : settings.cursor;
  return readParts<Window, List, T, ListCheckpoint>({ ...settings, cursor }, given, (context) => {
    const transform = settings.transform?.(context) ?? ((rows: readonly Row[]) => rows as unknown as T[]);
    const open = listOpener(settings, context);
    const early = new Map<Part<Window, List>, NumberedList<Row>>();

    return async function* (part, saved, { upcoming, changes }) {
      const list = early.get(part) ?? open(part);
      early.delete(part);
      const changed = changes === undefined ? undefined : open({ ...part, window: changes });
      try {
        for await (const { rows, listed, moved, checkpoint } of readList(list, saved, changed, context)) {
          const { total, end } = list;
          const records = rows.length > 0 ? await transform(rows, part.list) : [];
          const later = upcoming(early.size).map((next) => early.get(next)?.earlyTotal);
          yield {
            records,
            rows: listed,
            moved,
            total,
            later,
            saved: checkpoint,
            count: end,
            shifted: !list.steady,
          };
          // Fetch the next list's first page early, so that its other pages can start as soon as this list needs fewer
          // requests.
          const width = settings.width();
          const roundsLeft = checkpoint ? ((total ?? Infinity) - end) / (width * list.sizes.size) : 0;
          const nearEnd = roundsLeft < 1;
          for (const [at, next] of upcoming(
            nearEnd ? width : Number(roundsLeft < FAR_PAGES && width > 1),
          ).entries()) {
            if (!early.has(next)) early.set(next, open(next));
            void early.get(next)?.readEarly(nearEnd && at === 0 ? width : 1, QUICK_OVERLAP);
          }
        }
      } finally {
        list.dropReadAhead();
      }
    };
  });
}
