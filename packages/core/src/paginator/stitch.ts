import { SyncError } from '../base/errors.ts';
import { advance, type Bookmark, bookmarkOf, frontierAt, retreat, START } from './frontier.ts';
import type { NumberedList } from './numbered-list.ts';
import { gainsGround, Progress } from './progress.ts';
import type { ListedRow } from './row.ts';
import type { Seam } from './seam.ts';
import { SeamFinder } from './seam-finder.ts';
import type { Sizes } from './slot.ts';
import { UnstableStretch } from './unstable-stretch.ts';

/** What a checkpoint keeps of one list. */
export type ListCheckpoint = { at: Bookmark; sizes: Sizes; moving: boolean };

/** What one more page added. */
export interface Stitched<Row> {
  rows: Row[];
  /** Rows that were given out before may come again from here on. */
  moved: boolean;
  /** Where to resume; `undefined` once the list has ended. */
  checkpoint: ListCheckpoint | undefined;
}

// After this many steps that gain nothing, the server's page size or the list's order is in doubt.
const SETBACKS_BEFORE_DOUBT = 2;

/** Reads one numbered list to its end, taking a page only where it is shown to go on from the last. */
export class Stitcher<Row> {
  readonly #list: NumberedList<Row>;
  readonly #finder: SeamFinder<Row>;
  readonly #progress: Progress<Row>;
  #frontier = START;

  constructor(list: NumberedList<Row>, checkpoint?: ListCheckpoint) {
    this.#list = list;
    this.#finder = new SeamFinder(list);
    if (checkpoint) {
      this.#frontier = frontierAt(checkpoint.at);
      this.#finder.moving = checkpoint.moving;
      list.sizes = checkpoint.sizes;
    }
    this.#progress = new Progress(list.settings, this.#frontier);
  }

  /** How far into the list the read is. */
  get end(): number {
    return this.#frontier.end;
  }

  /** Whether rows were seen to shift. */
  get moving(): boolean {
    return this.#finder.moving;
  }

  async *read(): AsyncGenerator<Stitched<Row>> {
    const finder = this.#finder;
    const progress = this.#progress;
    for (let reread = false; ; ) {
      const seam = await finder.find(this.#frontier, progress.setbacks === 0);
      const ended = this.#accept(seam);
      const checkpoint = ended ? undefined : this.#checkpoint();
      yield stitched(seam.fresh, reread || this.moving || !seam.exact, checkpoint);
      if (!checkpoint) return;

      progress.step(seam, finder);
      if (progress.setbacks === 0) finder.metTie = false;
      reread = finder.metTie && progress.setbacks >= SETBACKS_BEFORE_DOUBT;
      if (reread && (yield* this.#reread(checkpoint))) return;
      if (progress.setbacks === SETBACKS_BEFORE_DOUBT) await this.#list.testSizes();
    }
  }

  /** Reads an unstable stretch until it is done with, and tells whether the list ended in it. */
  async *#reread(checkpoint: ListCheckpoint): AsyncGenerator<Stitched<Row>, boolean> {
    const finder = this.#finder;
    const list = this.#list;
    const { sizes } = list;
    const stretch = new UnstableStretch<Row>(retreat(this.#frontier, sizes.size));
    // A pass steps back only to find its start, which may have drifted.
    const waive = ({ page, fresh }: Seam<Row>) =>
      stretch.pages > 0 || fresh.length < page.rows.length || sizes.fixed || !stretch.start.rows.length;
    finder.unstable = true;
    finder.metTie = false;
    list.dropReadAhead();
    for (this.#frontier = stretch.start; ; ) {
      const seam = await finder.find(this.#frontier, false, waive);
      const rows = stretch.add(seam.page, seam.joined);
      const ended = this.#accept(seam);
      // A stretch has no safe place inside it, so a resumed read meets it anew.
      yield stitched(rows, true, checkpoint);
      if (!ended && !(seam.joined && stretch.isPast(this.end, this.moving))) continue;

      const done = stretch.endPass(ended ? undefined : this.#frontier, this.moving);
      // Other page sizes give other boundaries, in case the order follows from them.
      if (!sizes.fixed)
        list.sizes = done
          ? sizes
          : { ...sizes, size: sizes.size - (stretch.passes % Math.ceil(sizes.size / 3)) };
      if (!done) {
        this.#frontier = stretch.start;
        continue;
      }
      if (!this.moving && stretch.missing > 0) throw shuffledError(list.settings.id, stretch.missing);
      if (!done.stop) yield stitched([], true, undefined);
      else this.#frontier = done.stop;
      this.#progress.reach(this.end);
      return !done.stop;
    }
  }

  /** Moves the frontier to the end of the seam's page, and tells whether the list ends there. */
  #accept(seam: Seam<Row>): boolean {
    const { page, fresh } = seam;
    const room = page.size - page.rows.length;
    const wasShort = this.#frontier.short === true;
    this.#frontier = advance(this.#frontier, page, seam.kept);
    this.#progress.checkLength(seam);
    // A short page may only be capped. If the list says nothing, it takes a second that finds little more.
    if (page.more === undefined) return page.rows.length === 0 || (wasShort && fresh.length < room);
    // A full page of old rows may be a repeat, whatever its number.
    return !page.more && (room > 0 || seam.exact || !seam.joined || page.offset === 0 || gainsGround(seam));
  }

  #checkpoint(): ListCheckpoint {
    return { at: bookmarkOf(this.#frontier), sizes: this.#list.sizes, moving: this.moving };
  }
}

const stitched = <Row>(
  rows: ListedRow<Row>[],
  moved: boolean,
  checkpoint?: ListCheckpoint,
): Stitched<Row> => ({
  rows: rows.map(({ row }) => row),
  moved,
  checkpoint,
});

const shuffledError = (id: string, missing: number) =>
  new SyncError(
    'INCOMPLETE_READ',
    `"${id}" lists its rows in an order that varies, and ${missing} never came up. Sort the list by a unique field.`,
  );
