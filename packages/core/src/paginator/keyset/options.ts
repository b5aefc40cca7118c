import { z } from 'zod';
import type { Call } from '../../base/call.ts';
import { functionOption, parseOptions } from '../../base/options.ts';
import { type Cursor, cursorOption } from '../../cursor/cursor.ts';
import type { TimeWindow } from '../../cursor/time-window.ts';
import type { Source } from '../../source/source.ts';
import { type Described, describedShape } from '../described.ts';
import type { PageReply } from '../page-reply.ts';
import type { Position } from './position.ts';

/** One page to fetch. It is also a {@link Call}, to hand on to the HTTP client. */
export interface KeysetRequest<After = string | number, Window = TimeWindow, Row = unknown> extends Call {
  /** Ask for the rows whose position is past this one, in order. `undefined` is the start of the list. */
  after: After | undefined;
  /** Only with `group`, inside a long record: ask also for the rest of the record at `after`, past this row. */
  lastRow: Row | undefined;
  pageSize: number;
  /** What the cursor asks for; `undefined` is everything. */
  window: Window | undefined;
  /** Reports something that the fetch noticed and coped with. */
  warn(message: string): void;
}

/** Options of {@link keysetSource}. */
export interface KeysetSourceOptions<
  Row,
  After extends Position = string | number,
  Window = TimeWindow,
  T = Row,
> extends Pick<Source<T>, Described> {
  // Naming Row in the request would fix it as unknown before it is inferred from the reply.
  /** For a typed `lastRow`, annotate the request with its row type. */
  fetchPage(request: KeysetRequest<After, Window>): PageReply<Row> | Promise<PageReply<Row>>;
  /** What the API sorts by, which no two records share. Default: the key. */
  position?(row: Row): After;
  /** Makes a record of each row. It needs `position`. */
  toRecord?(row: Row): T;
  /** Makes one record of all the rows at one position, such as a bill of its lines. It needs `position`. */
  group?(rows: readonly Row[]): T;
  /** The most rows to ask for. Default: 100. */
  pageSize?: number;
  /** `timeWindow()` or `watermark(field)`. Without one, every run is full. */
  cursor?: Cursor<Window>;
  /**
   * How many ranges of a long list to read at once. Default: 1. It applies where positions are rising integers
   * (numbers or bigints), and `after` may then be an integer that no row has.
   */
  concurrency?: number;
}

const schema = z
  .strictObject({
    ...describedShape,
    fetchPage: functionOption(),
    pageSize: z.int().min(1).default(100),
    cursor: cursorOption().optional(),
    position: functionOption().optional(),
    toRecord: functionOption().optional(),
    group: functionOption().optional(),
    concurrency: z.int().min(1).default(1),
  })
  .refine(({ position, toRecord, group }) => position || !(toRecord || group), {
    path: ['position'],
    error: 'required with "toRecord" or "group"',
  })
  .refine(({ toRecord, group }) => !(toRecord && group), {
    path: ['group'],
    error: 'give this or "toRecord", not both',
  });

/** The options, checked and with their defaults. */
export type KeysetSettings<Row, Window, T> = KeysetSourceOptions<Row, Position, Window, T> & {
  pageSize: number;
  concurrency: number;
  positionOf(row: Row): Position;
};

export function keysetSettings<Row, Window, T>(options: unknown): KeysetSettings<Row, Window, T> {
  const checked = parseOptions('keysetSource', schema, options) as KeysetSettings<Row, Window, T>;
  // Without `position`, rows are records.
  return { ...checked, positionOf: checked.position ?? ((row) => checked.key(row as unknown as T)) };
}
