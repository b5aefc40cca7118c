import { references, texts, type YxcFields } from '../records/fields.ts';
import type { Entity } from '../sources/entity.ts';

const line = {
  id: 'string',
  seq: 'integer',
  ...references('material', 'unit'),
  batch_no: 'string',
  qty: 'decimal',
} as const;
const priced = { ...references('stock'), price: 'decimal', amount: 'decimal' } as const;
const costed = { ...references('stock'), price: 'decimal', cost: 'decimal' } as const;

const bill = <const Header extends YxcFields, const Lines extends YxcFields>(
  path: string,
  header: Header,
  lines: Lines,
) =>
  ({
    path: `scm/${path}`,
    fields: { ...texts('id', 'bill_no', 'bill_date', 'bill_status', 'create_time'), ...header },
    detail: { ...texts('remark', 'modify_time'), custom_field: 'json' },
    lines: { ...line, ...lines },
  }) as const satisfies Entity;

const sale = { ...references('customer'), total_amount: 'decimal' } as const;

export const salesOrders = bill('sal_order', sale, priced);
export const salesDeliveries = bill('sal_out_bound', sale, priced);
export const salesReturns = bill('sal_in_bound', references('customer'), priced);
export const purchaseOrders = bill('pur_order', references('supplier'), priced);
export const purchaseReceipts = bill('pur_inbound', references('supplier'), priced);
export const purchaseReturns = bill('pur_ret', references('supplier'), priced);
export const otherReceipts = bill('inv_other_in', references('dept'), costed);
export const otherIssues = bill('inv_other_out', references('dept'), costed);
export const stockTransfers = bill('inv_tfmove', references('dept'), references('out_stock', 'in_stock'));

export const inventory = {
  path: 'scm/inventory',
  key: ['material_id', 'stock_id', 'sp_id', 'aux_prop_id', 'batch_no'],
  // Nothing says that a stock move stamps the row.
  alwaysFull: true,
  params: { include_batch_kf_period: true },
  fields: {
    ...references('material', 'stock'),
    ...texts('sp_id', 'aux_prop_id', 'batch_no'),
    qty: 'decimal',
    valid_qty: 'decimal',
  },
} as const satisfies Entity;
