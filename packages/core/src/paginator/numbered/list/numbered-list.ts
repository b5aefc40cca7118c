import { SyncError } from '../../../base/errors.ts';
import { type PageReply, totalOf } from '../../page-reply.ts';
import { isBorneOut, type ListPage, placed, shortPageError } from './list-page.ts';
import { type Asked, ReadAhead } from './read-ahead.ts';
import type { RowTraits } from './row.ts';
import { type Sizes, type Slot, slotAfter, slotFrom } from './slot.ts';

/** What a {@link NumberedList} is made from. */
export interface ListSettings<Row> extends RowTraits<Row> {
  id: string;
  pageSize: number;
  fixedPageSize: boolean;
  maxRowsWithoutTotal: number;
  width(): number;
  fetch(page: number, pageSize: number, wanted?: () => boolean): Promise<PageReply<Row>>;
}

// With no total, some pages read ahead will lie past the end.
const BLIND_DEPTH = 8;
const SHORT_PAGE_TRIES = 4;

/** One list behind page numbers: fetches its pages, ahead of need, and learns which sizes it really serves. */
export class NumberedList<Row> {
  readonly settings: ListSettings<Row>;
  sizes: Sizes;
  /** From the latest page that was looked at, if that page bore it out. */
  total: number | undefined;
  pagesRead = 0;
  readonly #ahead = new ReadAhead((slot, wanted) => this.#fetch(slot, wanted));

  constructor(settings: ListSettings<Row>) {
    this.settings = settings;
    this.sizes = { size: settings.pageSize, fixed: settings.fixedPageSize };
  }

  /** Asks for the first page now, for a later {@link after} to find. */
  askForFirstPage(): void {
    this.#ahead.fill(0, 1, () => slotFrom(0, this.sizes));
  }

  /** The page that goes on from `end`. With `readAhead`, the pages after it are asked for too. */
  after(end: number, overlap: number, readAhead: boolean): Promise<ListPage<Row>> {
    return this.#whole(() => {
      this.#ahead.moveTo(end);
      const asked =
        this.#ahead.take(Math.max(0, end - 1)) ??
        this.#ask(slotAfter(this.#within(end), overlap, this.sizes));
      if (readAhead && end > 0 && this.pagesRead > 0) this.#readAhead(asked.slot.end, overlap);
      return asked;
    });
  }

  /** A new reading of the page that holds `row` and reaches furthest. */
  from(row: number): Promise<ListPage<Row>> {
    return this.#whole(() => this.#ask(slotFrom(this.#within(row + 1) - 1, this.sizes)));
  }

  /** Learns whether the server heeds the page size at all, by asking for a first page one row short. */
  async testSizes(): Promise<void> {
    const { size, fixed } = this.sizes;
    if (!fixed && size > 1) await this.#receive(this.#ask(slotFrom(0, { size: size - 1, fixed: true })));
  }

  dropReadAhead(): void {
    this.#ahead.drop();
  }

  /** A page is full, or it is the last. Any other may lack a row in its middle, which no seam would show. */
  async #whole(ask: () => Asked<PageReply<Row>>): Promise<ListPage<Row>> {
    for (let tries = 1; ; tries++) {
      const page = await this.#receive(ask());
      const { rows, size, offset, more } = page;
      if (rows.length > size ? offset === 0 : rows.length === size || !more) return page;
      if (tries === SHORT_PAGE_TRIES) throw shortPageError(this.settings.id, page);
      if (tries === 2) await this.testSizes();
    }
  }

  #within(end: number): number {
    return Math.min(end, this.total ?? end);
  }

  #readAhead(end: number, overlap: number): void {
    const width = this.settings.width();
    // Twice the width, so that one slow page does not leave the other lanes idle.
    const depth = this.total === undefined ? Math.min(width, BLIND_DEPTH, this.pagesRead - 1) : 2 * width;
    this.#ahead.fill(end, depth, (from) => {
      const slot = slotAfter(from, overlap, this.sizes);
      return slot.offset < from && from < (this.total ?? Number.POSITIVE_INFINITY) ? slot : undefined;
    });
  }

  #ask(slot: Slot) {
    return { slot, reply: this.#fetch(slot) };
  }

  #fetch({ page, size }: Slot, wanted?: () => boolean): Promise<PageReply<Row>> {
    return this.settings.fetch(page, this.sizes.fixed ? this.settings.pageSize : size, wanted);
  }

  async #receive({ slot, reply: pending }: Asked<PageReply<Row>>): Promise<ListPage<Row>> {
    const reply = await pending.catch((error) => this.#emptyIfPastEnd(slot, error));
    const page = placed(reply, slot, this.settings);
    this.total = isBorneOut(page) ? page.total : undefined;
    this.pagesRead++;
    this.#learnSizes(page);
    return page;
  }

  /** Some servers answer a page past the end with an error, and a list can shrink under a read. */
  async #emptyIfPastEnd(slot: Slot, error: unknown): Promise<PageReply<Row>> {
    const refusal = !(error instanceof SyncError) || ['REQUEST_REFUSED', 'BAD_RESPONSE'].includes(error.code);
    const nearEnd = this.total === undefined ? this.pagesRead <= 1 : slot.end >= this.total;
    if (slot.page === 1 || !refusal || !nearEnd) throw error;
    const total = await this.#fetch(slotFrom(0, this.sizes)).then(totalOf, () => undefined);
    if (total === undefined || total > slot.offset) throw error;
    return { records: [], total };
  }

  #learnSizes({ rows, size, offset, more }: ListPage<Row>): void {
    if (rows.length > size) {
      this.sizes = { size: Math.max(rows.length, this.sizes.size), fixed: true };
    } else if (offset === 0 && rows.length > 0 && rows.length < size && more !== false) {
      this.sizes = { ...this.sizes, size: rows.length };
    } else return;
    this.#ahead.drop();
  }
}
