import type { NumberedList } from '../list/numbered-list.ts';
import type { ListedRow } from '../list/row.ts';
import type { Sizes } from '../list/slot.ts';
import { advance, type Bookmark, bookmarkOf, frontierAt, START } from './frontier.ts';
import { gainsGround, Progress } from './progress.ts';
import type { Seam } from './seam.ts';
import { SeamFinder } from './seam-finder.ts';
import { SeamJudge } from './seam-judge.ts';
import { UnstableStretch } from './unstable-stretch.ts';

/** What a checkpoint keeps of one list. */
export type ListCheckpoint = { at: Bookmark; sizes: Sizes; moving: boolean; blind: boolean };

/** What one more page added. */
export interface Stitched<Row> {
  rows: Row[];
  /** The page from the first of them on, which shows whether they stand in a field's order. */
  inPlace: Row[];
  /** Rows that were given out before may come again from here on. */
  moved: boolean;
  /** Where to resume; `undefined` once the list has ended. */
  checkpoint: ListCheckpoint | undefined;
}

// After this many steps that gain nothing, the server may be ignoring the page size.
const SETBACKS_BEFORE_SIZE_TEST = 2;

/** Reads one numbered list to its end, taking a page only where it is shown to go on from the last. */
export class Stitcher<Row> {
  readonly #list: NumberedList<Row>;
  readonly #judge: SeamJudge;
  readonly #finder: SeamFinder<Row>;
  readonly #progress: Progress<Row>;
  #frontier = START;
  #startedOver = false;

  constructor(list: NumberedList<Row>, checkpoint?: ListCheckpoint) {
    this.#list = list;
    this.#judge = new SeamJudge(list);
    this.#finder = new SeamFinder(list, this.#judge);
    if (checkpoint) {
      this.#frontier = frontierAt(checkpoint.at);
      this.#judge.moving = checkpoint.moving;
      this.#judge.blind = checkpoint.blind;
      this.#startedOver = checkpoint.blind;
      const { size, fixed } = checkpoint.sizes;
      // A short first page may have been the whole list, and no cap.
      if (fixed || this.end > size)
        list.sizes = { size: fixed ? size : Math.min(size, list.sizes.size), fixed };
    }
    this.#progress = new Progress(list, this.end);
  }

  /** How far into the list the read is. */
  get end(): number {
    return this.#frontier.end;
  }

  /** Whether rows were seen to shift. */
  get moving(): boolean {
    return this.#judge.moving;
  }

  async *read(): AsyncGenerator<Stitched<Row>> {
    const progress = this.#progress;
    // Once one seam is not as expected, a shift and a shift back may hide behind those that are.
    for (let disturbed = false; ; ) {
      const seam = await this.#finder.find(this.#frontier, progress.setbacks === 0);
      disturbed ||= this.moving || this.#judge.blind || !seam?.exact;
      if (this.#startsOver()) continue;
      if (seam) {
        const checkpoint = this.#accept(seam) ? undefined : this.#checkpoint();
        const { fresh, page } = seam;
        const inPlace = fresh[0] ? page.rows.slice(page.rows.indexOf(fresh[0])) : [];
        yield stitched(fresh, disturbed, checkpoint, inPlace);
        if (!checkpoint) return;
        const circling = progress.step(seam, { steppedBack: this.#finder.steppedBack, moving: this.moving });
        if (progress.setbacks === SETBACKS_BEFORE_SIZE_TEST) await this.#list.testSizes();
        if (!circling) continue;
        if (!this.#judge.stirred) throw progress.circling();
      }
      if (yield* this.#reread()) return;
    }
  }

  /** Reads an unstable stretch until it is done with, and tells whether the list ended in it. */
  async *#reread(): AsyncGenerator<Stitched<Row>, boolean> {
    const list = this.#list;
    const { sizes } = list;
    // A stretch has no safe place inside it, so a resumed read meets it anew.
    const checkpoint = this.#checkpoint();
    const stretch = new UnstableStretch<Row>(this.#frontier, sizes.size, this.#progress.furthest);
    list.dropReadAhead();
    this.#judge.giveUpOn(this.#frontier);
    for (;;) {
      if (stretch.pages === 0) this.#frontier = stretch.start;
      const seam = await this.#finder.findLoosely(this.#frontier, stretch.pages === 0);
      if (this.#startsOver()) return false;
      const ended = this.#accept(seam);
      yield stitched(stretch.add(seam), true, checkpoint);
      stretch.leaveBehind(seam, this.#frontier);
      if (!ended && !stretch.isPast(seam)) continue;

      const done = stretch.endPass(list.settings.id, this.moving);
      // Other page sizes give other boundaries, in case the order follows from them.
      const less = done ? 0 : stretch.passes % Math.ceil(sizes.size / 4);
      if (!list.sizes.fixed) list.sizes = { ...sizes, size: sizes.size - less };
      if (!done) continue;
      if (ended) yield stitched([], true, undefined);
      this.#progress.reach(this.end);
      return ended;
    }
  }

  /** Ties that no field shows may have hidden rows at any earlier seam. So once they are met, the list is read again. */
  #startsOver(): boolean {
    if (this.#startedOver || !this.#judge.blind || this.#list.sizes.fixed) return false;
    this.#startedOver = true;
    this.#frontier = START;
    this.#progress.startOver();
    this.#list.dropReadAhead();
    return true;
  }

  /** Moves the frontier to the end of the seam's page, and tells whether the list ends there. */
  #accept(seam: Seam<Row>): boolean {
    const { page, fresh } = seam;
    const room = page.size - page.rows.length;
    const { short = false, end } = this.#frontier;
    this.#frontier = advance(this.#frontier, seam);
    this.#progress.checkLength(seam);
    // A short page may only be capped. If the list says nothing, it takes a second that finds little more.
    const gain = seam.joined ? fresh.length : Math.min(fresh.length, Math.abs(page.end - end));
    if (page.more === undefined) return page.rows.length === 0 || (short && gain < room);
    // A full page of old rows may be a repeat, whatever its number.
    return !page.more && (room > 0 || seam.exact || !seam.joined || page.offset === 0 || gainsGround(seam));
  }

  #checkpoint(): ListCheckpoint {
    return {
      at: bookmarkOf(this.#frontier, this.#judge.overlap),
      sizes: this.#list.sizes,
      moving: this.moving,
      blind: this.#judge.blind,
    };
  }
}

const stitched = <Row>(
  rows: ListedRow<Row>[],
  moved: boolean,
  checkpoint?: ListCheckpoint,
  inPlace = rows,
): Stitched<Row> => ({
  rows: rows.map(({ row }) => row),
  inPlace: inPlace.map(({ row }) => row),
  moved,
  checkpoint,
});
