import type { Json } from '../base/json.ts';
import type { Cursor } from './cursor.ts';

type Marks = {
  trusted: Json;
  seen: Json;
  /** While all of a read's rows have come in the field's order: what its first page earned, and its largest value. */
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
 * Makes a cursor safe for a read of several pages. Where a watermark follows another field than the order does, a
 * row that is edited behind the read can get a smaller value than rows read later. So past the first page, the
 * largest value `seen` is trusted only by the next read, which begins when that value already exists.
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
      // What only seemed to be in order is taken back.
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
