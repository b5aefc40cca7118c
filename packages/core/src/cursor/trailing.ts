import type { Json } from '../base/json.ts';
import type { Cursor } from './cursor.ts';

type Marks = { trusted: Json; seen: Json };

const isMarks = (position: Json | undefined): position is Marks => Object.hasOwn(Object(position), 'trusted');

const marksIn = (position: Json = null): Marks =>
  isMarks(position) ? position : { trusted: position, seen: position };

/** The cursor to save for a position: a plain one, unless it is {@link trailing} and its marks differ. */
export function cursorToSave(position: Json | undefined): Json | undefined {
  const { trusted, seen } = marksIn(position);
  return trusted === seen ? (trusted ?? undefined) : position;
}

/**
 * Makes a cursor safe for a read of several pages. Where a watermark follows another field than the order does, a
 * row that is edited behind the read can get a smaller value than rows read later. So past the first page, the
 * largest value `seen` is trusted only by the next read, which begins when that value already exists.
 */
export function trailing<Window>(
  cursor: Cursor<Window>,
  followsOrder: (rows: readonly unknown[], marks: Marks) => boolean,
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
      const { trusted, seen } = marksIn(position);
      const safe = !isMarks(position) || (rows.length > 0 && followsOrder(rows, position));
      return { trusted: safe ? cursor.advance(trusted, rows) : trusted, seen: cursor.advance(seen, rows) };
    },
    refused: (window, error) => cursor.refused(window, error),
    split: (window) => cursor.split(window),
  };
}
