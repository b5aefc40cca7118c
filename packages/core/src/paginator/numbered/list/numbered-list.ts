import { SyncError } from '../../../base/errors.ts';
import { isRefusal, type PageReply, totalOf } from '../../page-reply.ts';
import { BLIND_PAGES, FAR_PAGES, READINGS, TRIES } from '../constants.ts';
import type { ListSettings } from '../options.ts';
import { type ListPage, placed, sameIds } from './list-page.ts';
import { type PageSizes, type Span, spanAfter, spanFrom, spanHolding } from './span.ts';

/** Fetches the pages of one numbered list, reading ahead, and copes with servers that cap or ignore the page size. */
export class NumberedList<Row> {
  readonly settings: ListSettings<Row>;
  sizes: PageSizes;
  /** The latest page's end and total. */
  end = 0;
  total: number | undefined;
  /** The first total, and whether all since have been the same. */
  firstTotal: number | undefined;
  steady = true;
  /** The total on its first page, if that was fetched while an earlier list was still being read. */
  earlyTotal: number | undefined;
  #pagesRead = 0;
  /** Whether the server really counts rows. Some give the page's length as the total. */
  #counts = false;
  /** A short first page that is not said to be the last: the whole list, or as much as the server gives. */
  #shortStart: ListPage<Row> | undefined;
  /** Pages read ahead, each with the offset that it continues from. One that failed matters only if it is used. */
  #ahead: { after: number; span: Span; reply: Promise<PageReply<Row>> }[] = [];

  constructor(settings: ListSettings<Row>) {
    this.settings = settings;
    this.sizes = { size: settings.pageSize, fixed: settings.fixedPageSize };
  }

  /** The page that goes on from `end`. If `eager`, the pages after it are asked for too. */
  after(end: number, overlap: number, eager: boolean, sizes?: PageSizes): Promise<ListPage<Row>> {
    return this.#whole((tries) => {
      if (this.#ahead[0]?.after !== end) this.dropReadAhead();
      const early = this.#ahead.shift();
      const span = early?.span ?? spanAfter(Math.min(end, this.total ?? end), overlap, this.#served(sizes));
      const page = this.#receive(span, early?.reply);
      const width = this.settings.width();
      // Queue twice as many as can run at once, so that one slow page does not stall the rest.
      const depth = this.total === undefined ? Math.min(width, BLIND_PAGES, this.#pagesRead - 1) : 2 * width;
      // A retry means that the page came short, so it is most likely the last.
      if (eager && end > 0 && tries === 1) this.readAhead(span.end, depth, overlap, sizes);
      return page;
    });
  }

  /** A new reading of the page that holds `row` and reaches furthest. */
  at(row: number, sizes?: PageSizes): Promise<ListPage<Row>> {
    const within = () => Math.min(row, (this.total ?? Infinity) - 1);
    return this.#whole(() => this.#receive(spanFrom(within(), this.#served(sizes))));
  }

  /** Reads ahead from `end` until `depth` pages wait. Pages that cannot overlap are never read ahead. */
  readAhead(end: number, depth: number, overlap = 0, sizes?: PageSizes, total = this.total): void {
    for (const queue = this.#ahead; queue.length < depth; ) {
      const after = queue.at(-1)?.span.end ?? end;
      const span = spanAfter(after, overlap, this.#served(sizes));
      if (after > 0 && (span.offset >= after || after >= (total ?? Infinity))) return;
      const reply = this.#fetch(span, () => queue === this.#ahead);
      reply.catch(() => {});
      queue.push({ after, span, reply });
    }
  }

  /**
   * Reads ahead while an earlier list is being read: the first page and, if more surely follow, up to `depth` pages.
   */
  async readEarly(depth: number, overlap: number): Promise<void> {
    this.readAhead(0, 1);
    const first = await this.#ahead[0]?.reply.catch(() => undefined);
    this.earlyTotal = first && totalOf(first);
    const total = first?.records.length === this.sizes.size ? this.earlyTotal : undefined;
    if (this.#pagesRead === 0 && this.#ahead.length && total)
      this.readAhead(0, depth, overlap, undefined, total);
  }

  dropReadAhead(): void {
    this.#ahead = [];
  }

  /** Whether the server turns out to ignore the page size, when it is asked for a first page one row short. */
  async provesFixed(): Promise<boolean> {
    if (this.sizes.fixed || this.sizes.size === 1) return false;
    await this.#receive(spanHolding(0, this.sizes.size - 1));
    return this.sizes.fixed;
  }

  /** Whether a page of known rows lies past the end, as from a server that answers there with its last page. */
  async isPastEnd({ rows, offset, more, stated }: ListPage<Row>): Promise<boolean> {
    if (more !== undefined || rows.length === 0) return false;
    // A shorter page shows whether a total that equals the page's length is real.
    if (!this.#counts) await this.provesFixed();
    return offset >= (stated ?? this.total ?? Infinity);
  }

  /** Fails if the server keeps giving this page for the number before it too. */
  async refuseRepeats(page: ListPage<Row>): Promise<void> {
    if (page.page === 1 || page.rows.length < page.size) return;
    for (let reading = 1; reading <= READINGS; reading++)
      if (!sameIds(page, await this.#receive(spanHolding(page.offset - (reading % 2), page.size)))) return;
    const cure = 'Check that fetchPage sends the page and pageSize that it is given';
    throw this.error('PAGING_STUCK', `gives the same rows for pages ${page.page - 1} and ${page.page}`, cure);
  }

  error(code: 'PAGING_STUCK' | 'INCOMPLETE_READ', what: string, cure: string): SyncError {
    return new SyncError(code, `"${this.settings.id}" ${what}. ${cure}.`);
  }

  /** Retries a page that is short but not the last: it may lack a row in its middle, which no overlap would show. */
  async #whole(read: (tries: number) => Promise<ListPage<Row>>): Promise<ListPage<Row>> {
    for (let tries = 1; tries <= TRIES; tries++) {
      const page = await read(tries);
      const { rows, size, offset, end, more } = page;
      const repeatsStart =
        more === undefined && offset > 0 && this.#shortStart && sameIds(page, this.#shortStart);
      // The first page is read again, since new rows may have pushed its rows here.
      if (repeatsStart && sameIds(page, await this.#receive(spanHolding(0, size))))
        return { ...page, rows: [], ids: [], end: offset, more: false };
      if (rows.length > size ? offset === 0 : rows.length === size || more === false) return page;
      if (rows.length < size && more === undefined) {
        if (page === this.#shortStart) return page;
        if (tries > 1 || rows.length === 0 || end <= this.sizes.size) return { ...page, more: false };
      }
      if (tries === 2) await this.provesFixed();
    }
    throw this.error(
      'INCOMPLETE_READ',
      `gives a short page that ends at row ${this.end}, yet says that it has ${this.total ?? 'more'}`,
      'Check that fetchPage counts pages from 1, and returns every row of the reply and the total for the same filter',
    );
  }

  #served(wanted = this.sizes): PageSizes {
    return this.sizes.fixed || wanted.size > this.sizes.size ? this.sizes : wanted;
  }

  #fetch({ page, size }: Span, wanted?: () => boolean): Promise<PageReply<Row>> {
    return this.settings.fetch(page, this.sizes.fixed ? this.settings.pageSize : size, wanted);
  }

  async #receive(span: Span, pending = this.#fetch(span)): Promise<ListPage<Row>> {
    const reply = await pending.catch((error) => this.#emptyIfPastEnd(span, error));
    const page = placed(reply, span, this.settings.idOf, this.#counts);
    const { rows, size, offset, end, stated, total, more } = page;
    this.#pagesRead++;
    this.#counts ||= (total ?? 0) > rows.length;
    this.end = end;
    this.total = total;
    this.firstTotal ??= total;
    this.steady &&= total === undefined || total === this.firstTotal;
    if (end > (this.firstTotal ?? 0) + this.settings.maxRowsWithoutTotal)
      throw this.error(
        'PAGING_STUCK',
        `is over ${end} rows long`,
        'Return its total, or raise "maxRowsWithoutTotal"',
      );
    if (stated && rows.length === size && end > stated + FAR_PAGES * size)
      throw this.error(
        'PAGING_STUCK',
        `goes far past its total of ${stated}`,
        'Return no total if it is wrong',
      );

    // A long page shows that the size is ignored, and a short first page that it may be capped.
    const capped = offset === 0 && rows.length > 0 && rows.length < size && more !== false;
    if (rows.length > size) this.sizes = { size: Math.max(rows.length, this.sizes.size), fixed: true };
    if (capped) [this.sizes, this.#shortStart] = [{ ...this.sizes, size: rows.length }, page];
    if (capped || rows.length > size) this.dropReadAhead();
    return page;
  }

  /** Some servers answer a page past the end with an error, and a list can shrink under a read. */
  async #emptyIfPastEnd(span: Span, error: unknown, tries = 1): Promise<PageReply<Row>> {
    if (span.page === 1 || !isRefusal(error) || (this.total === undefined && this.end > this.sizes.size))
      throw error;
    const total = await this.#fetch(spanFrom(0, this.sizes)).then(totalOf, () => undefined);
    if (total !== undefined && total <= span.offset) return { records: [], total };
    if (total === undefined || tries === READINGS || (this.steady && total === this.total && tries > 1))
      throw error;
    // The list may have grown again since.
    return this.#fetch(span).catch((again) => this.#emptyIfPastEnd(span, again, tries + 1));
  }
}
