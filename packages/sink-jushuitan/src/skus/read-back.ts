import type { Call } from '@sync/core';
import { hasComma } from '../gateway/codes.ts';
import type { Gateway } from '../gateway/gateway.ts';
import type { JushuitanItem } from '../sources/items.ts';
import { findSaved, LAG_MS } from './find.ts';
import type { CheckedSku } from './sku.ts';

/** An item that was uploaded and not refused. */
export interface Sent {
  sku: CheckedSku;
  /** Whether the upload clearly said that it was saved. */
  confirmed: boolean;
}

// A mismatch is looked at again after each of these.
const LAG_WAITS_MS = [0.2 * LAG_MS, 0.8 * LAG_MS];
const COMPARED = ['unit', 'name', 'i_id', 'enabled', 'sku_code', 'properties_value'] as const;

const same = (a: unknown, b: unknown) => String(a ?? '').trim() === String(b).trim();

function mismatch({ sku, confirmed }: Sent, stored: JushuitanItem | undefined): string | undefined {
  if (!stored) {
    // The query may hide disabled items, and cannot ask for a code with a comma.
    if (confirmed && (sku.enabled < 0 || hasComma(sku.sku_id))) return undefined;
    return 'Jushuitan does not have the item after its upload. Check that "sku_id" is not too long.';
  }
  // Whatever its unit, an item that is out of use does no harm.
  const fields = COMPARED.filter((name) => (name === 'unit' ? sku.enabled > 0 : !confirmed));
  const field = fields.find((name) => sku[name] !== undefined && !same(stored[name], sku[name]));
  if (!field) return undefined;
  const cure =
    field === 'unit'
      ? "Change the unit in Jushuitan, or try skus({ api: 'batchUpload' })"
      : 'Check the value';
  return `The upload did not take: Jushuitan has ${field} "${stored[field] ?? ''}", not "${sku[field]}". ${cure}.`;
}

/** The reason for each item that is not stored as it was sent, by its code. */
async function compare(gateway: Gateway, sent: readonly Sent[], call: Call): Promise<Map<string, string>> {
  const codes = sent.map(({ sku }) => sku.sku_id);
  const find = await findSaved(gateway, codes, call);
  const reasons = new Map<string, string>();
  for (const item of sent) {
    const code = item.sku.sku_id;
    const stored = find(code);
    // A code that comes back in another case is a clash only if this batch has both spellings. Otherwise it is a
    // rename, and Jushuitan has kept the old spelling.
    if (stored && stored.sku_id !== code && codes.includes(stored.sku_id)) {
      // Each has overwritten the other, so neither can be trusted.
      const clash = `Jushuitan takes "${code}" and "${stored.sku_id}" for one code. Change one of them.`;
      reasons.set(code, clash).set(stored.sku_id, clash);
    } else {
      const reason = reasons.get(code) ?? mismatch(item, stored);
      if (reason) reasons.set(code, reason);
    }
  }
  return reasons;
}

/** Reads uploaded items back. Gives the reason for each that did not take, by its code. */
export async function readBack(
  gateway: Gateway,
  sent: readonly Sent[],
  call: Call,
): Promise<Map<string, string>> {
  let reasons = await compare(gateway, sent, call);
  for (const waitMs of LAG_WAITS_MS) {
    const doubtful = sent.filter(({ sku }) => reasons.has(sku.sku_id));
    if (!doubtful.length) break;
    await gateway.clock.sleep(waitMs, call.signal);
    reasons = await compare(gateway, doubtful, call);
  }
  return reasons;
}
