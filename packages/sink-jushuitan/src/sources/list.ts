import {
  type Call,
  formatWallTime,
  keysetSource,
  pagedSource,
  type ReadContext,
  type Source,
  watermark,
} from '@sync/core';
import type { z } from 'zod';
import type { Gateway } from '../gateway/gateway.ts';
import { pageOf } from '../gateway/values.ts';
import { type SourceSettings, weeklyWindows } from './windows.ts';

/** A row with a version, `ts`, which is unique in its table and rises on any change. */
export interface Versioned {
  ts: string;
  modified?: string | null;
}

/** A query that can be paged by row version, or by page number within a window of time. */
export interface List<Row> {
  described: Pick<Source<Row>, 'id' | 'scope' | 'indexes' | 'fields' | 'key'>;
  path: string;
  row: z.ZodType<Row>;
  pageSize: number;
  /** Sent with every request. */
  filter?: object;
  /** The arguments that ask for the rows from a version on. Default: `start_ts`. */
  fromVersion?(ts: bigint): object;
}

export const FIRST_VERSION = '1';

export const inVersionOrder = (a: Versioned, b: Versioned) => Number(BigInt(a.ts) - BigInt(b.ts));

/**
 * The highest version among these rows that is safe as a cursor: one modified before the look-back began. Above it, a
 * transaction that is still open may yet commit a row with a lower version than those seen.
 */
export function settledVersion(rows: readonly Versioned[], settledBy: string): string | undefined {
  return rows.toSorted(inVersionOrder).findLast(({ modified }) => (modified ?? '') <= settledBy)?.ts;
}

/** The wall time by which every transaction is taken to have committed. */
export const settledBy = (gateway: Gateway, { lookbackMs }: SourceSettings, { startedAt }: ReadContext) =>
  formatWallTime(startedAt - lookbackMs, gateway.timeZone);

/** Reads a list by version, which no edit can disturb. A range of time is read by page number. */
export function listSource<Row extends Versioned>(
  gateway: Gateway,
  list: List<Row>,
  settings: SourceSettings,
): Source<Row> {
  const { path, pageSize, fromVersion = (start_ts) => ({ is_get_total: false, start_ts }) } = list;
  const schema = pageOf(list.row);
  const query = (paging: object, call: Call) =>
    gateway.request({ path, biz: { ...paging, ...list.filter }, schema }, call);
  const described = { ...list.described, timeZone: gateway.timeZone, uniqueIds: true, pageSize };

  const byVersion = keysetSource({
    ...described,
    position: ({ ts }: Row) => ts,
    cursor: watermark<string>('ts'),
    async fetchPage({ after, pageSize, window, ...call }) {
      const from = BigInt(after ?? window?.since ?? FIRST_VERSION);
      const { datas } = await query({ page_index: 1, page_size: pageSize, ...fromVersion(from) }, call);
      // A short page and `has_next` prove nothing. The list ends when no row is past the bound.
      return { records: datas.sort(inVersionOrder), last: datas.every(({ ts }) => BigInt(ts) === from) };
    },
  });

  const byTime = pagedSource({
    ...described,
    concurrency: gateway.width,
    cursor: weeklyWindows(settings),
    async fetchPage({ page, pageSize, window, ...call }) {
      const paging = { page_index: page, page_size: pageSize, ...(window && gateway.modifiedIn(window)) };
      const { datas, data_count, has_next } = await query(paging, call);
      return { records: datas, total: data_count, last: has_next === false };
    },
  });

  async function* readByVersion(context: ReadContext) {
    const time = settledBy(gateway, settings, context);
    let cursor = context.checkpoint === undefined ? (context.cursor ?? FIRST_VERSION) : undefined;
    for await (const page of byVersion.read(context)) {
      cursor = settledVersion(page.records, time) ?? cursor;
      yield { ...page, cursor };
    }
  }

  return { ...byVersion, read: (context) => (context.range ? byTime.read(context) : readByVersion(context)) };
}
