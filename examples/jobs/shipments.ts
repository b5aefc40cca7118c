// Job 6: Jushuitan's shipments become audited sales deliveries in K3, and its received returns sales returns.
// A sale whose marketplace hides its prices is set aside. One that is cancelled after posting needs a person.
import { defineStrategy, fromRecords, type Lookup, recordsOf } from '@sync/core';
import type { JushuitanOutbound, JushuitanReturn } from '@sync/sink-jushuitan';
import type { Erp } from '../erp.ts';
import { bookSales } from '../fakes/sales.ts';
import { runIfMain } from '../run-if-main.ts';

type Sale = JushuitanOutbound | JushuitanReturn;

const schedule = '*/10 * * * *';

// These stand for the host's own mapping tables, from Jushuitan's shops and sites to K3's customers and warehouses.
const table = (name: string, codes: Record<string, string>) =>
  defineStrategy({
    name,
    source: fromRecords(() => Object.entries(codes), { key: ([id]) => id, timeZone: 'Asia/Shanghai' }),
    map: ([, FNumber]) => ({ FNumber }),
    schedule,
  });

export function shipmentJob({ jushuitan, cloud }: Pick<Erp, 'jushuitan' | 'cloud'>, since: string | Date) {
  const customers = table('customers', { 11: 'CUST00001', 12: 'CUST00002' });
  const stocks = table('stocks', { 10001: 'CK00001', 10002: 'CK00002' });
  const shipped = defineStrategy({ name: 'shipped', source: jushuitan.salesOutbound({ since }), schedule });
  const returned = defineStrategy({ name: 'returned', source: jushuitan.salesReturns({ since }), schedule });

  async function billOf(sale: Sale, prefix: string, party: string, lookup: Lookup, more = {}) {
    const FStockID = await lookup(stocks, sale.wms_co_id);
    const FEntity = sale.items.map(({ sku_id: FNumber, qty, sale_price }) => {
      return { FMaterialID: { FNumber }, FRealQty: qty, FTaxPrice: sale_price, ...more, FStockID };
    });
    const FBillNo = prefix + sale.io_id;
    return { FBillNo, FDate: sale.io_date, [party]: await lookup(customers, sale.shop_id), FEntity };
  }
  const deliveries = defineStrategy({
    name: 'deliveries',
    source: recordsOf(shipped),
    dependsOn: [customers, stocks],
    map: (sale, { lookup }) => (sale.is_shipped ? billOf(sale, 'JST-OUT-', 'FCustomerID', lookup) : null),
    key: (bill) => bill.FBillNo,
    sink: cloud.documentSink({ form: 'SAL_OUTSTOCK', until: 'audited' }),
  });
  const asReturn = { FReturnType: { FNumber: 'THLX01_SYS' } };
  const returns = defineStrategy({
    name: 'returns',
    source: recordsOf(returned),
    dependsOn: [customers, stocks],
    map: (sale, { lookup }) =>
      sale.status === 'Confirmed' ? billOf(sale, 'JST-RET-', 'FRetcustId', lookup, asReturn) : null,
    key: (bill) => bill.FBillNo,
    sink: cloud.documentSink({ form: 'SAL_RETURNSTOCK', until: 'audited' }),
  });
  return { customers, stocks, shipped, returned, deliveries, returns };
}

await runIfMain(import.meta, (erp) => shipmentJob(erp, bookSales(erp.fakes)));
