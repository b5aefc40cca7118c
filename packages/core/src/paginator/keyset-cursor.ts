import type { Json } from '../base/json.ts';
import type { Cursor } from '../cursor/cursor.ts';
import type { Position } from './keyset-position.ts';

/**
 * A cursor's position during a read by key. Where a watermark follows another field than the order does, a row
 * that was edited behind the read can hold a smaller value than rows read later. So the largest value `seen` is
 * trusted only after one more read, which began when that value already existed.
 */
export type Marks = { trusted: Json; seen: Json };

export const marksIn = (cursor: Json | undefined): Partial<Marks> =>
  Object.hasOwn(Object(cursor), 'trusted') ? (cursor as Marks) : { trusted: cursor, seen: cursor };

export const cursorOf = (marks: Marks): Json | undefined =>
  marks.trusted === marks.seen ? (marks.trusted ?? undefined) : marks;

/** The marks after `rows`, the last of which is at `end`. */
export function advanceMarks<Window>(
  cursor: Cursor<Window>,
  { trusted, seen }: Marks,
  page: { rows: readonly unknown[]; end: Position; first: boolean },
): Marks {
  const followsOrder = String(cursor.advance(null, page.rows.slice(-1))) === String([page.end].flat()[0]);
  return {
    trusted: page.first || followsOrder ? cursor.advance(trusted, page.rows) : trusted,
    seen: cursor.advance(seen, page.rows),
  };
}
