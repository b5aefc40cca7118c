import { defineStrategy, recordsOf } from '@sync/core';
import type { KingdeeYxc } from '@sync/kingdee-yxc';
import type { Jushuitan } from '@sync/sink-jushuitan';

declare const yxc: KingdeeYxc;
declare const jushuitan: Jushuitan;

const source = recordsOf(defineStrategy({ name: 'materials', source: yxc.materials() }));

defineStrategy({
  name: 'skus',
  source,
  map: (m) => ({ sku_id: m.number, i_id: m.number, name: m.name, unit: m.unit_name, enabled: m.is_active }),
  key: (sku) => sku.sku_id,
  sink: jushuitan.skus(),
});

const unitless = () => ({ sku_id: 'A', i_id: 'A', name: 'A' });
// @ts-expect-error: an item needs its unit
defineStrategy({ name: 'no-unit', source, map: unitless, sink: jushuitan.skus() });
