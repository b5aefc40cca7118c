import { formatWallTime } from '@sync/core';
import type { Fakes } from './servers.ts';

/**
 * Gives the fake K3 ten of each of a few items in each of three warehouses, and the fake Jushuitan those items. It
 * gives today's date.
 */
export function stockUp(fakes: Fakes | undefined, items = 8): string {
  if (!fakes)
    throw new Error(
      'This example overwrites stock, so it runs only against the fakes. Copy it, and put in your warehouses.',
    );
  const balances = fakes.cloud.form('STK_Inventory');
  for (const id of balances.ids()) balances.remove(id);
  for (let n = 1; n <= items; n++) {
    const { sku_id } = fakes.jushuitan.items.save(`SP${String(n).padStart(5, '0')}`);
    for (const warehouse of ['CK00001', 'CK00002', 'CK00003'])
      balances.add({ 'FStockId.FNumber': warehouse, 'FMaterialId.FNumber': sku_id, FBaseQty: 10 });
  }
  return formatWallTime(fakes.cloud.options.clock.now(), 'Asia/Shanghai', 'yyyy-MM-dd');
}
