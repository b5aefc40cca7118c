import { type ChangeSink, defineSink, fingerprint, parseOptions } from '@sync/core';
import { z } from 'zod';
import { folded } from '../gateway/codes.ts';
import type { Gateway } from '../gateway/gateway.ts';
import { planDeletes, planUpserts } from './plan.ts';
import { readBack, type Sent } from './read-back.ts';
import type { JushuitanSku } from './sku.ts';
import { upload, uploadApis } from './upload.ts';

/** Options of `skus()`. */
export interface JushuitanSkusOptions {
  /** `upload`, the default, takes 200 items a call. `batchUpload` is its successor, and takes 500. */
  api?: 'upload' | 'batchUpload';
  /** `false` trusts the upload when it says that an item was saved, so a unit that did not take goes unnoticed. */
  readBack?: boolean;
}

const schema = z.strictObject({
  api: z.enum(['upload', 'batchUpload']).default('upload'),
  readBack: z.boolean().default(true),
});

// A whole number of calls to either API, and enough that one read-back by time serves several.
const BATCH_SIZE = 1000;

export function skusSink(gateway: Gateway, options: JushuitanSkusOptions): ChangeSink<JushuitanSku> {
  const settings = parseOptions('skus', schema, options);
  const api = uploadApis[settings.api];
  return defineSink<JushuitanSku>({
    id: `jushuitan/skus/${fingerprint(gateway.scope)}`,
    batchSize: BATCH_SIZE,
    knownBy: 'sku_id',
    async write(changes, call) {
      const { planned: saving, rejected } = planUpserts(changes);
      const deletes = await planDeletes(gateway, changes, saving, call);
      const upserts = [...saving.values()];
      // Deletes go first, in calls of their own: if Jushuitan ignores case, `abc` and `ABC` are one item.
      const outcomes = new Map([
        ...(await upload(
          gateway,
          api,
          deletes.map(({ sku }) => sku),
          call,
        )),
        ...(await upload(
          gateway,
          api,
          upserts.map(({ sku }) => sku),
          call,
        )),
      ]);

      const renamed = new Set(upserts.map(({ sku }) => folded(sku.sku_id)));
      const doubted = deletes.filter(
        ({ sku }) => outcomes.get(sku) !== 'saved' && !renamed.has(folded(sku.sku_id)),
      );
      const sent = [...doubted, ...upserts].flatMap(({ sku }): Sent[] => {
        const confirmed = outcomes.get(sku) === 'saved';
        return outcomes.get(sku) === 'unconfirmed' || (confirmed && settings.readBack)
          ? [{ sku, confirmed }]
          : [];
      });
      const mismatches = await readBack(gateway, sent, call);

      for (const { sku, keys } of [...deletes, ...upserts]) {
        const outcome = outcomes.get(sku);
        const reason = typeof outcome === 'object' ? outcome.reason : mismatches.get(sku.sku_id);
        if (reason) rejected.push(...keys.map((key) => ({ key, reason: gateway.redact(reason) })));
      }
      return { rejected };
    },
  });
}
