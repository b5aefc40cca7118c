import {
  type Call,
  formatWallTime,
  keysetSource,
  pagedSource,
  type ReadContext,
  type Source,
  watermark,
} from '@sync/core';
import { z } from 'zod';
import type { Gateway } from '../gateway/gateway.ts';
import { keyText, listOf, pageOf, text } from '../gateway/values.ts';
import { type SourceSettings, weeklyWindows } from './windows.ts';

const line = z.looseObject({
  ioi_id: keyText,
  sku_id: keyText,
  i_id: text,
  name: text,
  unit: text,
  qty: text,
  cost_price: text,
  cost_amount: text,
  batch_no: text,
});

const receipt = z.looseObject({
  io_id: keyText,
  po_id: text,
  /** The `external_id` of whoever uploaded it. */
  so_id: text,
  out_io_id: text,
  status: text,
  io_date: text,
  modified: text,
  supplier_id: text,
  supplier_name: text,
  warehouse: text,
  wms_co_id: text,
  /** A row version, which rises on any change. */
  ts: keyText.pipe(z.string().regex(/^\d+$/)),
  items: listOf(line),
});

/** A purchase receipt with its lines. */
export type JushuitanReceipt = z.output<typeof receipt>;

const PATH = '/open/webapi/wmsapi/purchasein/purchaseinquery';
const PAGE_SIZE = 50;
const FIRST_TS = '1';
// Unless they are all named, only confirmed receipts come, and a cancelled one would seem unchanged.
const STATUSES = ['WaitConfirm', 'Confirmed', 'Cancelled', 'Delete', 'Archive', 'OuterConfirming'];
const receiptPage = pageOf(receipt);

export function purchaseReceiptsSource(gateway: Gateway, settings: SourceSettings): Source<JushuitanReceipt> {
  const query = (filter: object, call: Call) =>
    gateway.request({ path: PATH, biz: { ...filter, statuss: STATUSES }, schema: receiptPage }, call);
  const described = {
    id: 'jushuitan/purchase-receipts',
    scope: gateway.scope,
    timeZone: gateway.timeZone,
    indexes: ['po_id', 'so_id'],
    key: ({ io_id }: JushuitanReceipt) => io_id,
    uniqueIds: true,
    pageSize: PAGE_SIZE,
  };

  const byVersion = keysetSource({
    ...described,
    position: ({ ts }: JushuitanReceipt) => ts,
    cursor: watermark<string>('ts'),
    async fetchPage({ after, pageSize, window, ...call }) {
      const start_ts = BigInt(after ?? window?.since ?? FIRST_TS);
      const { datas } = await query(
        { page_index: 1, page_size: pageSize, is_get_total: false, start_ts },
        call,
      );
      return { records: datas.sort((a, b) => Number(BigInt(a.ts) - BigInt(b.ts))) };
    },
  });

  // `start_ts` does not combine with a window, so a range of time is read by page number.
  const byTime = pagedSource({
    ...described,
    concurrency: gateway.width,
    cursor: weeklyWindows(settings),
    async fetchPage({ page, pageSize, window, ...call }) {
      const filter = { page_index: page, page_size: pageSize, ...(window && gateway.modifiedIn(window)) };
      const { datas, data_count, has_next } = await query(filter, call);
      return { records: datas, total: data_count, last: has_next === false };
    },
  });

  /** The cursor stops short of the look-back, where a row with a lower `ts` may not have been committed yet. */
  async function* readByVersion(context: ReadContext) {
    const settledBy = formatWallTime(context.startedAt - settings.lookbackMs, gateway.timeZone);
    let cursor = context.checkpoint === undefined ? (context.cursor ?? FIRST_TS) : undefined;
    for await (const page of byVersion.read(context)) {
      cursor = page.records.findLast(({ modified }) => (modified ?? '') <= settledBy)?.ts ?? cursor;
      yield { ...page, cursor };
    }
  }

  return { ...byVersion, read: (context) => (context.range ? byTime.read(context) : readByVersion(context)) };
}
