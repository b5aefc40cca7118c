import { z } from 'zod';
import type { Call } from '../../base/call.ts';
import { functionOption, parseOptions } from '../../base/options.ts';
import { type Cursor, cursorOption } from '../../cursor/cursor.ts';
import type { TimeWindow } from '../../cursor/time-window.ts';
import type { ReadContext, Source } from '../../source/source.ts';
import { type Described, describedShape } from '../described.ts';
import type { PageReply } from '../page-reply.ts';

/** One page to fetch. It is also a {@link Call}, to hand on to the HTTP client. */
export interface PageRequest<Window = TimeWindow, List = undefined> extends Call {
  /** From 1. */
  page: number;
  /** Send it as it is: it varies from request to request, so that pages overlap. */
  pageSize: number;
  /** What the cursor asks for; `undefined` is everything. */
  window: Window | undefined;
  /** Which of `lists` to read. */
  list: List;
  /** Reports something that the read noticed and coped with. */
  warn(message: string): void;
}

/** Options of {@link pagedSource}. */
export interface PagedSourceOptions<Row, Window = TimeWindow, List = undefined, T = Row>
  extends Pick<Source<T>, Described> {
  fetchPage(request: PageRequest<Window, List>): PageReply<Row> | Promise<PageReply<Row>>;
  /** The most rows to ask for. Default: 100. */
  pageSize?: number;
  /** The API serves pages of `pageSize` and no other size. They cannot overlap, so each is read twice. */
  fixedPageSize?: boolean;
  /** `timeWindow()` or `watermark(field)`. Without one, every run is full. */
  cursor?: Cursor<Window>;
  /** Several lists to read as one source, in this order. `fetchPage` is told which. */
  lists?: readonly List[];
  /** What the server sorts by, so that long ties are read again while the list moves. A wrong guess does no harm. */
  sortKey?(row: Row): unknown;
  /** Called once a read, so it can hold that read's state. Gives the function that turns rows into records. */
  transform?(
    context: ReadContext,
  ): (rows: readonly Row[], list: List) => readonly T[] | Promise<readonly T[]>;
  /**
   * Asks by id whether a record that a full read lacked is still there. Ids come as text. Without it, or where it
   * cannot tell and answers `undefined`, the list is read again.
   */
  exists?(id: string | string[], call: Call): boolean | undefined | Promise<boolean | undefined>;
  /** How many fetches may be in flight, or a function that tells the width of the moment. Default: 8. */
  concurrency?: number | (() => number);
  /** A list that states no total is taken to be endless past this many rows. Default: 2,000,000. */
  maxRowsWithoutTotal?: number;
}

const count = z.int().min(1);

const schema = z.strictObject({
  ...describedShape,
  fetchPage: functionOption(),
  pageSize: count.default(100),
  fixedPageSize: z.boolean().default(false),
  cursor: cursorOption().optional(),
  lists: z.array(z.unknown()).min(1).default([undefined]),
  sortKey: functionOption().optional(),
  transform: functionOption().optional(),
  exists: functionOption().optional(),
  concurrency: z.union([count, functionOption()]).default(8),
  maxRowsWithoutTotal: count.default(2_000_000),
});

type Defaulted = 'pageSize' | 'fixedPageSize' | 'lists' | 'maxRowsWithoutTotal';

/** The options, checked and with their defaults. */
export type PagedSettings<Row, Window, List, T> = PagedSourceOptions<Row, Window, List, T> &
  Required<Pick<PagedSourceOptions<Row, Window, List, T>, Defaulted>> & { width(): number };

/** What the reading of one list needs. `fetch` skips a page that is no longer `wanted` when its turn comes. */
export type ListSettings<Row> = Pick<
  PagedSettings<Row, unknown, unknown, Row>,
  'id' | 'pageSize' | 'fixedPageSize' | 'maxRowsWithoutTotal' | 'uniqueIds' | 'sortKey' | 'width'
> & {
  idOf(row: Row): string;
  fetch(page: number, pageSize: number, wanted?: () => boolean): Promise<PageReply<Row>>;
};

export function pagedSettings<Row, Window, List, T>(
  options: PagedSourceOptions<Row, Window, List, T>,
): PagedSettings<Row, Window, List, T> {
  const checked = parseOptions('pagedSource', schema, options) as Omit<
    PagedSettings<Row, Window, List, T>,
    'width'
  >;
  const { concurrency } = checked;
  const width = () =>
    Math.max(1, Math.floor(Number(typeof concurrency === 'function' ? concurrency() : concurrency)) || 1);
  return { ...checked, width };
}
