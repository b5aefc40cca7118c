// Job 2: materials with their unit names, and from there on to Jushuitan.
import { defineStrategy, recordsOf } from '@sync/core';
import type { Erp } from '../erp.ts';
import { runIfMain } from '../run-if-main.ts';

const materialsOf = (yxc: Erp['yxc']) =>
  defineStrategy({ name: 'materials', source: yxc.materials(), schedule: '*/5 8-20 * * *' });

export function materialJob({ yxc, jushuitan }: Pick<Erp, 'yxc' | 'jushuitan'>) {
  const materials = materialsOf(yxc);
  const skus = defineStrategy({
    name: 'skus',
    source: recordsOf(materials), // follows materials, and never calls the ERP
    map: (m) => ({ sku_id: m.number, i_id: m.number, name: m.name, unit: m.unit_name, enabled: m.is_active }),
    key: (sku) => sku.sku_id,
    sink: jushuitan.skus(),
  });
  return { materials, skus };
}

await runIfMain(import.meta, (erp) =>
  erp.hasJushuitan ? materialJob(erp) : { materials: materialsOf(erp.yxc) },
);
