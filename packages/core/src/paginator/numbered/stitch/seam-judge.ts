import type { ListPage } from '../list/list-page.ts';
import { type Sizes, slotAfter } from '../list/slot.ts';
import { type Frontier, withTiesOf } from './frontier.ts';
import { type Proof, type Seam, seamOf } from './seam.ts';
import { TieRecord } from './tie-record.ts';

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
// A tie that no field shows comes out as scatter. An overlap several times as long starts before that tie does.
const PROOF_PER_SCATTER = 3;
// This many of a list's disturbed seams are read again though nothing is in doubt, from a third of a page back.
const SPOT_CHECKS = 4;
const SPOT_CHECK_SHARE = 1 / 3;

/** Decides how much overlap a list's seams need. The more it has seen the list do, the more it asks. */
export class SeamJudge {
  /** Rows were seen to shift at a seam that was taken, or the total to change. */
  moving = false;
  /** Rows were seen to trade places that no field shows to tie, so any row may tie with its neighbours. */
  blind = false;
  readonly ties = new TieRecord();
  /** Rows were seen out of place, if only within a tie. That can keep pages from joining. */
  stirred = false;
  readonly #list: { sizes: Sizes; settings: { uniqueIds?: boolean } };
  #tooLittle = 0;
  #spotChecks = SPOT_CHECKS;

  constructor(list: { sizes: Sizes; settings: { uniqueIds?: boolean } }) {
    this.#list = list;
  }

  /** How many rows the next pages should overlap by. */
  get overlap(): number {
    const { size } = this.#list.sizes;
    if (this.blind) return Math.ceil(size / 2);
    const usual = this.moving ? MOVING_OVERLAP : Math.min(size * STILL_OVERLAP_SHARE, MOVING_OVERLAP);
    const wanted = this.ties.unstable ? MAX_OVERLAP : Math.max(usual, LEAST_OVERLAP, this.#tooLittle + 1);
    return Math.ceil(Math.min(wanted, MAX_OVERLAP, size / 2));
  }

  /** How far before a tie to start, for the page to hold its beginning. */
  get margin(): number {
    return this.moving ? Math.ceil(this.slack / 2) : 1;
  }

  get slack(): number {
    return Math.max(MIN_SLACK, this.#list.sizes.size * SLACK_SHARE);
  }

  /** Notes an overlap that was not enough. */
  wasTooLittle(overlap: number): void {
    this.#tooLittle = Math.max(this.#tooLittle, overlap);
  }

  /** Notes a frontier that no page could be joined to. */
  giveUpOn(frontier: Frontier): void {
    this.ties.unstable = true;
    this.blind ||= frontier.ties.length === 0;
  }

  /** The overlap that proves any seam at `end`, or as much as small pages can have and still get past it. */
  firmProof(end: number): number {
    return this.#reachable(end, FIRM_PROOF);
  }

  /** Half a page of overlap, or as much of it as a page that gets past `end` can have. */
  widest(end: number): number {
    return this.#reachable(end, Number.POSITIVE_INFINITY);
  }

  seamOf<Row>(known: Frontier, page: ListPage<Row>): Seam<Row> {
    const frontier = withTiesOf(known, page);
    this.moving ||= frontier.total !== undefined && page.rows.length > 0 && page.total !== frontier.total;
    const knewTies = this.#knowsTies;
    const seam = seamOf(frontier, page, this.#proofAt(frontier.end));
    // The same page over again shows nothing, where the order follows from the request.
    const another = this.#list.sizes.fixed || page.end !== frontier.end || page.rows.length < page.size;
    this.ties.note(frontier, another ? seam : { ...seam, play: undefined });
    this.blind ||= seam.disordered;
    this.stirred ||= seam.stirred || seam.reordered || seam.tied;
    return this.#knowsTies === knewTies ? seam : this.seamOf(frontier, page);
  }

  /** A tie that starts at another row each time looks like a shift. So the first one is doubted, and one far beyond the change in the total. */
  doubts<Row>(frontier: Frontier, { page, shift }: Seam<Row>): boolean {
    if (!this.moving && !this.#knowsTies) return shift !== 0;
    if (page.total === undefined && !this.ties.unstable) return false;
    const grown = (page.total ?? 0) - (frontier.total ?? 0);
    return shift > Math.max(0, grown) + this.slack || shift < Math.min(0, grown) - this.slack;
  }

  /** From how far back to read a joined seam again, if at all. */
  checkFor<Row>(frontier: Frontier, seam: Seam<Row>): number | undefined {
    const { size, fixed } = this.#list.sizes;
    const overlap = frontier.end - seam.page.offset;
    if (this.doubts(frontier, seam)) {
      this.stirred = true;
      // Its several readings do the work of some spot checks.
      this.#spotChecks -= SPOT_CHECKS / 2;
      return Math.max(overlap, this.widest(frontier.end));
    }
    const disturbed = !seam.exact || (this.moving && seam.page.total !== frontier.total);
    if (!disturbed || fixed || this.#knowsTies || this.#spotChecks <= 0) return undefined;
    const back = this.#reachable(frontier.end, Math.ceil(size * SPOT_CHECK_SHARE));
    if (overlap >= back) return undefined;
    this.#spotChecks--;
    return back;
  }

  /** Rows have traded places, and only ever within runs: those are the list's ties. */
  get #knowsTies(): boolean {
    return this.ties.reordered && !this.blind;
  }

  #proofAt(end: number): Proof {
    const firm = this.firmProof(end);
    const { size, fixed } = this.#list.sizes;
    // Fixed pages share a row when one was added before them, and also when a tie lies across their boundary.
    const usual = Math.min(fixed ? Math.ceil(size / 2) : firm, SHIFTED_PROOF);
    const [least, wide] = this.blind && !fixed ? [firm, this.widest(end) / 2] : [usual, 0];
    const perScatter = this.#knowsTies ? 0 : PROOF_PER_SCATTER;
    const shifted = (scatter: number) => Math.max(wide, least + perScatter * scatter);
    return {
      // Where rows move, a row or two of an unknown tie can line up by chance.
      exact: this.ties.unstable || this.moving ? shifted(0) : Math.min(firm, LEAST_OVERLAP),
      exactWithRepeat: firm,
      shifted,
      mayVary: (field) => this.ties.mayVary(field),
      noDuplicates: this.#list.settings.uniqueIds === true || this.ties.reordered,
    };
  }

  #reachable(end: number, overlap: number): number {
    const { sizes } = this.#list;
    const most = Math.min(overlap, Math.floor(sizes.size / 2));
    return Math.max(1, Math.min(most, end - slotAfter(end, most, sizes).offset));
  }
}
