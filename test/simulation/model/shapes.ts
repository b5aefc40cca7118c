import { encodeKey } from '@sync/core';
import type { Erp, Row } from '../erps/erp.ts';
import { skuOf } from '../pipeline.ts';
import { BAD, HIDDEN } from '../world/ledger.ts';
import type { Publication, Shape } from './records.ts';

// What each strategy of the pipeline should hold, worked out afresh from what it reads.

export const itemShape = (erp: Erp): Shape => ({
  fateOf: (item) => (item ? { key: item.id, text: JSON.stringify(item) } : 'missing'),
  trace(record) {
    const item = erp.itemOf(record);
    return { id: item.id, revision: item.revision, text: JSON.stringify(item) };
  },
});

export const skuShape = (units: Publication): Shape => ({
  fateOf(item) {
    if (!item) return 'missing';
    if (item.name === HIDDEN) return 'left out';
    const label = units.records.get(item.unit)?.label;
    if (item.name === BAD || label === undefined) return 'refused';
    return { key: item.code, text: JSON.stringify(skuOf(item, label)) };
  },
  trace: (sku) => ({ id: String(sku.i_id), revision: Number(sku.remark), text: JSON.stringify(sku) }),
});

export function linesIn(items: Publication, field: string): Map<string, Row> {
  const lines = new Map<string, Row>();
  for (const [key, { [field]: list, ...header }] of items.records) {
    for (const [at, line] of (list as Row[]).entries()) {
      lines.set(encodeKey([key, String(line.id ?? at + 1)]), { ...line, header });
    }
  }
  return lines;
}

/** The first key under which two tables differ, in words. */
export function difference<T>(found: Map<string, T>, wanted: Map<string, T>, excused = new Set<string>()) {
  for (const key of new Set([...found.keys(), ...wanted.keys()])) {
    const [is, should] = [found, wanted].map((table) => JSON.stringify(table.get(key)) ?? 'nothing');
    if (is !== should && !excused.has(key)) return `${key} holds ${is}, not ${should}.`;
  }
  return undefined;
}
