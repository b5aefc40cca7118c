import type { Json } from '../../base/json.ts';
import { integerOf, type Position, positionAt, restorePosition, savePosition } from './position.ts';
import type { Rows } from './stream.ts';

/** The positions above `after`, up to and including `upTo`, that are still to be read. */
interface Range<Row> {
  after: Position | undefined;
  upTo: bigint | undefined;
  pages: AsyncIterator<Rows<Row>, void>;
  /** Settles once `page` has come. It must not hold the page: `Promise.race` would keep that in memory. */
  next?: Promise<Range<Row>>;
  page?: Rows<Row>;
  /** How many positions its latest page covered, to estimate the pages left. */
  stride?: bigint;
}

interface RangeOptions<Row> {
  concurrency: number;
  checkpoint: Json | undefined;
  position(row: Row): Position;
  stream(after: Position | undefined): AsyncIterator<Rows<Row>, void>;
}

// A list shorter than this is never split, so it pays no extra request.
const PAGES_BEFORE_SPLITTING = 4;
// The fewest pages that a split leaves on either side.
const MIN_PAGES = 2n;

/**
 * Reads a list as several ranges of integer positions at once, each with at most one page waiting.
 *
 * Whenever a place is free, the range with the most pages left, judged by its latest page, is cut a few pages
 * ahead. No request names an upper bound: a range ends at the first row beyond it. So a gap in the ids costs at most
 * one page, a dense cluster is noticed and cut up in turn, and a wrong guess costs time but never a row.
 */
export async function* readRanges<Row>({ concurrency, checkpoint, position, stream }: RangeOptions<Row>) {
  const open = (after: Position | undefined, upTo: bigint | undefined): Range<Row> => ({
    after,
    upTo,
    pages: stream(after),
  });
  const saved = (checkpoint ?? [[null, null]]) as Json[][];
  let ranges = saved.map(([after, upTo]) => open(restorePosition(after), integerOf(restorePosition(upTo))));
  let pagesRead = 0;

  function split(): boolean {
    // Each split wastes up to a page, so ranges grow with the list to keep that a small share of the requests.
    const reach = MIN_PAGES + BigInt(Math.ceil(pagesRead / concurrency));
    let best: { range: Range<Row>; at: bigint; pages: bigint } | undefined;
    for (const range of ranges) {
      const from = integerOf(range.after);
      if (from === undefined || !range.stride) continue;
      const half = range.upTo === undefined ? reach : (range.upTo - from) / range.stride / 2n;
      const pages = half < reach ? half : reach;
      if (pages >= (best?.pages ?? MIN_PAGES)) best = { range, at: from + pages * range.stride, pages };
    }
    if (!best) return false;
    ranges.splice(ranges.indexOf(best.range) + 1, 0, open(positionAt(best.at), best.range.upTo));
    best.range.upTo = best.at;
    return true;
  }

  function request() {
    return ranges.slice(0, concurrency).map((range) => {
      range.next ??= range.pages.next().then(({ value }) => Object.assign(range, { page: value }));
      // A failure is raised when its turn comes, or never if the reader has left by then.
      range.next.catch(() => {});
      return range.next;
    });
  }

  /** Moves the range on by one page, and gives the rows that are its own. */
  function advance(range: Range<Row>): readonly Row[] {
    const { upTo, page: { rows, done } = { rows: [], done: true } } = range;
    const [first, last] = [rows[0], rows.at(-1)].map((row) =>
      row === undefined ? undefined : position(row),
    );
    const [low, high] = [integerOf(first), integerOf(last)];
    const passed = upTo !== undefined && high !== undefined && high >= upTo;
    range.next = range.page = undefined;
    range.after = last;
    range.stride = low !== undefined && high !== undefined && high >= low ? high - low + 1n : undefined;
    if (done || passed) ranges = ranges.filter((other) => other !== range);
    return passed ? rows.filter((row) => (position(row) as number | bigint) <= upTo) : rows;
  }

  while (ranges.length > 0) {
    const rows = advance(await Promise.race(request()));
    pagesRead++;
    while (pagesRead >= PAGES_BEFORE_SPLITTING && ranges.length < concurrency && split());
    // Read ahead while the page is stored, unless the reader may want just the first.
    if (pagesRead > 1) request();
    yield { rows, ranges: ranges.map(({ after, upTo }) => [savePosition(after), savePosition(upTo)]) };
  }
}
