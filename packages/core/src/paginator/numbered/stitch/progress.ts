import { SyncError } from '../../../base/errors.ts';
import type { NumberedList } from '../list/numbered-list.ts';
import type { Seam } from './seam.ts';

const MAX_SETBACKS = { still: 4, moving: 40 };
const MAX_RESTARTS = 5;
const PAGES_BEFORE_RESTART = 4;
const PAGES_PAST_TOTAL = 10;
// Whatever else goes wrong, a read ends. The worst list that can be read whole takes about half of this.
const MAX_REQUESTS = { perPage: 200, spare: 300 };

/** Whether the page ends on a row that is new. */
export const gainsGround = <Row>({ page, fresh }: Seam<Row>): boolean =>
  fresh.length > 0 && fresh.at(-1) === page.rows.at(-1);

/** Watches one list's read, and fails it if it goes round in circles or never ends. */
export class Progress<Row> {
  /** Steps that gained nothing since the read last got further than ever. */
  setbacks = 0;
  readonly #list: NumberedList<Row>;
  /** Where the furthest row that was read now lies. */
  #furthest: number;
  #longest = 0;
  #restarts = 0;
  #firstTotal: number | undefined;

  constructor(list: NumberedList<Row>, start: number) {
    this.#list = list;
    this.#furthest = start;
  }

  get furthest(): number {
    return this.#furthest;
  }

  /** Notes a joined page, and tells whether the read is going round in circles. */
  step(seam: Seam<Row>, { steppedBack, moving }: { steppedBack: boolean; moving: boolean }): boolean {
    const { page } = seam;
    this.#furthest += seam.shift;
    // Back at the start after a long way, the list is read afresh.
    const restarted = page.offset === 0 && steppedBack && this.#furthest > PAGES_BEFORE_RESTART * page.size;
    if (restarted && ++this.#restarts <= MAX_RESTARTS) this.startOver();
    if (gainsGround(seam) && this.reach(page.end)) return false;
    if (steppedBack || !gainsGround(seam)) this.setbacks++;
    return this.setbacks >= MAX_SETBACKS[moving ? 'moving' : 'still'];
  }

  startOver(): void {
    this.#furthest = 0;
  }

  /** Notes that the read has got to `end`, and tells whether that is new ground. */
  reach(end: number): boolean {
    if (end <= this.#furthest) return false;
    this.#furthest = end;
    this.setbacks = 0;
    return true;
  }

  /** Fails a read that goes on far past where it should have ended, or whose list vanishes. */
  checkLength({ page: { end, size, total } }: Seam<Row>): void {
    const { settings, sizes, pagesRead } = this.#list;
    if (end === 0 && this.#firstTotal) {
      throw new SyncError(
        'INCOMPLETE_READ',
        `"${settings.id}" had ${this.#firstTotal} rows, then none, within one read. Check its permissions, and run again.`,
      );
    }
    this.#firstTotal ??= total ?? 0;
    this.#longest = Math.max(this.#longest, end);
    if (total && end > total + PAGES_PAST_TOTAL * size) {
      throw this.#stuck(`goes on far past its total of ${total}`, 'If that total is wrong, do not return it');
    }
    if (end > this.#firstTotal + settings.maxRowsWithoutTotal) {
      throw this.#stuck(
        `has not ended after ${end} rows`,
        'Return its total, or raise "maxRowsWithoutTotal"',
      );
    }
    if (pagesRead > MAX_REQUESTS.spare + (MAX_REQUESTS.perPage * this.#longest) / sizes.size)
      throw this.circling();
  }

  circling(): SyncError {
    return this.#stuck(
      `gets no further than row ${this.#longest}: its pages repeat, or share no rows where they should overlap`,
      'Check that fetchPage sends the page and pageSize that it is given, that the list has a fixed order, and that ' +
        'no field of a row differs from one request to the next',
    );
  }

  #stuck(what: string, cure: string): SyncError {
    return new SyncError('PAGING_STUCK', `"${this.#list.settings.id}" ${what}. ${cure}.`);
  }
}
