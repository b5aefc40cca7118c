// Job 6, by the day: one audited sales delivery in YXC for each shop and closed day of Jushuitan's shipments.
// One that ships or is cancelled after its day's bill was audited leaves that bill to a person.
import { defineStrategy, fromRecords, groupsOf, sum } from '@sync/core';
import type { JushuitanOutbound } from '@sync/sink-jushuitan';
import type { Erp } from '../erp.ts';
import { bookSales } from '../fakes/sales.ts';
import { runIfMain } from '../run-if-main.ts';

// This stands for the host's own mapping table, from Jushuitan's shops to YXC's customers and warehouses.
const SHOPS = [
  { id: '11', customer: 'KH00001', stock: 'CK001' },
  { id: '12', customer: 'KH00002', stock: 'CK001' },
];

const shopAndDay = (sale: JushuitanOutbound) =>
  sale.is_shipped ? ([sale.shop_id, sale.io_date.slice(0, 10)] as const) : null;

export function dailySalesJob({ jushuitan, yxc }: Pick<Erp, 'jushuitan' | 'yxc'>, since: string | Date) {
  const schedule = '*/10 * * * *';
  const shops = defineStrategy({
    name: 'shops',
    source: fromRecords(() => SHOPS, { key: (shop) => shop.id, timeZone: 'Asia/Shanghai' }),
    schedule,
  });
  const shipped = defineStrategy({ name: 'shipped', source: jushuitan.salesOutbound({ since }), schedule });
  const dailySales = defineStrategy({
    name: 'daily_sales',
    source: groupsOf(shipped, shopAndDay, { closesAt: ({ key: [, day] }) => `${day} 23:59:59` }),
    dependsOn: [shops],
    async map({ key: [shop, day], records }, { lookup }) {
      const { customer, stock } = await lookup(shops, shop);
      // One line for each item and price, since an average price would have to be rounded.
      const lines = new Map<string, { material_number: string; qty: string; tax_price: string | null }>();
      for (const { sku_id, qty, sale_price } of records.flatMap((sale) => sale.items)) {
        const id = `${sku_id} at ${sale_price}`;
        const total = sum([qty, lines.get(id)?.qty ?? 0]);
        lines.set(id, { material_number: sku_id, qty: total, tax_price: sale_price });
      }
      const material_entity = [...lines.values()].map((line) => ({ ...line, stock_number: stock }));
      return { bill_no: `JST-${shop}-${day}`, bill_date: day, customer_number: customer, material_entity };
    },
    key: (bill) => bill.bill_no,
    sink: yxc.documentSink({ path: 'scm/sal_out_bound', until: 'audited' }),
  });
  return { shops, shipped, dailySales };
}

await runIfMain(import.meta, (erp) => dailySalesJob(erp, bookSales(erp.fakes)));
