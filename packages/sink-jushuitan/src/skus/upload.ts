import { type Call, chunks, type SyncError } from '@sync/core';
import { LosslessNumber } from 'lossless-json';
import { z } from 'zod';
import { dataOf } from '../gateway/envelope.ts';
import type { Gateway } from '../gateway/gateway.ts';
import { isolate } from '../gateway/isolate.ts';
import { flag, keyText, listOf, text } from '../gateway/values.ts';
import type { CheckedSku } from './sku.ts';

/** What an upload said of one item. */
export type Outcome = 'saved' | 'unconfirmed' | { reason: string };

/** One of the two APIs that create or update items. */
export interface UploadApi {
  path: string;
  batchSize: number;
  toItem(sku: CheckedSku): object;
  /** The outcome for each of `skus`, from the reply's `data`. */
  outcomes(data: unknown, skus: readonly CheckedSku[]): Outcome[];
}

const refused = (message: string | null | undefined) => ({
  reason: `Jushuitan refused the item: ${message || 'it gave no reason'}`,
});
const bare = (decimal: string | undefined) => decimal && new LosslessNumber(decimal);

const verdicts = z.object({ datas: listOf(z.object({ sku_id: keyText, is_success: flag, msg: text })) });
const failures = z.array(z.object({ sku_id: keyText, message: text }));
const blames = z.array(z.object({ sku_id: keyText, is_success: flag, msg: text, message: text }));

export const uploadApis = {
  upload: {
    path: '/open/jushuitan/itemsku/upload',
    batchSize: 200,
    toItem: ({ category, sale_price, cost_price, weight, ...rest }) => ({
      c_name: category?.split(' - ').at(-1),
      s_price: bare(sale_price),
      c_price: bare(cost_price),
      weight: bare(weight),
      ...rest,
    }),
    outcomes(data, skus) {
      const said = new Map(verdicts.safeParse(data).data?.datas.map((verdict) => [verdict.sku_id, verdict]));
      return skus.map(({ sku_id }) => {
        const verdict = said.get(sku_id);
        if (verdict?.is_success === undefined) return 'unconfirmed';
        return verdict.is_success ? 'saved' : refused(verdict.msg);
      });
    },
  },
  batchUpload: {
    path: '/open/webapi/itemapi/itemsku/itemskubatchupload',
    batchSize: 500,
    toItem: (sku) => sku,
    outcomes(data, skus) {
      const listed = failures.safeParse(data).data;
      const failed = new Map(listed?.map(({ sku_id, message }) => [sku_id, message]));
      // Only failures are listed, so silence means "saved" only if every failure is one that we can place.
      const clear = listed && skus.filter(({ sku_id }) => failed.has(sku_id)).length === failed.size;
      return skus.map(({ sku_id }) => {
        if (failed.has(sku_id)) return refused(failed.get(sku_id));
        return clear ? 'saved' : 'unconfirmed';
      });
    },
  },
} satisfies Record<string, UploadApi>;

/** The items that a refusal names. Code 160 lists them as a successful call would. */
function blamed({ reply }: SyncError, skus: readonly CheckedSku[]): Map<CheckedSku, string> {
  const data = dataOf(reply);
  const listed = blames.safeParse(Object(data).datas ?? data).data ?? [];
  const failed = new Map(
    listed.filter(({ is_success }) => !is_success).map((entry) => [entry.sku_id, entry]),
  );
  return new Map(
    skus.flatMap((sku) => {
      const entry = failed.get(sku.sku_id);
      return entry ? [[sku, refused(entry.msg ?? entry.message).reason]] : [];
    }),
  );
}

/** Uploads items, and gives an outcome for each. */
export async function upload(
  gateway: Gateway,
  api: UploadApi,
  skus: readonly CheckedSku[],
  call: Call,
): Promise<Map<CheckedSku, Outcome | undefined>> {
  const outcomes = new Map<CheckedSku, Outcome | undefined>();
  async function send(some: readonly CheckedSku[]): Promise<void> {
    const biz = { items: some.map(api.toItem) };
    const said = api.outcomes(await gateway.request({ path: api.path, biz, idempotent: true }, call), some);
    for (const [at, sku] of some.entries()) outcomes.set(sku, said[at]);
  }
  for (const batch of chunks(skus, api.batchSize)) {
    const reasons = await isolate(batch, send, blamed);
    for (const [sku, reason] of reasons) outcomes.set(sku, { reason });
  }
  return outcomes;
}
