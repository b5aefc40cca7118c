import type { Change } from '@sync/core';
import { z } from 'zod';
import { code, notSent, wholeNumber } from '../gateway/values.ts';

/** How much of one SKU there is. */
export interface JushuitanStockLevel {
  sku_id: string;
  /** A whole number, not negative, or its digits as text. Any other is refused. */
  qty: number | string | null;
}

/** A level that is fit to send, and the change that it delivers. */
export interface Level {
  sku_id: string;
  qty: number;
  change: Change<JushuitanStockLevel>;
}

const checkedLevel = z.object({ sku_id: code, qty: wholeNumber.pipe(z.number().min(0, 'is negative')) });

/** Turns changes into levels with one code each, and says why the rest cannot be sent. */
export function planLevels(changes: readonly Change<JushuitanStockLevel>[]) {
  const upserts = changes.filter(({ op }) => op === 'upsert');
  const holders = new Map<string, number>();
  for (const { record } of upserts) holders.set(record.sku_id, (holders.get(record.sku_id) ?? 0) + 1);

  const rejected: { key: string; reason: string }[] = [];
  const levels = upserts.flatMap((change): Level[] => {
    const { data, error } = checkedLevel.safeParse(change.record);
    if (data && holders.get(data.sku_id) === 1) return [{ ...data, change }];
    const shared =
      'Several records have this sku_id, and each would undo the others. Sum them with groupsOf().';
    rejected.push({ key: change.key, reason: error ? notSent(error) : shared });
    return [];
  });

  const zeros = new Map<string, Level>();
  for (const change of changes) {
    const { sku_id } = change.record;
    // A code that another record has just taken over gets that record's level.
    if (change.op === 'delete' && code.safeParse(sku_id).success && !holders.has(sku_id))
      zeros.set(sku_id, { sku_id, qty: 0, change });
  }
  return { zeros: [...zeros.values()], levels, rejected };
}
