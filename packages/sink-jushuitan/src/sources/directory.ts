import { pagedSource, type Source } from '@sync/core';
import { z } from 'zod';
import type { Gateway } from '../gateway/gateway.ts';
import { pageOf } from '../gateway/values.ts';
import { field, typesOf } from './fields.ts';

const shop = z.looseObject({
  shop_id: field.key('店铺编号'),
  shop_name: field.text('店铺名称'),
  /** The marketplace, such as 淘宝天猫. */
  shop_site: field.text('店铺站点'),
});

const warehouse = z.looseObject({
  wms_co_id: field.key('分仓编号'),
  name: field.text('分仓名称'),
  is_main: field.flag('是否为主仓'),
});

/** A shop that is enabled. */
export type JushuitanShop = z.output<typeof shop>;

/** A site that is enabled. Each has its own main, returns, receiving and defective warehouses. */
export type JushuitanWarehouse = z.output<typeof warehouse>;

interface Directory<Row> {
  id: string;
  path: string;
  row: z.ZodObject & z.ZodType<Row>;
  pageSize: number;
  key(row: Row): string;
}

export const SHOPS: Directory<JushuitanShop> = {
  id: 'jushuitan/shops',
  path: '/open/shops/query',
  row: shop,
  pageSize: 100,
  key: ({ shop_id }) => shop_id,
};

export const WAREHOUSES: Directory<JushuitanWarehouse> = {
  id: 'jushuitan/warehouses',
  path: '/open/wms/partner/query',
  row: warehouse,
  pageSize: 30,
  key: ({ wms_co_id }) => wms_co_id,
};

/** A short list that has no time filter, and is always read whole. */
export function directorySource<Row>(gateway: Gateway, { path, row, ...rest }: Directory<Row>): Source<Row> {
  const schema = pageOf<z.ZodType<Row>>(row);
  return pagedSource({
    ...rest,
    scope: gateway.scope,
    timeZone: gateway.timeZone,
    fields: typesOf(row),
    uniqueIds: true,
    concurrency: 1,
    async fetchPage({ page, pageSize, ...call }) {
      const biz = { page_index: page, page_size: pageSize };
      const { datas, data_count, has_next } = await gateway.request({ path, biz, schema }, call);
      return { records: datas, total: data_count, last: has_next === false };
    },
  });
}
