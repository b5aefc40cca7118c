import type { ListPage } from '../list/list-page.ts';
import { type Sizes, slotAfter } from '../list/slot.ts';
import type { Frontier } from './frontier.ts';
import { type Seam, seamOf } from './seam.ts';

// Rows of overlap to ask for: one in 50 while the list is still, then as many as its seams turn out to need.
const STILL_OVERLAP_SHARE = 1 / 50;
// One row proves nothing: a shift and a swap within its tie put it back in its place.
const LEAST_OVERLAP = 2;
const MOVING_OVERLAP = 4;
const MAX_OVERLAP = 10;
// Shared rows that prove a shifted seam, and that prove any seam once the order is in doubt.
const SHIFTED_PROOF = 3;
const FIRM_PROOF = 6;
// How far rows may plausibly shift from one request to the next.
const SLACK_SHARE = 1 / 20;
const MIN_SLACK = 2;

/** Decides how much overlap a list's seams need. The more it has seen the list do, the more it asks. */
export class SeamJudge {
  /** Rows were seen to shift at a seam that was taken, or the total to change. */
  moving = false;
  /** Rows were seen to trade places, so a few in order prove little. */
  unstable = false;
  /** Rows were seen out of place, if only within a tie. That can keep pages from joining. */
  stirred = false;
  readonly #list: { sizes: Sizes; settings: { uniqueIds?: boolean } };
  #tooLittle = 0;

  constructor(list: { sizes: Sizes; settings: { uniqueIds?: boolean } }) {
    this.#list = list;
  }

  /** How many rows the next pages should overlap by. */
  get overlap(): number {
    const { size } = this.#list.sizes;
    const usual = this.moving ? MOVING_OVERLAP : Math.min(size * STILL_OVERLAP_SHARE, MOVING_OVERLAP);
    const wanted = this.unstable ? MAX_OVERLAP : Math.max(usual, LEAST_OVERLAP, this.#tooLittle + 1);
    return Math.ceil(Math.min(wanted, MAX_OVERLAP, size / 2));
  }

  get slack(): number {
    return Math.max(MIN_SLACK, this.#list.sizes.size * SLACK_SHARE);
  }

  /** Notes an overlap that was not enough. */
  wasTooLittle(overlap: number): void {
    this.#tooLittle = Math.max(this.#tooLittle, overlap);
  }

  /** The overlap that proves any seam at `end`, or as much as small pages can have and still get past it. */
  firmProof(end: number): number {
    const { sizes } = this.#list;
    const most = Math.min(FIRM_PROOF, Math.floor(sizes.size / 2));
    return Math.max(1, Math.min(most, end - slotAfter(end, most, sizes).offset));
  }

  seamOf<Row>(frontier: Frontier, page: ListPage<Row>): Seam<Row> {
    this.moving ||= frontier.total !== undefined && page.rows.length > 0 && page.total !== frontier.total;
    const firm = this.firmProof(frontier.end);
    const { size, fixed } = this.#list.sizes;
    // Fixed pages share a row when one was added before them, and also when a tie lies across their boundary.
    const usual = Math.min(fixed ? Math.ceil(size / 2) : firm, SHIFTED_PROOF);
    const shifted = this.unstable && !fixed ? firm : usual;
    // Where rows move, a row or two of an unknown tie can line up by chance.
    const exact = this.unstable || this.moving ? shifted : Math.min(firm, LEAST_OVERLAP);
    const seam = seamOf(frontier, page, {
      exact,
      exactInTie: this.moving ? Number.POSITIVE_INFINITY : shifted,
      exactWithRepeat: firm,
      shifted,
      uniqueIds: this.#list.settings.uniqueIds,
    });
    this.unstable ||= seam.disordered;
    this.stirred ||= seam.stirred || seam.disordered;
    return seam;
  }

  /** A tie that starts at another row each time looks like a shift. So the first one is doubted, and a large one. */
  doubts<Row>(frontier: Frontier, { page, shift }: Seam<Row>): boolean {
    if (!this.moving) return shift !== 0;
    const grown = Math.max(0, (page.total ?? 0) - (frontier.total ?? 0));
    return page.total !== undefined && shift - grown > this.slack;
  }
}
