import { type Frontier, linesUp, matches } from './frontier.ts';
import type { ListPage } from './list-page.ts';
import type { NumberedList } from './numbered-list.ts';
import { exactSeam, type Seam, seamOf } from './seam.ts';
import { slotAfter } from './slot.ts';

// Rows of overlap to ask for: one in 50 while the list is still, then as many as its seams turn out to need.
const STILL_OVERLAP_SHARE = 1 / 50;
const MOVING_OVERLAP = 4;
const MAX_OVERLAP = 10;
// Shared rows that prove a shifted seam, and that prove a tie to be in a stable order.
const SHIFTED_PROOF = 3;
const TIED_PROOF = 6;
// How far rows may plausibly shift from one request to the next.
const SLACK_SHARE = 1 / 20;
const MIN_SLACK = 2;
const CORROBORATING_READINGS = 3;
const MAX_IDLE_DOUBTS = 3;
const CALM_ROUNDS_WHEN_MOVING = 4;

/** Finds the page that goes on from a frontier, and learns on the way how much overlap this list needs. */
export class SeamFinder<Row> {
  /** Rows were seen to shift at a seam that was taken, or the total to change. */
  moving = false;
  /** The last search took more than one page. */
  steppedBack = false;
  readonly #list: NumberedList<Row>;
  /** Rows were seen to trade places, so a few in order prove little. */
  #unstable = false;
  #overlap = 0;
  #idleDoubts = 0;
  /** A page that did not join, and may once the gap before it is bridged. */
  #spare: ListPage<Row> | undefined;

  constructor(list: NumberedList<Row>) {
    this.#list = list;
  }

  /** The next page that joins, or `undefined` if the frontier lies in a tie that no page gets across. */
  async find(frontier: Frontier, readAhead: boolean): Promise<Seam<Row> | undefined> {
    const found = await this.#search(frontier, readAhead);
    const seam = found && this.#doubts(frontier, found) ? await this.#corroborate(frontier, found) : found;
    this.moving ||= seam !== undefined && seam.shift !== 0;
    return seam;
  }

  /** The next page of a stretch that is being read over and over, joined or not. */
  async findLoosely(frontier: Frontier, first: boolean): Promise<Seam<Row>> {
    this.#unstable = true;
    this.#spare = undefined;
    let seam = this.#judge(frontier, await this.#list.after(frontier.end, this.#wantedOverlap(), false));
    // The start of the stretch may have drifted since the last pass.
    const seek = first && this.moving && frontier.rows.length > 0;
    while (seek && !seam.joined && seam.fresh.length === seam.page.rows.length)
      seam = await this.#stepBack(frontier, seam);
    return this.#doubts(frontier, seam) && !first ? { ...seam, joined: false } : seam;
  }

  /** Takes the next page, or else steps back until one joins, as the first page always does. */
  async #search(frontier: Frontier, readAhead: boolean): Promise<Seam<Row> | undefined> {
    const { end } = frontier;
    const spare = this.#spare && this.#spare.end > end ? this.#judge(frontier, this.#spare) : undefined;
    this.#spare = undefined;
    this.steppedBack = false;
    if (spare?.joined) return spare;

    const next = await this.#list.after(end, this.#wantedOverlap(), readAhead);
    const touching = next.offset === end && end > 0;
    let seam = touching ? await this.#withoutOverlap(frontier, next) : this.#judge(frontier, next);
    if (!seam.joined && !touching) {
      this.#spare = next;
      this.#overlap = Math.max(this.#overlap, Math.min(end - next.offset + 1, MAX_OVERLAP));
    }
    for (let inTie = false; ; seam = await this.#stepBack(frontier, seam)) {
      if (seam.joined && (seam.page.end > end || seam.page.more === false)) return seam;
      inTie ||= seam.disordered || (seam.tied && !seam.joined);
      if (inTie && seam.page.end <= end) return undefined;
      if (seam.joined) return seam;
    }
  }

  /** A tie that starts at another row each time looks like a shift. So the first one is doubted, and a large one. */
  #doubts(frontier: Frontier, { page, shift }: Seam<Row>): boolean {
    if (!this.moving) return shift !== 0;
    const grown = Math.max(0, (page.total ?? 0) - (frontier.total ?? 0));
    return frontier.tie === undefined && page.total !== undefined && shift - grown > this.#slack();
  }

  /** Reads from well back instead. Rows that really moved show much the same shift each time. */
  async #corroborate(frontier: Frontier, doubted: Seam<Row>): Promise<Seam<Row> | undefined> {
    const back = Math.ceil(this.#list.sizes.size / 2);
    const shifts: number[] = [];
    for (let tries = 0; tries < 2 * CORROBORATING_READINGS; tries++) {
      const seam = this.#judge(frontier, await this.#list.from(frontier.end - back));
      const advances = seam.page.end > frontier.end;
      const jumped = seam.joined && Math.abs(seam.shift - (shifts.at(-1) ?? seam.shift)) > this.#slack();
      if (jumped || (seam.disordered && !(seam.joined && advances))) return undefined;
      if (!seam.joined || (seam.shift !== 0 && shifts.push(seam.shift) < CORROBORATING_READINGS)) continue;
      this.#spare = advances ? doubted.page : undefined;
      // Rows before the frontier keep still, yet those after it keep seeming to move.
      this.#idleDoubts = advances || seam.shift !== 0 ? 0 : this.#idleDoubts + 1;
      return this.#idleDoubts < MAX_IDLE_DOUBTS ? seam : undefined;
    }
    return undefined;
  }

  #slack(): number {
    return Math.max(MIN_SLACK, this.#list.sizes.size * SLACK_SHARE);
  }

  /** Tries a page that starts at least twice as far back. */
  async #stepBack(frontier: Frontier, { page }: Seam<Row>): Promise<Seam<Row>> {
    this.steppedBack = true;
    const overlap = frontier.end - page.offset;
    const proof = this.#possible(frontier.end, TIED_PROOF);
    return this.#judge(
      frontier,
      await this.#list.from(frontier.end - (overlap < proof ? proof : 2 * overlap)),
    );
  }

  /**
   * Pages that only touch share no row. The second is taken if the first, read again after it, still ends where
   * it did. A shift and a shift back would hide, so a list that moves must show this several times running.
   */
  async #withoutOverlap(frontier: Frontier, first: ListPage<Row>): Promise<Seam<Row>> {
    for (let page = first, calm = 1; ; calm++) {
      const seam = this.#judge(frontier, page);
      if (this.moving && seam.joined) return seam;
      const before = await this.#list.from(frontier.end - 1);
      const repeated =
        page.rows.length >= before.rows.length && matches(frontier, page).length === page.rows.length;
      // After a short page, and with nothing else to go by, a repeat is how some servers say that they have no more.
      if (repeated && frontier.short && page.more === undefined) {
        return exactSeam(frontier, { ...page, rows: [], end: page.offset }, 0);
      }
      const doubled =
        !repeated && this.#list.settings.uniqueIds === true && seam.fresh.length < page.rows.length;
      const hollow = page.rows.length === 0 && before.more;
      const still =
        before.end === frontier.end && linesUp(frontier, before) && page.rows[0]?.id === first.rows[0]?.id;
      if (!still || repeated || doubled || hollow) {
        const again = this.#judge(frontier, before);
        this.steppedBack = true;
        this.#spare = again.exact ? undefined : page;
        return { ...again, disordered: again.disordered || (still && doubled) };
      }
      if (!this.moving || calm === CALM_ROUNDS_WHEN_MOVING) return exactSeam(frontier, page, 0);
      page = await this.#list.after(frontier.end, 0, false);
    }
  }

  #judge(frontier: Frontier, page: ListPage<Row>): Seam<Row> {
    this.moving ||= frontier.total !== undefined && page.rows.length > 0 && page.total !== frontier.total;
    const tied = this.#possible(frontier.end, TIED_PROOF);
    const shifted = this.#unstable ? tied : Math.min(tied, SHIFTED_PROOF);
    // Where rows move, a row or two of an unknown tie can line up by chance.
    const exact = this.#unstable || (this.moving && frontier.tie === undefined) ? shifted : 1;
    const seam = seamOf(frontier, page, {
      exact,
      exactInTie: this.moving ? Number.POSITIVE_INFINITY : exact,
      shifted,
      exactWithRepeat: tied,
      uniqueIds: this.#list.settings.uniqueIds,
    });
    this.#unstable ||= seam.disordered;
    return seam;
  }

  #wantedOverlap(): number {
    const { size } = this.#list.sizes;
    const usual = this.moving ? MOVING_OVERLAP : Math.min(size * STILL_OVERLAP_SHARE, MOVING_OVERLAP);
    return Math.ceil(Math.min(this.#unstable ? MAX_OVERLAP : Math.max(usual, this.#overlap), size / 2));
  }

  /** As many of `rows` as small pages can overlap `end` by, and still get past it. */
  #possible(end: number, rows: number): number {
    const { sizes } = this.#list;
    const most = Math.min(rows, Math.floor(sizes.size / 2));
    return Math.max(1, Math.min(most, end - slotAfter(end, most, sizes).offset));
  }
}
