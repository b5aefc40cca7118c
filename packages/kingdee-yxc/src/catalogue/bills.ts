import { dates, type Fields, ids, references, texts } from '../records/fields.ts';
import type { Row } from '../records/row.ts';
import type { Entity } from '../sources/entity.ts';

const line = {
  id: 'id',
  seq: 'integer',
  ...references('material', 'unit'),
  batch_no: 'string',
  qty: 'decimal',
} as const;
const priced = { ...references('stock'), price: 'decimal', amount: 'decimal' } as const;
// Purchase receipts and returns have no amount before tax.
const taxed = { ...references('stock'), price: 'decimal', all_amount: 'decimal' } as const;
const costed = { ...references('stock'), price: 'decimal', cost: 'decimal' } as const;

const bill = <const Header extends Fields, const Lines extends Fields>(
  path: string,
  header: Header,
  lines: Lines,
) =>
  ({
    path: `scm/${path}`,
    fields: { id: 'id', ...texts('bill_no', 'bill_status'), ...dates('bill_date', 'create_time'), ...header },
    detail: { remark: 'string', modify_time: 'date', custom_field: 'json' },
    lines: { ...line, ...lines },
    needsDetail: true,
  }) as const satisfies Entity;

const sale = { ...references('customer'), total_amount: 'decimal' } as const;

/** Deliveries and receipts change an order's lines until it is closed (S by the system, H by hand) or filled (C). */
const isOpen = ({ bill_close_state, real_io_status }: Row) =>
  bill_close_state !== 'S' && bill_close_state !== 'H' && real_io_status !== 'C';

export const salesOrders = { ...bill('sal_order', sale, priced), isOpen };
export const salesDeliveries = bill('sal_out_bound', sale, priced);
export const salesReturns = bill('sal_in_bound', references('customer'), priced);
export const purchaseOrders = { ...bill('pur_order', references('supplier'), priced), isOpen };
export const purchaseReceipts = bill('pur_inbound', references('supplier'), taxed);
export const purchaseReturns = bill('pur_ret', references('supplier'), taxed);
export const otherReceipts = bill('inv_other_in', references('dept'), costed);
export const otherIssues = bill('inv_other_out', references('dept'), costed);
export const stockTransfers = bill('inv_tfmove', references('dept'), references('out_stock', 'in_stock'));

export const inventory = {
  path: 'scm/inventory',
  key: ['material_id', 'stock_id', 'sp_id', 'aux_prop_id', 'batch_no'],
  keyExtension: ['kf_date', 'valid_date'],
  // Nothing says that a stock move stamps the row.
  alwaysFull: true,
  params: { include_batch_kf_period: true },
  fields: {
    ...references('material', 'stock'),
    ...ids('sp_id', 'aux_prop_id'),
    batch_no: 'string',
    ...dates('kf_date', 'valid_date'),
    qty: 'decimal',
    valid_qty: 'decimal',
  },
} as const satisfies Entity;
