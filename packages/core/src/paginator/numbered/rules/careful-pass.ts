import { fingerprint } from '../../../idempotency/fingerprint.ts';
import { SeenSet } from '../../../idempotency/seen.ts';
import { LONGEST_TIE, OVERLAP, READINGS, TRIES } from '../constants.ts';
import { linesUp } from '../list/list-page.ts';
import type { NumberedList } from '../list/numbered-list.ts';
import { type Bookmark, type PrintedPage, printed, type Step, type Taken } from './taken.ts';

/**
 * Rule 2: reads a list whose rows are moving. A page counts only if it "joins": it repeats a row that was read before,
 * which shows that there is no gap. Each `round` uses other page sizes, so that page boundaries fall elsewhere.
 */
export async function* carefulPass<Row>(list: NumberedList<Row>, taken: Taken, at: Bookmark, round: number) {
  /** Rows known to have no gap before them: every unchanged row that sorts earlier has been read. */
  const anchors = new SeenSet();
  /** How often the pass has stepped back without finding new rows, and how many ids it had the last time. */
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

  /** Rows with equal sort keys can swap places, so a known row rules out a gap only if it is 30 rows into the page. */
  function joins({ offset, prints, size }: PrintedPage<Row>): boolean {
    const margin = isWide() ? LONGEST_TIE : Math.min(LONGEST_TIE, Math.floor(size / TRIES));
    return offset === 0 || prints.some((print, index) => index >= margin && anchors.has(print));
  }

  /** Among many equal sort keys no page may ever join. After ten steps back, the final count is left to decide. */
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

  /** Whether a tie may be longer than the overlap: the page starts with unknown rows, or rows have moved far. */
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
   * Reads a doubtful page again with other sizes until the readings agree, since tied rows may change places each time.
   * Returns false if the `tie` has moved off the page, so that the caller looks for it again.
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

  /** Reads a page that cannot overlap in turns with the one before. To be missed, a row must change page each time. */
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
    const first = keyOf(rows[0]);
    return first === keyOf(rows[index]) ? first : undefined;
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
