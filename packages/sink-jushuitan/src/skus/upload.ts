import type { Call } from '@sync/core';
import { LosslessNumber } from 'lossless-json';
import { z } from 'zod';
import { isDataError } from '../gateway/envelope.ts';
import type { Gateway } from '../gateway/gateway.ts';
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

/**
 * Uploads items, and gives an outcome for each. A call that is refused for its data is halved until the bad items
 * stand alone. Calls go one at a time, so that none is still under way when a failed run is tried again.
 */
export async function upload(
  gateway: Gateway,
  api: UploadApi,
  skus: readonly CheckedSku[],
  call: Call,
): Promise<Outcome[]> {
  const splitAt = async (at: number) => [
    ...(await upload(gateway, api, skus.slice(0, at), call)),
    ...(await upload(gateway, api, skus.slice(at), call)),
  ];
  if (!skus.length) return [];
  if (skus.length > api.batchSize) return splitAt(api.batchSize);
  try {
    const biz = { items: skus.map(api.toItem) };
    return api.outcomes(await gateway.request({ path: api.path, biz, idempotent: true }, call), skus);
  } catch (error) {
    if (!isDataError(error)) throw error;
    return skus.length === 1 ? [{ reason: error.message }] : splitAt(skus.length >> 1);
  }
}
