import { formatWallTime } from '@sync/core';
import type { Fakes } from './servers.ts';

const DAY_MS = 86_400_000;

/**
 * Gives the fake Jushuitan yesterday's sales: three shipments of its own mall, one of Tmall, one that has not left,
 * and a return. It gives the day on which they begin.
 */
export function bookSales(fakes: Fakes | undefined): string {
  if (!fakes) {
    throw new Error(
      'This example posts bills with made-up codes, so it runs only against the fakes. Copy it, and put in yours.',
    );
  }
  const day = formatWallTime(fakes.cloud.options.clock.now() - DAY_MS, 'Asia/Shanghai', 'yyyy-MM-dd');
  const io_date = `${day} 10:00:00`;
  const bolts = (qty: number) => ({ sku_id: 'SP00001', qty, sale_price: '9.90' });
  const nuts = { sku_id: 'SP00002', qty: 1, sale_price: '25' };
  for (const FNumber of ['SP00001', 'SP00002']) fakes.cloud.form('BD_MATERIAL').add({ FNumber });
  const { outbound, returns } = fakes.jushuitan;
  for (const items of [[bolts(2)], [bolts(3), nuts], [nuts]]) outbound.add({ io_date, items });
  outbound.add({ io_date, shop_id: '12', items: [bolts(1)] });
  outbound.add({ io_date, status: 'WaitConfirm', items: [bolts(7)] });
  returns.add({ io_date, items: [bolts(1)] });
  return day;
}
