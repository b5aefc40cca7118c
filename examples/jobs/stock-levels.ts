// Job 7: K3's stock, summed by SKU over chosen warehouses, sets Jushuitan's levels every five minutes.
import { defineStrategy, groupsOf, linesOf, sum } from '@sync/core';
import type { Erp } from '../erp.ts';
import { stockUp } from '../fakes/stock.ts';
import { runIfMain } from '../run-if-main.ts';

const WAREHOUSES = ['CK00001', 'CK00002'];

export function stockJob({ cloud, jushuitan }: Pick<Erp, 'cloud' | 'jushuitan'>, since: string) {
  const schedule = '*/5 * * * *';
  const shipments = defineStrategy({
    name: 'shipments',
    source: jushuitan.salesOutbound({ since }),
    schedule,
  });
  const booked = defineStrategy({
    name: 'booked',
    source: cloud.salesDeliveries(),
    indexes: ['FBillNo'],
    schedule,
  });
  // Read after the bills, so that one audited in between is taken off twice for a while, rather than not at all.
  const balances = defineStrategy({
    name: 'balances',
    source: cloud.inventory(),
    dependsOn: [booked],
    schedule,
  });

  // K3 still counts goods that have left, until job 6 has audited their bill.
  const unbooked = defineStrategy({
    name: 'unbooked',
    source: linesOf(shipments, 'items'),
    dependsOn: [booked],
    map: async ({ sku_id, qty, header }, { lookup }) => {
      const bill = await lookup.optional.by(booked, 'FBillNo', `JST-OUT-${header.io_id}`);
      return header.is_shipped && bill?.FDocumentStatus !== 'C' ? { sku_id, qty } : null;
    },
    maxDeletes: Number.MAX_SAFE_INTEGER, // they all leave, as they are booked
  });
  const gone = defineStrategy({
    name: 'gone',
    source: groupsOf(unbooked, (line) => line.sku_id),
    map: ({ records }) => ({ qty: sum(records.map((line) => line.qty)) }),
    maxDeletes: Number.MAX_SAFE_INTEGER,
  });

  // K3 drops a row at zero. A SKU with no rows left is deleted here, which sets it to 0.
  const levels = defineStrategy({
    name: 'levels',
    source: groupsOf(balances, (row) =>
      WAREHOUSES.includes(row.FStockId_FNumber ?? '') ? row.FMaterialId_FNumber : null,
    ),
    dependsOn: [gone],
    map: async ({ key: sku_id, records }, { lookup }) => {
      const shipped = (await lookup.optional(gone, sku_id))?.qty ?? 0;
      return { sku_id, qty: Math.max(0, Number(sum([...records.map((row) => row.FBaseQty), -shipped]))) };
    },
    sink: jushuitan.stock({ warehouse: 1 }),
  });
  return { shipments, booked, balances, unbooked, gone, levels };
}

await runIfMain(import.meta, (erp) => stockJob(erp, stockUp(erp.fakes)));
