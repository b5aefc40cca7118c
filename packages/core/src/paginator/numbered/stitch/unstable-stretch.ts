import { SyncError } from '../../../base/errors.ts';
import type { ListedRow } from '../list/row.ts';
import { type Frontier, retreat } from './frontier.ts';
import type { Seam } from './seam.ts';

// A pass over a shuffled tie misses a given row about one time in three, so this many miss it under once in 10^8.
const PASSES = 20;
const BARREN_PASSES = 2;

/** A stretch of a list whose order varies, so that its pages cannot be stitched. It is read again and again. */
export class UnstableStretch<Row> {
  /** Where each pass starts: a page back, since the last page that joined starts before the tie does. */
  start: Frontier;
  /** Pages read in this pass. */
  pages = 0;
  passes = 0;
  readonly #prints = new Set<string>();
  readonly #ids = new Set<string>();
  /** The offsets that the passes have covered. */
  #from = Number.POSITIVE_INFINITY;
  #to = 0;
  /** The end of the furthest page that did not join, and how far the stretch has drifted since it was met. */
  #reach: number;
  #drift = 0;
  /** The drift when `start` was read, and a later start for the next pass. */
  #startDrift = 0;
  #next: { start: Frontier; drift: number } | undefined;
  /** The reach at the end of each pass. */
  readonly #reaches: number[] = [];
  /** Passes since the stretch was last found to be longer, and since one last found a new row. */
  #wholePasses = 0;
  #barrenPasses = 0;

  constructor(frontier: Frontier, pageSize: number, furthest: number) {
    this.start = retreat(frontier, pageSize);
    this.#reach = Math.max(frontier.end, furthest);
  }

  /** Takes a page in, and gives its rows that no pass has met. */
  add({ page, joined, shift }: Seam<Row>): ListedRow<Row>[] {
    if (this.pages++ === 0 && joined) this.#drift = this.#startDrift + shift;
    if (!joined && page.end - this.#drift > this.#reach) {
      if (page.offset - this.#drift > this.#reach - page.size / 2) this.#wholePasses = 0;
      this.#reach = page.end - this.#drift;
    }
    this.#from = Math.min(this.#from, page.offset);
    this.#to = Math.max(this.#to, page.end);
    // Numbered, so that duplicates within one page count as two rows.
    const counts = new Map<string, number>();
    const nth = (text: string) => `${counts.set(text, (counts.get(text) ?? 0) + 1).get(text)}:${text}`;
    const fresh = page.rows.filter((row) => {
      this.#ids.add(nth(`id ${row.id}`));
      return this.#prints.size < this.#prints.add(nth(row.print)).size;
    });
    if (fresh.length > 0) this.#barrenPasses = -1;
    return fresh;
  }

  /** Later passes skip what has had all of its own, or a stretch that keeps growing would cost its length squared. */
  leaveBehind({ page, joined }: Seam<Row>, frontier: Frontier): void {
    const settled = this.#reaches.at(-PASSES) ?? 0;
    if (joined && page.end - this.#drift + page.size <= settled)
      this.#next = { start: frontier, drift: this.#drift };
  }

  /** Whether the page joins, and ends beyond the stretch. */
  isPast({ page, joined }: Seam<Row>): boolean {
    return joined && page.end - this.#drift > this.#reach;
  }

  /** Ends a pass, and tells whether the stretch is done with. */
  endPass(id: string, moving: boolean): boolean {
    this.#reaches.push(this.#reach);
    if (this.#next) ({ start: this.start, drift: this.#startDrift } = this.#next);
    this.pages = 0;
    this.passes++;
    this.#wholePasses++;
    this.#barrenPasses++;
    // In a list that is still, the rows can be counted against their places.
    const places = this.#to - this.#from;
    if (!moving && this.#ids.size === places && this.#barrenPasses >= BARREN_PASSES) return true;
    if (this.#wholePasses < PASSES) return false;
    if (moving || this.#prints.size >= places) return true;
    throw new SyncError(
      'INCOMPLETE_READ',
      `"${id}" lists its rows in an order that varies, and ${places - this.#prints.size} of them never came up. ` +
        'Sort the list by a unique field.',
    );
  }
}
