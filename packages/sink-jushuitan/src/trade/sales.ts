import type { Source } from '@sync/core';
import { z } from 'zod';
import type { Gateway } from '../gateway/gateway.ts';
import { field, typesOf } from '../sources/fields.ts';
import { documentsSource, type JushuitanDocumentsOptions } from './documents.ts';
import { documentShape, lineShape } from './fields.ts';
import { hiddenPricesToNull } from './hidden-prices.ts';

const saleShape = {
  ...documentShape,
  o_id: field.id('内部订单号'),
  shop_id: field.givenId('店铺编号'),
};

const saleLine = z.looseObject({
  ...lineShape,
  /** `null` where the marketplace withholds it. */
  sale_price: field.money('单价'),
  sale_amount: field.money('金额'),
});

const outboundLine = saleLine.extend({
  sale_base_price: field.money('原价'),
  is_gift: field.flag('是否赠品'),
  /** The bundle that it was sold in. */
  combine_sku_id: field.extra,
});

const outbound = z.looseObject({
  ...saleShape,
  shop_name: field.text('店铺名称'),
  order_type: field.text('订单类型'),
  created: field.date('创建时间'),
  /** The lines' amounts, less `free_amount`, plus `freight`. */
  pay_amount: field.money('应付金额'),
  paid_amount: field.money('已付金额'),
  free_amount: field.money('优惠金额'),
  freight: field.money('运费'),
  items: field.lines('商品', outboundLine),
});

const received = z.looseObject({
  ...saleShape,
  as_id: field.id('售后单号'),
  type: field.text('售后类型'),
  wh_id: field.id('仓库编号'),
  items: field.lines('商品', saleLine),
});

/** A sales outbound document with its lines. */
export type JushuitanOutbound = z.output<typeof outbound> & {
  /** Whether the goods have left: its status is `Confirmed` or `Archive`. `io_date` does not prove that. */
  is_shipped: boolean;
};

/** Goods that came back into stock. A receipt is undone by another, with negative quantities. */
export type JushuitanReturn = z.output<typeof received>;

const SHIPPED = ['Confirmed', 'Archive'];

export const salesOutboundSource = (
  gateway: Gateway,
  options: JushuitanDocumentsOptions,
): Source<JushuitanOutbound> =>
  documentsSource(
    gateway,
    {
      name: 'salesOutbound',
      described: {
        id: 'jushuitan/sales-outbound',
        indexes: ['o_id', 'so_id'],
        fields: { ...typesOf(outbound), is_shipped: { type: 'boolean', label: '已出库' } },
      },
      path: '/open/orders/out/simple/query',
      row: outbound,
      statuses: ['Cancelled', 'Archive'],
      hasArchive: true,
      transform(call) {
        const priced = hiddenPricesToNull(gateway, call);
        return (rows) => priced(rows.map((row) => ({ ...row, is_shipped: SHIPPED.includes(row.status) })));
      },
    },
    options,
  );

export const salesReturnsSource = (
  gateway: Gateway,
  options: JushuitanDocumentsOptions,
): Source<JushuitanReturn> =>
  documentsSource<JushuitanReturn, JushuitanReturn>(
    gateway,
    {
      name: 'salesReturns',
      described: { id: 'jushuitan/sales-returns', indexes: ['as_id', 'o_id'], fields: typesOf(received) },
      path: '/open/aftersale/received/query',
      row: received,
      // The query has no filter by status, so it gives them all.
      statuses: [],
      transform: (call) => hiddenPricesToNull(gateway, call),
    },
    options,
  );
