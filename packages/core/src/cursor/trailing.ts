import type { Json } from '../base/json.ts';
import type { Cursor } from './cursor.ts';

type Marks = {
  trusted: Json;
  seen: Json;
  /**
   * Set while every row so far has come in the field's order: the trusted value after the first page, and the largest
   * value since.
   */
  rising?: { from: Json; to: Json };
};

const isMarks = (position: Json | undefined): position is Marks => Object.hasOwn(Object(position), 'trusted');

const marksIn = (position: Json = null): Marks =>
  isMarks(position) ? position : { trusted: position, seen: position, rising: { from: position, to: null } };

/** The cursor to save for a position: a plain one, unless it is {@link trailing} and its marks differ. */
export function cursorToSave(position: Json | undefined): Json | undefined {
  const { trusted, seen } = marksIn(position);
  return trusted === seen ? (trusted ?? undefined) : { trusted, seen };
}

/**
 * Makes a watermark safe for a read of several pages. If the list is not sorted by the watermark's field, a row on a
 * page already read can be edited and get a smaller value than a row on a later page. Saving the largest value would
 * then skip that edit for good. So the next read starts from `trusted`, the largest value of the first page, and
 * `seen`, the largest of all, is trusted only after that next read.
 */
export function trailing<Window>(
  cursor: Cursor<Window>,
  followsOrder: (rows: readonly unknown[], after: Json) => boolean,
): Cursor<Window> {
  return {
    field: cursor.field,
    start: (context) => cursor.start({ ...context, cursor: marksIn(context.cursor).seen ?? undefined }),
    windows: (context, position) =>
      cursor.windows(
        { ...context, cursor: marksIn(context.cursor).trusted ?? undefined },
        marksIn(position).trusted,
      ),
    advance(position, rows) {
      const { trusted, seen, rising } = marksIn(position);
      // If the rows turn out not to be sorted by the field, the trusted value goes back to that of the first page.
      const earned = isMarks(position) ? (rising ? rising.from : trusted) : cursor.advance(trusted, rows);
      const marks = { trusted: earned, seen: cursor.advance(seen, rows) };
      if (!rising || (rows.length > 0 && !followsOrder(rows, rising.to))) return marks;
      const to = cursor.advance(rising.to, rows);
      return { ...marks, trusted: cursor.advance(trusted, rows), rising: { from: earned, to } };
    },
    refused: (window, error) => cursor.refused(window, error),
    split: (window) => cursor.split(window),
  };
}
