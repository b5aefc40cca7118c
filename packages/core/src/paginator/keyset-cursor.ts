import type { Json } from '../base/json.ts';
import type { Cursor } from '../cursor/cursor.ts';
import type { Position } from './keyset-position.ts';

type Marks = { trusted: Json; seen: Json };

const isMarks = (position: Json | undefined): position is Marks => Object.hasOwn(Object(position), 'trusted');

const marksIn = (position: Json = null): Marks =>
  isMarks(position) ? position : { trusted: position, seen: position };

/** The cursor to save for a position of {@link keysetCursor}: a plain one, unless its marks differ. */
export function cursorToSave(position: Json | undefined): Json | undefined {
  const { trusted, seen } = marksIn(position);
  return trusted === seen ? (trusted ?? undefined) : position;
}

/**
 * Makes a cursor safe for a read by key. Where a watermark follows another field than the order does, a row that
 * is edited behind the read can get a smaller value than rows read later. So past the first page, the largest value
 * `seen` is trusted only by the next read, which begins when that value already exists.
 */
export function keysetCursor<Row, Window>(
  cursor: Cursor<Window>,
  positionOf: (row: Row) => Position,
): Cursor<Window> {
  const followsOrder = (row: unknown) =>
    String(cursor.advance(null, [row])) === String([positionOf(row as Row)].flat()[0]);
  return {
    start: (context) => cursor.start({ ...context, cursor: marksIn(context.cursor).seen ?? undefined }),
    windows: (context, position) =>
      cursor.windows(
        { ...context, cursor: marksIn(context.cursor).trusted ?? undefined },
        marksIn(position).trusted,
      ),
    advance(position, rows) {
      const { trusted, seen } = marksIn(position);
      const safe = !isMarks(position) || (rows.length > 0 && followsOrder(rows.at(-1)));
      return { trusted: safe ? cursor.advance(trusted, rows) : trusted, seen: cursor.advance(seen, rows) };
    },
    refused: (window, error) => cursor.refused(window, error),
    split: (window) => cursor.split(window),
  };
}
