import type { Call } from '@sync/core';
import type { Gateway } from '../gateway/gateway.ts';
import { queryAll } from '../gateway/query-all.ts';
import { SHOPS } from '../sources/directory.ts';

interface Sale {
  shop_id: string;
  so_id?: string | null;
  items: { sale_price: string | null; sale_amount: string | null }[];
}

const WITHHOLDING_SITE = /淘|天猫|阿里|1688|考拉|喵街|饿百|拼多多|taobao|tmall|alibaba|kaola|pinduoduo|pdd/i;
const OWN_SITE = /自有商城|线下/;
const MONEY = /price|amount|freight/;

const isZero = (value: unknown) => value !== null && Number(value) === 0;
const zerosOf = (row: object) =>
  Object.entries(row).filter(([name, value]) => MONEY.test(name) && isZero(value));
const withoutZeros = <Row extends object>(row: Row): Row => ({
  ...row,
  ...Object.fromEntries(zerosOf(row).map(([name]) => [name, null])),
});

/**
 * Gives a function that makes withheld prices `null`. They may come as 0, and only the shop's marketplace tells those
 * from goods that were free. Where it does not, a missing `so_id` does, since that is withheld along with them.
 */
export function hiddenPricesToNull(gateway: Gateway, call: Call) {
  let sites: Map<string, string> | undefined;

  async function isWithheld({ shop_id, so_id }: Sale): Promise<boolean> {
    sites ??= new Map(
      (await queryAll(gateway, SHOPS, {}, call)).map((shop) => [shop.shop_id, shop.shop_site ?? '']),
    );
    const site = sites.get(shop_id) ?? '';
    return WITHHOLDING_SITE.test(site) || (!so_id && !OWN_SITE.test(site));
  }

  return async <Row extends Sale>(sales: Row[]): Promise<Row[]> => {
    const records: Row[] = [];
    for (const sale of sales) {
      const { items = [] } = sale;
      const priced = items.some(({ sale_price, sale_amount }) => Number(sale_price) || Number(sale_amount));
      const doubtful = !priced && [sale, ...items].some((row) => zerosOf(row).length > 0);
      const hidden = doubtful && (await isWithheld(sale));
      records.push(hidden ? { ...withoutZeros(sale), items: sale.items?.map(withoutZeros) } : sale);
    }
    return records;
  };
}
