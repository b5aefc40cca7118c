import { parseOptions, type Source } from '@sync/core';
import { z } from 'zod';
import type { Gateway } from '../gateway/gateway.ts';
import { siteOption } from '../options.ts';
import { field, typesOf } from './fields.ts';
import { listSource } from './list.ts';
import { type JushuitanSourceOptions, sourceOptionsSchema } from './windows.ts';

/** Options of `inventory()`. */
export interface JushuitanInventoryOptions extends JushuitanSourceOptions {
  /** One site of `warehouses()`. Without it, each row is the total of all sites. */
  wms_co_id?: number | string;
}

const inventoryRow = z.looseObject({
  sku_id: field.code('商品编码'),
  i_id: field.text('款式编码'),
  /** Physical stock in the main warehouse. What can be sold is `qty - order_lock + virtual_qty`. */
  qty: field.quantity('主仓实际库存'),
  order_lock: field.quantity('订单占有数'),
  pick_lock: field.quantity('仓库待发数'),
  virtual_qty: field.quantity('虚拟库存'),
  purchase_qty: field.quantity('采购在途数'),
  return_qty: field.quantity('销退仓库存'),
  in_qty: field.quantity('进货仓库存'),
  defective_qty: field.quantity('次品库存'),
  modified: field.date('修改时间'),
  ts: field.version('行版本号'),
});

/** One SKU's stock. */
export type JushuitanInventory = z.output<typeof inventoryRow>;

export const INVENTORY = { path: '/open/inventory/query', pageSize: 100 };

const schema = sourceOptionsSchema.extend({ wms_co_id: siteOption });

export function inventorySource(
  gateway: Gateway,
  options: JushuitanInventoryOptions,
): Source<JushuitanInventory> {
  const { wms_co_id, ...settings } = parseOptions('inventory', schema, options);
  return listSource(
    gateway,
    {
      ...INVENTORY,
      described: {
        id: 'jushuitan/inventory',
        scope: { ...gateway.scope, wms_co_id: wms_co_id ?? null },
        indexes: ['sku_id'],
        fields: typesOf(inventoryRow),
        key: ({ sku_id }: JushuitanInventory) => sku_id,
      },
      row: inventoryRow,
      filter: { wms_co_id },
      fromVersion: (ts) => ({ ts }),
    },
    settings,
  );
}
