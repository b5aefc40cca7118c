import { z } from 'zod';
import type { Call } from '../base/call.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../base/clock.ts';
import { SyncError } from '../base/errors.ts';
import { functionOption, parseOptions } from '../base/options.ts';
import type { Cursor } from './cursor.ts';

/** The span of change times to ask for. */
export interface TimeWindow {
  since: Date;
  until: Date;
}

/** Options of {@link timeWindow}. */
export interface TimeWindowOptions {
  /** How far before the cursor to start, for rows that commit after their stamp. Default: ten minutes. */
  lookbackMs?: number;
  /**
   * How far in the future a window ends, so that a row edited during the read stays in it. Default: a day. Only a
   * full read goes further ahead than half of `maxSpanMs`.
   */
  aheadMs?: number;
  /** The longest window that the API takes. A longer one is read as several. */
  maxSpanMs?: number;
  /** Where full reads start, for an API that demands a window. Without it they have no time filter. */
  earliest?: Date;
  /**
   * Reads the server's time, once before a read, to use in place of the host's. Give `undefined` if it cannot be
   * told, and the cursor stays where it is.
   */
  serverTime?(call: Call): Promise<Date | undefined>;
  /** Whether an error may mean that the window was too long. It is then halved, down to an hour. */
  splitOn?(error: unknown): boolean;
}

const schema = z.strictObject({
  lookbackMs: z
    .number()
    .min(0)
    .default(10 * MINUTE_MS),
  aheadMs: z.number().min(0).default(DAY_MS),
  maxSpanMs: z.number().min(MINUTE_MS).default(Number.POSITIVE_INFINITY),
  earliest: z.date().optional(),
  serverTime: functionOption<Required<TimeWindowOptions>['serverTime']>().optional(),
  splitOn: functionOption<(error: unknown) => boolean>().optional(),
});

// A server may compare whole seconds and leave out both bounds.
const OVERLAP_MS = 2000;

const spanOf = ({ since, until }: TimeWindow): number => until.getTime() - since.getTime();

function cover(since: number, until: number, spanMs: number): TimeWindow[] {
  const windows: TimeWindow[] = [];
  for (let from = since; ; from += spanMs - OVERLAP_MS) {
    windows.push({ since: new Date(from), until: new Date(Math.min(from + spanMs, until)) });
    if (from + spanMs >= until) return windows;
  }
}

/** Reads what changed since the last run began, by the time of change. */
export function timeWindow(options: TimeWindowOptions = {}): Cursor<TimeWindow> {
  const { lookbackMs, aheadMs, maxSpanMs, earliest, serverTime, splitOn } = parseOptions(
    'timeWindow',
    schema,
    options,
  );
  return {
    async start(context) {
      if (!serverTime) return context.startedAt;
      const time = (await serverTime(context))?.getTime() ?? context.cursor ?? null;
      if (!Number.isNaN(time)) return time;
      throw new SyncError('BAD_RESPONSE', '"serverTime" gave an invalid date. Check how it parses the time.');
    },
    windows({ cursor, range, startedAt }, position) {
      // A cursor from the future was left by a clock that has since been put right.
      const now = typeof position === 'number' ? position : startedAt;
      const resumeAt = typeof cursor === 'number' ? Math.min(cursor, now) - lookbackMs : undefined;
      const since = (range ? range.since?.getTime() : resumeAt) ?? earliest?.getTime();
      if (since === undefined && !range) return [undefined];
      // In a full read, a row that is edited meanwhile must stay inside the window, or it would be taken for deleted.
      // Other reads can leave that row to the next run, so they look only half a window ahead, which saves requests.
      const ahead = range || resumeAt !== undefined ? Math.min(aheadMs, maxSpanMs / 2) : aheadMs;
      const until = range?.until?.getTime() ?? Math.max(now, startedAt, since ?? 0) + ahead;
      return cover(Math.min(since ?? 0, until), until, maxSpanMs);
    },
    changesSince(position, window) {
      if (typeof position !== 'number') return undefined;
      const since = Math.max(position - lookbackMs, window?.since.getTime() ?? 0);
      const until = window?.until.getTime() ?? Math.min(position + aheadMs, since + maxSpanMs);
      return since < until ? { since: new Date(since), until: new Date(until) } : undefined;
    },
    advance: (position) => position,
    refused: (window, error) => spanOf(window) > HOUR_MS && splitOn?.(error) === true,
    split: (window) =>
      cover(window.since.getTime(), window.until.getTime(), Math.ceil(spanOf(window) / 2) + OVERLAP_MS),
  };
}
