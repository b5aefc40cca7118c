import { SyncError } from '../base/errors.ts';
import { type Frontier, linesUp, matches } from './frontier.ts';
import type { ListPage, NumberedList } from './numbered-list.ts';
import { exactSeam, type Seam, seamOf } from './seam.ts';
import { slotAfter } from './slot.ts';

// Rows of overlap: to ask for once the list moves, to ask for at most, and to prove a shifted seam or a stable tie.
const MOVING_OVERLAP = 4;
const MAX_OVERLAP = 10;
const SHIFTED_PROOF = 3;
const TIED_PROOF = 6;
const CALM_ROUNDS_WHEN_MOVING = 4;
const SHORT_PAGE_TRIES = 4;

/** Whether to take a page that did not join. */
type Waiver<Row> = (seam: Seam<Row>) => boolean;

/** Finds the page that goes on from a frontier, and learns on the way how much overlap this list needs. */
export class SeamFinder<Row> {
  /** Rows were seen to shift, or the total to change. */
  moving = false;
  /** Rows were seen to trade places, so a few in order prove little. */
  unstable = false;
  /** The last search took more than one page. */
  steppedBack = false;
  /** A page was turned down over a tie. The caller clears it. */
  metTie = false;
  readonly #list: NumberedList<Row>;
  #overlap = 0;
  /** A page that did not join, and may once the gap before it is bridged. */
  #spare: ListPage<Row> | undefined;

  constructor(list: NumberedList<Row>) {
    this.#list = list;
  }

  /** Takes the next page, or else steps back, twice as far each time, until one joins. The first page does. */
  async find(frontier: Frontier, readAhead: boolean, waive?: Waiver<Row>): Promise<Seam<Row>> {
    const { end } = frontier;
    const spare =
      this.#spare && this.#spare.end > end && !waive ? this.#judge(frontier, this.#spare) : undefined;
    this.#spare = undefined;
    this.steppedBack = false;
    if (spare?.joined) return spare;

    const next = await this.#whole(() => this.#list.after(end, this.#wantedOverlap(), readAhead));
    const touching = next.offset === end && end > 0 && !waive;
    let seam = touching ? await this.#withoutOverlap(frontier, next) : this.#judge(frontier, next);
    for (let back = 0; !seam.joined && !waive?.(seam); ) {
      const overlap = Math.max(back, end - seam.page.offset);
      if (back === 0) {
        this.#spare ??= seam.page;
        this.#overlap = Math.max(this.#overlap, Math.min(overlap + 1, MAX_OVERLAP));
      }
      this.steppedBack = true;
      this.metTie ||= seam.tied || seam.disordered;
      const proof = this.#possible(end, TIED_PROOF);
      back = overlap < proof ? proof : 2 * Math.max(overlap, 1);
      seam = this.#judge(frontier, await this.#whole(() => this.#list.from(end - back)));
    }
    return seam;
  }

  #wantedOverlap(): number {
    const { size } = this.#list.sizes;
    const least = this.unstable
      ? MAX_OVERLAP
      : this.moving
        ? MOVING_OVERLAP
        : Math.min(size / 50, MOVING_OVERLAP);
    return Math.ceil(Math.min(Math.max(least, this.#overlap), size / 2));
  }

  /** As many of `rows` as small pages can overlap `end` by, and still get past it. */
  #possible(end: number, rows: number): number {
    const { sizes } = this.#list;
    const most = Math.min(rows, Math.floor(sizes.size / 2));
    return Math.max(1, Math.min(most, end - slotAfter(end, most, sizes).offset));
  }

  #judge(frontier: Frontier, page: ListPage<Row>): Seam<Row> {
    const tied = this.#possible(frontier.end, TIED_PROOF);
    const seam = seamOf(frontier, page, {
      exact: this.unstable ? tied : 1,
      shifted: this.unstable ? tied : Math.min(tied, SHIFTED_PROOF),
      tied,
      uniqueIds: this.#list.settings.uniqueIds,
    });
    this.unstable ||= seam.disordered;
    this.moving ||= (seam.joined && seam.shift !== 0) || this.#totalChanged(frontier, page);
    return seam;
  }

  #totalChanged({ total }: Frontier, page: ListPage<Row>): boolean {
    return total !== undefined && page.rows.length > 0 && page.total !== total;
  }

  /**
   * Pages that only touch share no row. The second is taken if the first, read again after it, still ends where
   * it did. A shift and a shift back would hide, so a list that moves must show this several times running.
   */
  async #withoutOverlap(frontier: Frontier, first: ListPage<Row>): Promise<Seam<Row>> {
    for (let page = first, calm = 1; ; calm++) {
      const seam = this.#judge(frontier, page);
      if (this.moving && seam.joined) return seam;
      const before = await this.#whole(() => this.#list.from(frontier.end - 1));
      const repeated =
        page.rows.length >= before.rows.length && matches(frontier, page).length === page.rows.length;
      // After a short page, and with nothing else to go by, a repeat is how such a server says that it has no more.
      if (repeated && frontier.short && page.more === undefined)
        return exactSeam(frontier, { ...page, rows: [], end: page.offset }, 0);
      const doubled = this.#list.settings.uniqueIds && seam.fresh.length < page.rows.length;
      const hollow = page.rows.length === 0 && before.more;
      if (before.end !== frontier.end || !linesUp(frontier, before) || repeated || doubled || hollow) {
        this.steppedBack = true;
        const again = this.#judge(frontier, before);
        this.metTie ||= again.tied || again.disordered || doubled === true;
        if (!again.exact) this.#spare = page;
        return again;
      }
      if (!this.moving || calm === CALM_ROUNDS_WHEN_MOVING) return exactSeam(frontier, page, 0);
      page = await this.#whole(() => this.#list.after(frontier.end, 0, false));
    }
  }

  /** A page is full, or it is the last. Any other may lack a row in its middle, which no seam would show. */
  async #whole(fetch: () => Promise<ListPage<Row>>): Promise<ListPage<Row>> {
    for (let tries = 1; ; tries++) {
      const page = await fetch();
      const { rows, size, offset, end, total } = page;
      if (rows.length > size ? offset === 0 : rows.length === size || !page.more) return page;
      if (tries === SHORT_PAGE_TRIES) {
        const stated = total === undefined ? 'that more follow' : `that the list has ${total}`;
        throw new SyncError(
          'INCOMPLETE_READ',
          `"${this.#list.settings.id}" gave ${rows.length} rows for a page of ${size}, ending at row ${end}, yet says ` +
            `${stated}. Check that fetchPage returns every row of the reply, and the total of the same filter.`,
        );
      }
      if (tries === 2) await this.#list.testSizes();
    }
  }
}
