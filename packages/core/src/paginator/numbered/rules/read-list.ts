import type { ReadContext } from '../../../source/source.ts';
import { QUICK_OVERLAP, READINGS, TRIES } from '../constants.ts';
import type { NumberedList } from '../list/numbered-list.ts';
import { carefulPass } from './careful-pass.ts';
import { quickPass } from './quick-pass.ts';
import { type Bookmark, type ListCheckpoint, printed, type Step, Taken } from './taken.ts';

/** Reads one list by the three rules of `docs/paging.md`. `changed` lists the rows changed since the read began. */
export async function* readList<Row>(
  list: NumberedList<Row>,
  saved: ListCheckpoint | undefined,
  changed: NumberedList<Row> | undefined,
  context: ReadContext,
): AsyncGenerator<Step<Row>> {
  const [taken, top] = [new Taken(), { end: 0, prints: [] }];
  list.firstTotal = saved?.at.total;
  // Keep a smaller saved page size only if the read got past page one. Otherwise the list may just have been short.
  if (saved?.sizes.fixed) list.sizes = saved.sizes;
  else if (saved && saved.at.end > saved.sizes.size)
    list.sizes.size = Math.min(saved.sizes.size, list.sizes.size);
  const start = saved?.moving ? saved.at : yield* quickPass(list, taken, saved?.at ?? top);
  if (!start) return;

  // Rule 3: count, and read again while the count is short.
  for (let round = 0; ; round++) {
    const { prints } = taken;
    const at = yield* carefulPass(list, taken, round === 0 ? start : top, round);
    const total = list.steady ? list.firstTotal : list.total;
    if (total === undefined || (!list.steady && !(yield* fallsShort(at)))) break;
    // The count never catches up with a list that keeps growing, so after a second pass the total seen at its end is
    // enough.
    if (taken.ids >= total && (list.steady || round > 0)) break;
    // If ids repeat, count distinct contents instead. An edited row then counts twice, so this is the last resort.
    const settled = taken.prints === prints || (round >= TRIES && !list.settings.uniqueIds);
    if (settled && taken.prints >= total) break;
    if (round + 1 < READINGS) continue;
    const what = `says that it has ${total} rows, but ${READINGS} readings gave only ${taken.ids} different ones`;
    throw list.error('INCOMPLETE_READ', what, 'Sort the list by a unique field');
  }
  yield { rows: [], listed: [], moved: true };

  /** Takes the rows that changed meanwhile, and tells whether the ids are still fewer than the latest total. */
  async function* fallsShort(at: Bookmark): AsyncGenerator<Step<Row>, boolean> {
    // A resumed read does not know the earlier ids, and would have to start over to count them.
    if (!changed || (saved && !saved.short)) return false;
    const checkpoint = { at, sizes: list.sizes, moving: true, short: true };
    for (let tries = 0; taken.ids < ((await list.at(0)).total ?? 0); tries++) {
      if (tries === TRIES) return true;
      // This read may miss rows too, which only brings another try.
      for (let end = 0, more = true; more; ) {
        // Some lists refuse any filter by time.
        const page = await changed.after(end, QUICK_OVERLAP, false).catch((error) => {
          context.signal.throwIfAborted();
          context.warn(`"${list.settings.id}" moved, and its changes could not be counted. ${error}`);
        });
        if (!page) return false;
        yield { rows: taken.take(printed(page), false), listed: [], moved: true, checkpoint };
        [end, more] = [page.end, page.more ?? page.end < (list.total ?? 0)];
      }
    }
    return false;
  }
}
