import { hash, randomUUID } from 'node:crypto';
import { type ChangeSink, defineSink, fingerprint, parseOptions } from '@sync/core';
import { z } from 'zod';
import { folded } from '../gateway/codes.ts';
import type { Gateway } from '../gateway/gateway.ts';
import { siteOption } from '../options.ts';
import { type JushuitanStockLevel, type Level, planLevels } from './level.ts';
import { setLevels } from './set-levels.ts';
import { COLUMNS, warehouseAt } from './warehouse.ts';

/** Options of `stock()`. */
export interface JushuitanStockOptions {
  /** 1 main, 2 returns, 3 receiving, 4 defective, 6 to 8 custom. */
  warehouse: number | string;
  /** A site of `warehouses()`. Default: the main one. */
  wms_co_id?: number | string;
}

const schema = z.strictObject({
  warehouse: z
    .custom(
      (warehouse) => Object.hasOwn(COLUMNS, String(warehouse)),
      'expected 1 (main), 2 (returns), 3 (receiving), 4 (defective), or 6 to 8 (custom)',
    )
    .transform(Number),
  wms_co_id: siteOption,
});

const LINES_PER_COUNT = 500;

export function stockSink(gateway: Gateway, options: JushuitanStockOptions): ChangeSink<JushuitanStockLevel> {
  const settings = parseOptions('stock', schema, options);
  const id = `jushuitan/stock/${fingerprint([gateway.scope, settings.wms_co_id ?? null, settings.warehouse])}`;
  const warehouse = warehouseAt(gateway, settings.warehouse, settings.wms_co_id);

  /** The same on a retry. It is new for a resend, and for a level that returns to an earlier value. */
  function numberOf(levels: readonly Level[], resend = false): string {
    const lines = levels.map(({ change, sku_id, qty }) => [change.idempotencyKey, sku_id, qty]);
    return `SYNC-${hash('sha256', JSON.stringify([id, lines, resend && randomUUID()])).slice(0, 24)}`;
  }

  return defineSink<JushuitanStockLevel>({
    id,
    batchSize: LINES_PER_COUNT,
    knownBy: 'sku_id',
    holdsFirstDelivery: true,
    needsCurrentData: true,
    async write(changes, call) {
      const { zeros, levels, rejected } = planLevels(changes);
      // If Jushuitan ignores case, `abc` and `ABC` are one item, and its zero must come first.
      const renamed = new Set(levels.map(({ sku_id }) => folded(sku_id)));
      const counts = zeros.some(({ sku_id }) => renamed.has(folded(sku_id)))
        ? [zeros, levels]
        : [[...zeros, ...levels]];
      for (const some of counts.filter(({ length }) => length > 0)) {
        const reasons = await setLevels(
          gateway,
          warehouse,
          { number: numberOf(some, call.resend), levels: some },
          call,
        );
        for (const [{ change }, reason] of reasons) rejected.push({ key: change.key, reason });
      }
      return { rejected };
    },
  });
}
