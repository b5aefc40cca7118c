import type { ListPage } from '../list/list-page.ts';
import type { NumberedList } from '../list/numbered-list.ts';
import { endsAlike, type Frontier, haveSameIds, matches } from './frontier.ts';
import { exactSeam, type Seam } from './seam.ts';
import type { SeamJudge } from './seam-judge.ts';
import { CONVINCING_ODDS, oddsAgainst } from './tie-record.ts';

// Enough for a tie of two rows to reach convincing odds.
const MAX_READINGS = 20;
const MAX_UNJOINED_READINGS = 4;
const MAX_IDLE_DOUBTS = 3;
const CALM_ROUNDS_WHEN_MOVING = 4;
// A tie across the boundary passes for a true duplicate in at most one round of four.
const CALM_ROUNDS_WITH_REPEAT = 14;

/** Fetches the page that goes on from a frontier. */
export class SeamFinder<Row> {
  /** The last search took more than one page. */
  steppedBack = false;
  readonly #list: NumberedList<Row>;
  readonly #judge: SeamJudge;
  #idleDoubts = 0;
  /** A page that did not join, and may once the gap before it is bridged. */
  #spare: ListPage<Row> | undefined;

  constructor(list: NumberedList<Row>, judge: SeamJudge) {
    this.#list = list;
    this.#judge = judge;
  }

  /** The next page that joins, or `undefined` if the frontier lies in a tie that no page gets across. */
  async find(frontier: Frontier, readAhead: boolean): Promise<Seam<Row> | undefined> {
    const found = await this.#search(frontier, readAhead);
    const back = found && this.#judge.checkFor(frontier, found);
    const seam = back ? await this.#corroborate(frontier, found, back) : found;
    this.#judge.moving ||= seam !== undefined && seam.shift !== 0;
    return seam;
  }

  /** The next page of a stretch that is being read over and over, joined or not. */
  async findLoosely(frontier: Frontier, first: boolean): Promise<Seam<Row>> {
    this.#spare = undefined;
    let seam = this.#judge.seamOf(frontier, await this.#list.after(frontier.end, this.#judge.overlap, false));
    // The start of the stretch may have drifted since the last pass.
    const seek = first && frontier.rows.length > 0;
    while (seek && !seam.joined && seam.fresh.length === seam.page.rows.length)
      seam = await this.#stepBack(frontier, seam);
    return this.#judge.doubts(frontier, seam) && !first ? { ...seam, joined: false } : seam;
  }

  /** Takes the next page, or else steps back until one joins, as the first page always does. */
  async #search(frontier: Frontier, readAhead: boolean): Promise<Seam<Row> | undefined> {
    const { end } = frontier;
    const spare =
      this.#spare && end > 0 && this.#spare.end > end ? this.#judge.seamOf(frontier, this.#spare) : undefined;
    this.#spare = undefined;
    this.steppedBack = false;
    if (spare?.joined) return spare;

    const next = await this.#list.after(end, this.#judge.overlap, readAhead);
    const touching = next.offset === end && end > 0;
    let seam = touching ? await this.#withoutOverlap(frontier, next) : this.#judge.seamOf(frontier, next);
    if (!seam.joined && !touching) {
      this.#spare = next;
      if (!seam.tied) this.#judge.wasTooLittle(end - next.offset);
    }
    for (let inTie = false; ; seam = await this.#stepBack(frontier, seam)) {
      if (seam.joined && (seam.page.end > end || seam.page.more === false)) return seam;
      inTie =
        seam.tied || (seam.joined ? seam.disordered : seam.reordered) || (inTie && seam.page.end <= end);
      // A short page ends the list, so one that starts earlier may still reach as far.
      const fallsShort = seam.page.end <= end && seam.page.rows.length >= seam.page.size;
      // A page that joins and brings a new row is taken, however short it falls.
      if (inTie && fallsShort && !(seam.joined && seam.fresh.length > 0))
        return this.#throughTie(frontier, seam);
      if (seam.joined) return seam;
    }
  }

  /** No page gets across the frontier's tie. Reads on within it, until it is shown to keep its order or not to. */
  async #throughTie(frontier: Frontier, behind: Seam<Row>): Promise<Seam<Row> | undefined> {
    const { ties } = this.#judge;
    const overlap = this.#judge.widest(frontier.end);
    for (let readings = 0; readings < MAX_READINGS; readings++) {
      const seam = this.#judge.seamOf(frontier, await this.#list.from(frontier.end - overlap));
      if (seam.joined) return seam;
      if (frontier.ties.some(({ field, length }) => length >= overlap && ties.varies(field)))
        return undefined;
      if (seam.play === undefined) return behind.joined ? behind : undefined;
    }
    return undefined;
  }

  /** Reads from well back instead. Rows that really moved show much the same shift each time. */
  async #corroborate(frontier: Frontier, doubted: Seam<Row>, back: number): Promise<Seam<Row> | undefined> {
    let odds = this.#judge.doubts(frontier, doubted) ? 1 : undefined;
    for (let readings = 0, unjoined = 0, last = doubted; readings < MAX_READINGS; readings++) {
      const seam = this.#judge.seamOf(frontier, await this.#list.from(frontier.end - back));
      const advances = seam.page.end > frontier.end;
      if (seam.disordered && !(seam.joined && advances)) return undefined;
      if (!seam.joined && ++unjoined === MAX_UNJOINED_READINGS) return undefined;
      if (!seam.joined) continue;
      const jump = Math.abs(seam.shift - last.shift);
      if (last !== doubted && jump > this.#judge.slack) return undefined;
      last = seam;
      if (this.#judge.doubts(frontier, seam)) odds ??= 1;
      odds &&= odds * oddsAgainst(this.#list.sizes.size, jump);
      if (odds && odds < CONVINCING_ODDS && seam.shift !== 0) continue;
      this.#spare = advances ? doubted.page : undefined;
      // Rows before the frontier keep still, yet those after it keep seeming to move.
      this.#idleDoubts = advances || seam.shift !== 0 ? 0 : this.#idleDoubts + 1;
      return this.#idleDoubts < MAX_IDLE_DOUBTS ? seam : undefined;
    }
    return undefined;
  }

  async #stepBack(frontier: Frontier, seam: Seam<Row>): Promise<Seam<Row>> {
    this.steppedBack = true;
    return this.#judge.seamOf(frontier, await this.#list.from(this.#rowBefore(frontier, seam)));
  }

  /** Where to try after a seam that failed: before the frontier's tie, or else twice as far back. */
  #rowBefore(frontier: Frontier, { page }: Seam<Row>): number {
    const overlap = frontier.end - page.offset;
    const depth = this.#judge.ties.depthOf(frontier);
    const least = Math.max(this.#judge.firmProof(frontier.end), depth && depth + this.#judge.margin);
    return frontier.end - (overlap < least ? least : 2 * overlap);
  }

  /**
   * Pages that only touch share no row. The second is taken if the first, read again after it, still ends where
   * it did. A shift and a shift back would hide, so a list that moves must show this several times running.
   */
  async #withoutOverlap(frontier: Frontier, first: ListPage<Row>): Promise<Seam<Row>> {
    for (let page = first, calm = 1; ; calm++) {
      const seam = this.#judge.seamOf(frontier, page);
      if (this.#judge.moving && seam.joined) return seam;
      const before = await this.#list.from(frontier.end - 1);
      const repeated =
        page.rows.length >= before.rows.length && matches(frontier, page).length === page.rows.length;
      // After a short page, and with nothing else to go by, a repeat is how some servers say that they have no more.
      if (repeated && frontier.short && page.more === undefined) {
        return exactSeam(frontier, { ...page, rows: [], end: page.offset }, 0);
      }
      const twice = !repeated && seam.fresh.length < page.rows.length;
      const doubled = twice && this.#list.settings.uniqueIds === true;
      const hollow = page.rows.length === 0 && before.more;
      const still = endsAlike(frontier, before) && haveSameIds(page.rows, first.rows);
      // The page before holds still while this one does not: a tie may lie across its far end.
      this.#judge.stirred ||= !still && endsAlike(frontier, before);
      if (!still || repeated || doubled || hollow) {
        const again = this.#judge.seamOf(frontier, before);
        this.steppedBack = true;
        this.#spare = again.exact ? undefined : page;
        // Nothing has shifted, yet other rows are there: a tie lies across the boundary.
        const swapped = !still && !this.#judge.moving && again.stirred;
        return { ...again, disordered: again.disordered || swapped || (still && doubled) };
      }
      const rounds = twice ? CALM_ROUNDS_WITH_REPEAT : this.#judge.moving ? CALM_ROUNDS_WHEN_MOVING : 1;
      if (calm >= rounds) return exactSeam(frontier, page, 0);
      page = await this.#list.after(frontier.end, 0, false);
    }
  }
}
