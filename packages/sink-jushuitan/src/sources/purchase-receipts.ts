import type { Source } from '@sync/core';
import { z } from 'zod';
import type { Gateway } from '../gateway/gateway.ts';
import { field, typesOf } from './fields.ts';
import { listSource } from './list.ts';
import type { SourceSettings } from './windows.ts';

const line = z.looseObject({
  ioi_id: field.givenId('子单号'),
  sku_id: field.givenText('商品编码'),
  i_id: field.text('款式编码'),
  name: field.text('商品名称'),
  unit: field.text('单位'),
  qty: field.decimal('数量'),
  cost_price: field.decimal('成本单价'),
  cost_amount: field.decimal('成本金额'),
  batch_no: field.extra,
});

const receipt = z.looseObject({
  io_id: field.key('入库单号'),
  po_id: field.id('采购单号'),
  /** The `external_id` of whoever uploaded it. */
  so_id: field.text('线上单号'),
  out_io_id: field.extra,
  status: field.text('状态'),
  io_date: field.date('入库时间'),
  modified: field.date('修改时间'),
  supplier_id: field.id('供应商编号'),
  supplier_name: field.text('供应商'),
  warehouse: field.text('仓库'),
  wms_co_id: field.id('分仓编号'),
  ts: field.version('行版本号'),
  items: field.lines('商品', line),
});

/** A purchase receipt with its lines. */
export type JushuitanReceipt = z.output<typeof receipt>;

// Unless they are all named, only confirmed receipts come, and a cancelled one would seem unchanged.
const STATUSES = ['WaitConfirm', 'Confirmed', 'Cancelled', 'Delete', 'Archive', 'OuterConfirming'];

export const purchaseReceiptsSource = (
  gateway: Gateway,
  settings: SourceSettings,
): Source<JushuitanReceipt> =>
  listSource(
    gateway,
    {
      described: {
        id: 'jushuitan/purchase-receipts',
        scope: gateway.scope,
        indexes: ['po_id', 'so_id'],
        fields: typesOf(receipt),
        key: ({ io_id }: JushuitanReceipt) => io_id,
      },
      path: '/open/webapi/wmsapi/purchasein/purchaseinquery',
      row: receipt,
      pageSize: 50,
      filter: { statuss: STATUSES },
    },
    settings,
  );
