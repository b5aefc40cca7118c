import { type Call, type Change, fingerprint } from '@sync/core';
import { hasComma } from '../gateway/codes.ts';
import type { Gateway } from '../gateway/gateway.ts';
import { findItems, LAG_MS } from './find.ts';
import { type CheckedSku, checkSku, type JushuitanSku } from './sku.ts';

/** An item to upload, and the keys of the changes that it delivers. */
export interface Planned {
  sku: CheckedSku;
  keys: string[];
}

type Changes = readonly Change<JushuitanSku>[];

/** Turns upserts into items with one code each, and says why the rest cannot be sent. */
export function planUpserts(changes: Changes) {
  const planned = new Map<string, Planned>();
  const rejected: { key: string; reason: string }[] = [];
  for (const { key, record } of changes.filter(({ op }) => op === 'upsert')) {
    const checked = checkSku(record);
    if ('reason' in checked) {
      rejected.push({ key, reason: checked.reason });
      continue;
    }
    const { sku } = checked;
    const rival = planned.get(sku.sku_id);
    if (!rival) planned.set(sku.sku_id, { sku, keys: [key] });
    else if (fingerprint(rival.sku) === fingerprint(sku)) rival.keys.push(key);
    else
      rejected.push({ key, reason: `"${rival.keys[0]}" has the same sku_id. Key the strategy by "sku_id".` });
  }
  return { planned, rejected };
}

/**
 * Jushuitan cannot delete an item, so a delete disables it. An upload creates what is not there, so only items that
 * are found are sent. Codes in `kept` have been taken over by another record, and stay in use.
 */
export async function planDeletes(
  gateway: Gateway,
  changes: Changes,
  kept: ReadonlyMap<string, unknown>,
  call: Call,
): Promise<Planned[]> {
  const deletes = changes.filter(
    ({ op, record: { sku_id } }) =>
      op === 'delete' && typeof sku_id === 'string' && sku_id.trim() && !kept.has(sku_id),
  );
  const codes = deletes.map(({ record }) => record.sku_id);
  const found = await findItems(gateway, codes, call);
  // An item that was uploaded a moment ago may not show yet.
  const missing = codes.filter((code) => !found(code) && !hasComma(code));
  if (missing.length) await gateway.clock.sleep(LAG_MS, call.signal);
  const foundLate = await findItems(gateway, missing, call);

  const planned = new Map<string, Planned>();
  for (const { key, record } of deletes) {
    const { sku_id } = record;
    // A code that cannot be asked for is taken to be there if its record was fit to send.
    const unseen = hasComma(sku_id) && 'sku' in checkSku(record) ? record : undefined;
    const item = found(sku_id) ?? foundLate(sku_id) ?? unseen;
    if (!item) continue;
    const sku = { sku_id, i_id: item.i_id || sku_id, name: item.name || sku_id, enabled: -1 as const };
    planned.set(sku_id, { sku, keys: [...(planned.get(sku_id)?.keys ?? []), key] });
  }
  return [...planned.values()];
}
