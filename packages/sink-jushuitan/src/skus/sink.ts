import { type ChangeSink, defineSink, fingerprint, parseOptions } from '@sync/core';
import { z } from 'zod';
import type { Gateway } from '../gateway/gateway.ts';
import { planUpload } from './plan.ts';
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
  return defineSink<JushuitanSku>({
    id: `jushuitan/skus/${fingerprint(gateway.scope)}`,
    batchSize: BATCH_SIZE,
    async write(changes, call) {
      const { planned, rejected } = await planUpload(gateway, changes, call);
      const skus = planned.map(({ sku }) => sku);
      const outcomes = await upload(gateway, uploadApis[settings.api], skus, call);

      const sent = skus.flatMap((sku, at): Sent[] => {
        const confirmed = outcomes[at] === 'saved';
        return outcomes[at] === 'unconfirmed' || (confirmed && settings.readBack) ? [{ sku, confirmed }] : [];
      });
      const mismatches = await readBack(gateway, sent, call);

      for (const [at, { sku, keys }] of planned.entries()) {
        const outcome = outcomes[at];
        const reason = typeof outcome === 'object' ? outcome.reason : mismatches.get(sku.sku_id);
        if (reason) rejected.push(...keys.map((key) => ({ key, reason: gateway.redact(reason) })));
      }
      return { rejected };
    },
  });
}
