import { sum } from '@sync/core';
import type { FakeJushuitanShop } from './directory.ts';
import { createDocuments, type FakeJushuitanDocument, inStatus, queryDocuments } from './documents.ts';
import type { Biz, Platform } from './platform.ts';

interface Line {
  sku_id: string;
  qty: string | number;
  sale_price: string | number;
  ioi_id?: string;
  /** Default: the quantity times the price. */
  sale_amount?: string | number;
  [field: string]: unknown;
}

/** A sales outbound document or a received return, as the fake holds it. */
export interface FakeJushuitanSale extends FakeJushuitanDocument {
  o_id: string;
  /** Default `11`, the merchant's own mall. `12` is a Tmall shop, whose prices are withheld. */
  shop_id: string;
  items: Line[];
  /** An outbound document in the archive is given only to a query with `archive: true`. */
  archived?: boolean;
  [field: string]: unknown;
}

const OUTBOUND = { byDate: 2, idFilters: ['io_ids', 'o_ids', 'so_ids'], mostIds: 50 };
const RETURNS = { byDate: 4, idFilters: ['io_ids', 'as_ids'], mostIds: 20 };
const WITHHOLDING_SITES = ['淘宝天猫', '阿里巴巴', '拼多多'];
const HIDDEN = { absent: undefined, null: null, zero: 0 };

/** Sales outbound documents and received returns. */
export function createSales(platform: Platform, shops: FakeJushuitanShop[]) {
  const shopOf = (shopId: string) => shops.find(({ shop_id }) => shop_id === shopId);

  function sale(fields: FakeJushuitanDocument & Partial<FakeJushuitanSale>): FakeJushuitanSale {
    const { io_id, so_id, modified, items = [{ sku_id: 'SP00001', qty: '1', sale_price: '10' }] } = fields;
    return {
      o_id: `1${io_id}`,
      shop_id: '11',
      created: modified,
      ...fields,
      so_id: so_id ?? `W${io_id}`,
      items: items.map((line) => ({
        ioi_id: platform.nextId(),
        i_id: line.sku_id,
        name: line.sku_id,
        unit: '个',
        sale_amount: String(Number((Number(line.qty) * Number(line.sale_price)).toFixed(4))),
        ...line,
      })),
    };
  }

  const outbound = createDocuments<FakeJushuitanSale>(platform, (fields) => {
    const { items, ...head } = sale(fields);
    const total = sum(items.map(({ sale_amount = 0 }) => sale_amount));
    return {
      order_type: '普通订单',
      shop_name: shopOf(head.shop_id)?.shop_name,
      pay_amount: total,
      paid_amount: total,
      free_amount: '0',
      freight: '0',
      ...head,
      items: items.map((line) => ({ is_gift: false, sale_base_price: line.sale_price, ...line })),
    };
  });
  const returns = createDocuments<FakeJushuitanSale>(platform, (fields) => ({
    as_id: `2${fields.io_id}`,
    type: '普通退货',
    wh_id: '2',
    ...sale(fields),
  }));

  const isWithheld = ({ shop_id }: FakeJushuitanSale) =>
    WITHHOLDING_SITES.includes(shopOf(shop_id)?.shop_site ?? '');
  const withoutMoney = (row: object) =>
    Object.fromEntries(
      Object.entries(row).map(([name, value]) => [
        name,
        /price|amount|freight/.test(name) ? HIDDEN[platform.quirks.hiddenPrices] : value,
      ]),
    );

  function queryOutbound(biz: Biz) {
    const listed = outbound.all().filter(({ archived = false }) => archived === (biz.archive === true));
    return queryDocuments(platform, biz, inStatus(platform, biz, listed), OUTBOUND, (document) => {
      const shown = { ...document, archived: undefined };
      if (!isWithheld(document)) return shown;
      return { ...withoutMoney(shown), so_id: undefined, items: shown.items.map(withoutMoney) };
    });
  }

  const queryReturns = (biz: Biz) =>
    queryDocuments(platform, biz, returns.all(), RETURNS, (document) =>
      isWithheld(document) ? { ...document, so_id: undefined } : document,
    );

  return { outbound, returns, queryOutbound, queryReturns };
}
