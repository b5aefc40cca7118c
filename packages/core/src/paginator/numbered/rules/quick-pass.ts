import { fingerprint } from '../../../idempotency/fingerprint.ts';
import { FAR_PAGES, QUICK_OVERLAP, READINGS } from '../constants.ts';
import { type ListPage, linesUp } from '../list/list-page.ts';
import type { NumberedList } from '../list/numbered-list.ts';
import type { Bookmark, Step, Taken } from './taken.ts';

/** An id that has come at two offsets. */
type Repeat = { id: string; first: number; second: number };

/** Rule 1: reads with a small overlap while no row moves. If one does, returns where the careful pass must start. */
export async function* quickPass<Row>(list: NumberedList<Row>, taken: Taken, start: Bookmark) {
  // Rows may have moved a few pages before it is noticed, so the careful pass starts from the oldest of these.
  const recent = [start];
  let [at, hasTwins] = [start, false];
  for (let last: ListPage<Row> | undefined; ; ) {
    const page = await list.after(at.end, QUICK_OVERLAP, true);
    // Pages that do not overlap cannot reveal a shift, so the earlier one is read again to check it.
    const shared = at.end > 0 && page.offset >= at.end ? await list.at(at.end - 1) : page;
    if (!list.steady || !holds(shared, at) || (last && !linesUp(last, shared))) {
      if (list.steady && (await list.provesFixed())) continue;
      return recent[0];
    }

    const rows = page.rows.slice(at.end - page.offset);
    const repeats: Repeat[] = [];
    for (const [index, id] of page.ids.slice(at.end - page.offset).entries()) {
      const first = taken.place(id, at.end + index);
      if (first >= 0) repeats.push({ id, first, second: at.end + index });
    }
    if (repeats.length === page.size) await list.refuseRepeats(page);
    if (repeats[0] && !(await areTwins(list, repeats[0], hasTwins ? 1 : READINGS))) {
      // The other rows are already marked as read, so they would be lost unless they are yielded now.
      const others = rows.filter((_, index) => !repeats.some(({ second }) => second === at.end + index));
      const checkpoint = { at: recent[0] ?? start, sizes: list.sizes, moving: true };
      yield { rows: others, listed: page.rows, moved: true, checkpoint } satisfies Step<Row>;
      return checkpoint.at;
    }

    hasTwins ||= repeats.length > 0;
    at = { end: page.end, prints: page.rows.slice(-QUICK_OVERLAP).map(fingerprint), total: list.total };
    last = page;
    if (recent.push(at) > FAR_PAGES) recent.shift();
    const checkpoint = page.more === false ? undefined : { at, sizes: list.sizes, moving: false };
    yield { rows, listed: rows, moved: false, checkpoint };
    if (!checkpoint) return undefined;
  }
}

/** Whether the page has the bookmark's rows unchanged and in their places, as far back as it reaches. */
function holds<Row>({ rows, offset, end }: ListPage<Row>, at: Bookmark): boolean {
  const from = at.end - at.prints.length - offset;
  return (
    end >= at.end && at.prints.every((print, i) => from + i < 0 || print === fingerprint(rows[from + i]))
  );
}

/** Whether two rows really share an id: both stay in their places, whatever the size of the page. */
async function areTwins<Row>(list: NumberedList<Row>, { id, first, second }: Repeat, readings: number) {
  const { size, fixed } = list.sizes;
  for (let reading = 1; reading <= readings; reading++) {
    const sizes = { size: size - (reading % Math.ceil(size / 2)), fixed: true };
    const one = await list.at(first, sizes);
    const other = second < one.end ? one : await list.at(second, sizes);
    const [here, there] = [first - one.offset, second - other.offset];
    if (one.ids[here] !== id || other.ids[there] !== id) return false;
    // With a fixed page size, a true duplicate cannot be told from a repeated row that hides a lost one.
    const mustDiffer = list.settings.uniqueIds || (fixed && other !== one);
    if (mustDiffer && fingerprint(one.rows[here]) === fingerprint(other.rows[there])) return false;
  }
  return list.steady;
}
