import type { Frontier } from './frontier.ts';
import type { ListPage } from './numbered-list.ts';
import type { ListedRow } from './row.ts';

// A pass over a shuffled tie misses a given row about one time in three, so this many miss it once in 10^9.
const PASSES = 20;
const BARREN_PASSES = 2;

/** Where a pass stopped; `undefined` is the end of the list. */
type Stop = Frontier | undefined;

/** A stretch of a list whose order varies, so that its pages cannot be stitched. It is read again and again. */
export class UnstableStretch<Row> {
  /** Where each pass starts. */
  readonly start: Frontier;
  passes = 0;
  /** Pages read in this pass, and how many of them did not join. */
  pages = 0;
  loose = 0;
  readonly #prints = new Set<string>();
  readonly #ids = new Set<string>();
  #from = Number.POSITIVE_INFINITY;
  #to = 0;
  #lastLoose = 0;
  #barren = 0;
  #shortest: { pages: number; stop: Stop } | undefined;

  constructor(start: Frontier) {
    this.start = start;
  }

  /** Takes a page in, and gives its rows that no pass has met. */
  add(page: ListPage<Row>, joined: boolean): ListedRow<Row>[] {
    this.pages++;
    if (!joined) {
      this.loose++;
      this.#lastLoose = Math.max(this.#lastLoose, page.end);
    }
    this.#from = Math.min(this.#from, page.offset);
    this.#to = Math.max(this.#to, page.end);
    // Numbered, so that duplicates within one page count as two rows.
    const counts = new Map<string, number>();
    const nth = (text: string) => `${counts.set(text, (counts.get(text) ?? 0) + 1).get(text)}:${text}`;
    return page.rows.filter((row) => {
      this.#ids.add(nth(`id ${row.id}`));
      const before = this.#prints.size;
      if (this.#prints.add(nth(row.print)).size === before) return false;
      this.#barren = -1;
      return true;
    });
  }

  /** Whether a pass that has just joined at `end` is past the stretch. Offsets hold only in a still list. */
  isPast(end: number, moving: boolean): boolean {
    return this.pages > 2 && (moving ? this.loose > 0 || this.pages > 4 : end >= this.#lastLoose);
  }

  /** How many of the stretch's places no row was found for. It means something only in a still list. */
  get missing(): number {
    return Math.max(0, this.#to - this.#from - this.#prints.size);
  }

  /** Ends a pass. Gives where to go on from once the stretch is done with. */
  endPass(stop: Stop, moving: boolean): { stop: Stop } | undefined {
    if (!this.#shortest || this.pages < this.#shortest.pages) this.#shortest = { pages: this.pages, stop };
    this.passes++;
    this.#barren++;
    this.pages = 0;
    this.loose = 0;
    const counted = !moving && this.#ids.size === this.#to - this.#from && this.#barren >= BARREN_PASSES;
    if (counted) return { stop };
    // Only the shortest pass's rows were read by every pass.
    return this.passes < PASSES ? undefined : this.#shortest;
  }
}
