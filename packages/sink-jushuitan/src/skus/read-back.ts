import type { Call } from '@sync/core';
import type { Gateway } from '../gateway/gateway.ts';
import type { JushuitanItem } from '../sources/items.ts';
import { findItems } from './find.ts';
import type { CheckedSku } from './sku.ts';

/** An item that was uploaded and not refused. */
export interface Sent {
  sku: CheckedSku;
  /** Whether the upload clearly said that it was saved. */
  confirmed: boolean;
}

// How long a write takes to become readable is not known, so a mismatch is looked at again after each of these.
const LAG_WAITS_MS = [250, 750, 1500];
const COMPARED = ['unit', 'name', 'i_id', 'enabled', 'sku_code', 'properties_value'] as const;

const same = (a: unknown, b: unknown) => String(a ?? '').trim() === String(b).trim();

function mismatch({ sku, confirmed }: Sent, stored: JushuitanItem | undefined): string | undefined {
  if (!stored) {
    // The query may hide disabled items, and cannot ask for a code with a comma.
    if (confirmed && (sku.enabled < 0 || sku.sku_id.includes(','))) return undefined;
    return 'Jushuitan does not have the item after its upload. Check that "sku_id" is not too long.';
  }
  // Whatever its unit, an item that is out of use does no harm.
  const trusted = sku.enabled < 0 ? [] : (['unit'] as const);
  const fields = confirmed && stored.sku_id === sku.sku_id ? trusted : COMPARED;
  const field = fields.find((name) => sku[name] !== undefined && !same(stored[name], sku[name]));
  if (!field) return undefined;
  const found = `Jushuitan has ${field} "${stored[field] ?? ''}" for "${stored.sku_id}", not "${sku[field]}".`;
  return field === 'unit'
    ? `${found} Change the unit in Jushuitan, or try skus({ api: 'batchUpload' }).`
    : `${found} The upload did not take, or two codes differ only in letter case.`;
}

/** Reads uploaded items back. Gives the reason for each that did not take, by its code. */
export async function readBack(
  gateway: Gateway,
  sent: readonly Sent[],
  call: Call,
): Promise<Map<string, string>> {
  let doubtful = sent;
  for (let look = 0; ; look++) {
    const stored = await findItems(
      gateway,
      doubtful.map(({ sku }) => sku.sku_id),
      call,
    );
    const reasons = new Map<string, string>();
    for (const item of doubtful) {
      const reason = mismatch(item, stored(item.sku.sku_id));
      if (reason) reasons.set(item.sku.sku_id, reason);
    }
    const waitMs = LAG_WAITS_MS[look];
    if (!reasons.size || waitMs === undefined) return reasons;
    doubtful = doubtful.filter(({ sku }) => reasons.has(sku.sku_id));
    await gateway.clock.sleep(waitMs, call.signal);
  }
}
