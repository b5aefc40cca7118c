// Job 4: the item master as the one source of truth, kept as the ERP sends it. Full runs are on demand.
import { defineStrategy } from '@sync/core';
import type { Erp } from '../erp.ts';
import { runIfMain } from '../run-if-main.ts';

export function itemMasterJob({ yxc }: Pick<Erp, 'yxc'>) {
  const items = defineStrategy({
    name: 'items',
    source: yxc.materials(),
    schedule: { incremental: '*/5 * * * *', full: false },
  });
  return { items };
}

await runIfMain(import.meta, itemMasterJob, async (sync, { items }) => {
  const item = await sync.dataset(items).getBy('number', 'SP00012');
  console.log(item ? `SP00012 is ${item.name}, counted in ${item.unit_name}` : 'There is no item SP00012.');
});
