import { fingerprint } from '../../../idempotency/fingerprint.ts';
import { SeenSet } from '../../../idempotency/seen.ts';
import { LONGEST_TIE, OVERLAP, READINGS, TRIES } from '../constants.ts';
import { linesUp } from '../list/list-page.ts';
import type { NumberedList } from '../list/numbered-list.ts';
import { type Bookmark, type PrintedPage, printed, type Step, type Taken } from './taken.ts';

/**
 * Rule 2: reads to the end of a list that moves, going on only from pages that join those before. Each `round`
 * cuts its pages another way.
 */
export async function* carefulPass<Row>(list: NumberedList<Row>, taken: Taken, at: Bookmark, round: number) {
  /** The rows of pages that joined. Every row that sorts before one of them, and stood still, has been taken. */
  const anchors = new SeenSet();
  /** Steps back since the pass last got on, and how many ids it had at the last of them. */
  let [setbacks, idsAtSetback] = [0, 0];

  const isWide = () => !list.sizes.fixed && list.sizes.size >= 2 * OVERLAP;
  const read = async (row: number, reading = 0) => printed(await list.at(row, sizes(reading)));

  list.dropReadAhead();
  anchor(at);
  for (let last = at.prints, slips = 0; ; ) {
    const wide = isWide();
    const next = printed(await list.after(at.end, wide ? OVERLAP : 0, wide && setbacks === 0, sizes()));
    const repeats = next.prints.every((print) => anchors.has(print));
    const pastEnd = repeats && (await list.isPastEnd(next));
    if (repeats && !pastEnd) await list.refuseRepeats(next);
    const page = pastEnd ? undefined : wide || next.offset === 0 ? accepted(next) : yield* readInTurns(next);
    const joined = page ?? (await stepBack());
    if (joined.end === 0 && list.firstTotal && taken.ids > 0)
      throw list.error(
        'INCOMPLETE_READ',
        'turned empty during the read',
        'Check its permissions, and run again',
      );

    const lastAnchor = joined.prints.findLastIndex((print) => anchors.has(print));
    const tie = tieUpTo(joined, lastAnchor);
    if (wide && joined.offset > 0 && (tie || (page && isInDoubt(page, last)))) {
      const isRead = yield* readOver(joined, page ? at.end - OVERLAP : joined.offset, tie);
      if (!isRead && ++slips < READINGS) continue;
    }
    slips = 0;
    anchor(joined);
    last = joined.prints;
    at = { end: joined.end, prints: last.slice(-READINGS), total: list.total };
    yield step(joined);
    if (!page) idsAtSetback = taken.ids;
    if (joined.more === false) return at;
  }

  /** A page with an anchor after its first 30 rows starts before that anchor's tie, so it leaves no gap. */
  function joins({ offset, prints, size }: PrintedPage<Row>): boolean {
    const margin = isWide() ? LONGEST_TIE : Math.min(LONGEST_TIE, Math.floor(size / TRIES));
    return offset === 0 || prints.some((print, index) => index >= margin && anchors.has(print));
  }

  /** In a long tie no step back helps. After ten, pages are read over without joining, and left to the count. */
  function accepted(page: PrintedPage<Row>): PrintedPage<Row> | undefined {
    if (!joins(page)) return setbacks >= READINGS ? page : undefined;
    if (page.offset > 0 && taken.ids > idsAtSetback) setbacks = 0;
    return page;
  }

  /** The nearest earlier page that joins, looked for twice as far back each time. */
  async function stepBack(): Promise<PrintedPage<Row>> {
    if (++setbacks >= READINGS && list.firstTotal === undefined) {
      const cure =
        'Check that the list has a fixed order, and that no field of a row differs between requests';
      throw list.error('PAGING_STUCK', `has pages after row ${at.end} that do not overlap`, cure);
    }
    for (let back = 2 * Math.min(OVERLAP, list.sizes.size); ; back *= 2) {
      const page = await read(at.end - back);
      if (joins(page)) return page;
    }
  }

  /** The signs of a longer tie: the page opens with strangers, or rows have gone far. */
  function isInDoubt({ offset, prints }: PrintedPage<Row>, last: string[]): boolean {
    const room = OVERLAP - LONGEST_TIE;
    const was = new Map(last.map((print, index) => [print, at.end - last.length + index]));
    const shifts = prints
      .map((print, index) => offset + index - Number(was.get(print)))
      .filter(Number.isFinite);
    if (prints.slice(0, room).some((print) => !anchors.has(print))) return true;
    if (Math.abs(shifts.length - (at.end - offset)) > room) return true;
    return shifts.some((shift) => Math.abs(shift) > LONGEST_TIE);
  }

  /**
   * Reads around a doubted page with other page sizes. Rows that really shifted soon hold still; a tie does not.
   * Gives up if the `tie` slips away meanwhile, and anchors nothing, so that the pass comes to it again.
   */
  async function* readOver(page: PrintedPage<Row>, from: number, tie: string | undefined) {
    const readings: PrintedPage<Row>[] = [];
    yield step(page);
    for (let reading = 1, alike = 1; reading <= READINGS && alike < TRIES; reading++) {
      const again = await read(from - reading, reading);
      if (tie && !again.rows.some((row) => keyOf(row) === tie)) return false;
      [alike, page] = [linesUp(page, again) ? alike + 1 : 1, again];
      readings.push(page);
      yield step(page);
    }
    for (const reading of readings) if (joins(reading)) anchor(reading);
    return true;
  }

  /** A page that cannot overlap is read in turns with the one before. A row must cross at every turn to be missed. */
  async function* readInTurns(page: PrintedPage<Row>) {
    const readings: PrintedPage<Row>[] = [];
    // The first and last pages have only one neighbour, and a tie that fills a page has more places to hide a row.
    const isOuter = page.offset <= page.size || page.more === false;
    const turns = isOuter || tieUpTo(page, page.rows.length - 1) ? READINGS : READINGS / 2;
    while (readings.length < turns) {
      if (readings.length > 0) page = printed(await list.after(at.end, 0, false, sizes()));
      const before = await read(page.offset - 1);
      if (!accepted(before)) return undefined;
      anchor(before);
      yield* [step(page), step(before)];
      readings.push(page);
    }
    readings.forEach(anchor);
    return page;
  }

  /** The sort key of the page's first row, if the row at `index` ties with it. */
  function tieUpTo({ rows }: PrintedPage<Row>, index: number): string | undefined {
    return keyOf(rows[0]) === keyOf(rows[index]) ? keyOf(rows[0]) : undefined;
  }

  function keyOf(row: Row | undefined): string | undefined {
    const key = row === undefined ? undefined : list.settings.sortKey?.(row);
    return key === undefined ? undefined : fingerprint(key);
  }

  function sizes(reading = 0) {
    const { size } = list.sizes;
    return { size: size - ((round + reading) % Math.min(READINGS, Math.ceil(size / 2))), fixed: !isWide() };
  }

  function anchor({ prints }: { prints: string[] }): void {
    for (const print of prints) anchors.mark(print, 1);
  }

  function step(page: PrintedPage<Row>): Step<Row> {
    const checkpoint = { at, sizes: list.sizes, moving: true, short: round > 0 };
    return { rows: taken.take(page, !list.settings.uniqueIds), listed: page.rows, moved: true, checkpoint };
  }
}
