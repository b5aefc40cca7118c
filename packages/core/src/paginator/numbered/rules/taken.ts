import { fingerprint } from '../../../idempotency/fingerprint.ts';
import { SeenSet } from '../../../idempotency/seen.ts';
import type { ListPage } from '../list/list-page.ts';
import type { PageSizes } from '../list/span.ts';

/** A place in a list: an offset, and the fingerprints of the last rows before it. */
export type Bookmark = { end: number; prints: string[]; total?: number };

/** Where to resume a list. `moving`: rows were seen to move. `short`: fewer rows were read than the total. */
export type ListCheckpoint = { at: Bookmark; sizes: PageSizes; moving: boolean; short?: boolean };

/** The `rows` that a page added, among those that it `listed`. Only the last step has no checkpoint. */
export type Step<Row> = {
  rows: readonly Row[];
  listed: readonly Row[];
  moved: boolean;
  checkpoint?: ListCheckpoint;
};

/** A page with its rows' fingerprints, which must be taken before a `transform` can change the rows. */
export type PrintedPage<Row> = ListPage<Row> & { prints: string[] };

export const printed = <Row>(page: ListPage<Row>) => ({ ...page, prints: page.rows.map(fingerprint) });

/** The rows of one list that have been given out, as hashes. */
export class Taken {
  /** How many distinct ids they have, and how many distinct fingerprints, where those were taken. */
  ids = 0;
  prints = 0;
  readonly #places = new SeenSet();
  readonly #prints = new SeenSet();

  /** Notes where an id stands, and gives where it stood last: -1 if it is new. */
  place(id: string, offset: number): number {
    const before = this.#places.mark(id, offset + 1) - 1;
    if (before < 0) this.ids++;
    return before;
  }

  /** Takes the page's rows that are new or changed. With `twins`, a row that it lists twice is two rows. */
  take<Row>({ rows, ids, prints, offset }: PrintedPage<Row>, twins: boolean): Row[] {
    const copies = new Map<string | undefined, number>();
    for (const [at, id] of ids.entries()) this.place(id, offset + at);
    const fresh = rows.filter((_, at) => {
      if (twins) copies.set(prints[at], (copies.get(prints[at]) ?? 0) + 1);
      return this.#prints.mark(`${prints[at]}${copies.get(prints[at])}`, 1) === 0;
    });
    this.prints += fresh.length;
    return fresh;
  }
}
