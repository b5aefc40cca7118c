import { type Call, type Change, fingerprint } from '@sync/core';
import type { Gateway } from '../gateway/gateway.ts';
import { findItems } from './find.ts';
import { type CheckedSku, checkSku, type JushuitanSku } from './sku.ts';

/** An item to upload, and the keys of the changes that it delivers. */
export interface Planned {
  sku: CheckedSku;
  keys: string[];
}

/** Jushuitan cannot delete an item, so a delete disables it and touches little else. */
const disabling = ({ sku_id, i_id, name, unit }: Record<string, unknown>) =>
  checkSku({ sku_id, i_id, name, unit, enabled: false });

/** Turns changes into items with one code each, and says why the rest cannot be sent. */
export async function planUpload(gateway: Gateway, changes: readonly Change<JushuitanSku>[], call: Call) {
  const planned = new Map<string, Planned>();
  const rejected: { key: string; reason: string }[] = [];

  function add(key: string, checked: ReturnType<typeof checkSku>): void {
    if ('reason' in checked) return void rejected.push({ key, reason: checked.reason });
    const { sku } = checked;
    const rival = planned.get(sku.sku_id);
    if (!rival) planned.set(sku.sku_id, { sku, keys: [key] });
    else if (fingerprint(rival.sku) === fingerprint(sku)) rival.keys.push(key);
    else
      rejected.push({ key, reason: `"${rival.keys[0]}" has the same sku_id. Key the strategy by "sku_id".` });
  }

  for (const { op, key, record } of changes) if (op === 'upsert') add(key, checkSku(record));

  const unfit: Change<JushuitanSku>[] = [];
  for (const change of changes) {
    const code: unknown = change.record.sku_id;
    // A code that another record has just taken over stays in use.
    if (change.op !== 'delete' || typeof code !== 'string' || !code.trim() || planned.has(code)) continue;
    const checked = disabling({ ...change.record });
    if ('sku' in checked) add(change.key, checked);
    else unfit.push(change);
  }

  // A record that was unfit to send may have had an earlier version that was sent. If not, there is nothing to disable.
  const stored = await findItems(
    gateway,
    unfit.map(({ record }) => record.sku_id),
    call,
  );
  for (const { key, record } of unfit) {
    const item = stored(record.sku_id);
    if (item?.sku_id === record.sku_id) add(key, disabling(item));
  }
  return { planned: [...planned.values()], rejected };
}
