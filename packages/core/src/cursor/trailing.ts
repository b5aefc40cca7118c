import type { Json } from '../base/json.ts';
import type { Cursor } from './cursor.ts';

type Marks = {
  trusted: Json;
  seen: Json;
  /** The largest value in this read, for as long as all its rows have come in the field's order. */
  rising?: { to: Json };
};

const isMarks = (position: Json | undefined): position is Marks => Object.hasOwn(Object(position), 'trusted');

const marksIn = (position: Json = null): Marks =>
  isMarks(position) ? position : { trusted: position, seen: position, rising: { to: null } };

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
      const inOrder = rising && (rows.length === 0 || followsOrder(rows, rising.to));
      return {
        trusted: inOrder || !isMarks(position) ? cursor.advance(trusted, rows) : trusted,
        seen: cursor.advance(seen, rows),
        ...(inOrder && { rising: { to: cursor.advance(rising.to, rows) } }),
      };
    },
    refused: (window, error) => cursor.refused(window, error),
    split: (window) => cursor.split(window),
  };
}
