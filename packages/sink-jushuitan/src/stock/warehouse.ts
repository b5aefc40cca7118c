import { type Call, readAs } from '@sync/core';
import { z } from 'zod';
import { answersTo, askByCode, folded, hasComma } from '../gateway/codes.ts';
import type { Gateway } from '../gateway/gateway.ts';
import { queryAll } from '../gateway/query-all.ts';
import { integer, keyText, listOf, pageOf, text } from '../gateway/values.ts';
import { WAREHOUSES } from '../sources/directory.ts';
import { INVENTORY } from '../sources/inventory.ts';
import type { Level } from './level.ts';

/** Where the inventory query gives each warehouse's stock. */
export const COLUMNS: Record<number, string> = {
  1: 'qty',
  2: 'return_qty',
  3: 'in_qty',
  4: 'defective_qty',
  6: 'customize_qty_1',
  7: 'customize_qty_2',
  8: 'customize_qty_3',
};

const inventoryPage = pageOf(z.looseObject({ sku_id: keyText }));

const COUNTS = {
  path: '/open/inventory/count/query',
  pageSize: 50,
  row: z.object({
    io_id: keyText,
    status: text,
    remark: text,
    wms_co_id: integer,
    wh_id: integer,
    items: listOf(z.object({ sku_id: keyText, r_qty: integer })),
  }),
};

/** How far back to look for our own earlier count. A retry that comes later than this sets the level again. */
const RECENT_MS = 3_600_000;

/** The calls that set and read one warehouse's stock. */
export function warehouseAt(gateway: Gateway, warehouse: number, wms_co_id: number | undefined) {
  let site = wms_co_id;

  /** A count that names no site goes to the main one, but a query that names none gives the total of all. */
  async function siteId(call: Call): Promise<number | undefined> {
    site ??=
      readAs.integer(
        (await queryAll(gateway, WAREHOUSES, {}, call)).find(({ is_main }) => is_main)?.wms_co_id,
      ) ?? 0;
    return site || undefined;
  }

  return {
    /** Sets levels. It names no bin, since that would zero what is not listed. */
    async count(so_id: string, levels: readonly Level[], call: Call): Promise<void> {
      const items = levels.map(({ sku_id, qty }) => ({ sku_id, qty }));
      const biz = {
        so_id,
        remark: so_id,
        type: 'check',
        is_confirm: true,
        wms_co_id,
        warehouse: String(warehouse),
        items,
      };
      await gateway.request({ path: '/open/jushuitan/inventoryv2/upload', biz, idempotent: true }, call);
    },

    /** What it holds of each: a number, `none` if it has never had any, or `unknown` if the query does not tell. */
    async read(levels: readonly Level[], call: Call) {
      const codes = levels.map(({ sku_id }) => sku_id);
      const paging = { page_index: 1, page_size: INVENTORY.pageSize, wms_co_id: await siteId(call) };
      const rows = await askByCode(codes, INVENTORY.pageSize, (sku_ids) =>
        gateway.request({ path: INVENTORY.path, biz: { ...paging, sku_ids }, schema: inventoryPage }, call),
      );
      const rowOf = answersTo(codes, rows);
      return ({ sku_id }: Level): number | 'none' | 'unknown' => {
        const row = rowOf(sku_id);
        if (!row) return hasComma(sku_id) ? 'unknown' : 'none';
        return readAs.integer(row[COLUMNS[warehouse] ?? '']) ?? 'unknown';
      };
    },

    /** Tells whether the latest count of a SKU here was under this number, and set this level. */
    async countedUnder(number: string, call: Call) {
      const here = await siteId(call);
      const counts = (await queryAll(gateway, COUNTS, gateway.modifiedLately(RECENT_MS), call))
        .filter(
          (count) =>
            (count.wh_id ?? warehouse) === warehouse && (!here || (count.wms_co_id || here) === here),
        )
        .filter(({ status }) => status === 'Confirmed' || status === 'Archive')
        .sort((a, b) => Number(a.io_id) - Number(b.io_id));
      const latest = new Map(
        counts.flatMap(({ remark, items }) =>
          items.map(({ sku_id, r_qty }) => [folded(sku_id), remark?.startsWith(number) ? r_qty : undefined]),
        ),
      );
      return ({ sku_id, qty }: Level): boolean => latest.get(folded(sku_id)) === qty;
    },
  };
}

export type Warehouse = ReturnType<typeof warehouseAt>;
