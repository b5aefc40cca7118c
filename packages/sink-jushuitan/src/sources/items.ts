import { type Call, pagedSource, type Source } from '@sync/core';
import { z } from 'zod';
import type { Gateway } from '../gateway/gateway.ts';
import { pageOf } from '../gateway/values.ts';
import { field, typesOf } from './fields.ts';
import { type SourceSettings, weeklyWindows } from './windows.ts';

const item = z.looseObject({
  sku_id: field.code('商品编码'),
  /** Survives a change of `sku_id`. */
  autoid: field.id('唯一编号'),
  i_id: field.text('款式编码'),
  name: field.text('商品名称'),
  unit: field.text('单位'),
  /** 1 enabled, 0 standby, -1 disabled. */
  enabled: field.integer('是否启用'),
  sku_code: field.text('国标码'),
  properties_value: field.text('颜色及规格'),
  category: field.text('分类'),
  sale_price: field.decimal('销售价'),
  cost_price: field.decimal('成本价'),
  modified: field.date('修改时间'),
});

/** An item as Jushuitan holds it. */
export type JushuitanItem = z.output<typeof item>;

export const ITEMS_PER_PAGE = 100;
const itemPage = pageOf(item);

export const queryItems = (gateway: Gateway, filter: object, call: Call) =>
  gateway.request(
    {
      path: '/open/sku/query',
      biz: { page_index: 1, page_size: ITEMS_PER_PAGE, ...filter },
      schema: itemPage,
    },
    call,
  );

export const itemsSource = (gateway: Gateway, settings: SourceSettings): Source<JushuitanItem> =>
  pagedSource({
    id: 'jushuitan/items',
    scope: { ...gateway.scope, earliest: settings.earliest.getTime() },
    timeZone: gateway.timeZone,
    indexes: ['sku_id', 'i_id'],
    fields: typesOf(item),
    key: ({ sku_id }: JushuitanItem) => sku_id,
    idOf: ({ autoid, sku_id }) => autoid || sku_id,
    uniqueIds: true,
    sortKey: ({ modified }) => modified,
    pageSize: ITEMS_PER_PAGE,
    concurrency: gateway.width,
    cursor: weeklyWindows(settings),
    async fetchPage({ page, pageSize, window, ...call }) {
      const filter = { page_index: page, page_size: pageSize, ...(window && gateway.modifiedIn(window)) };
      const { datas, data_count, has_next } = await queryItems(gateway, filter, call);
      return { records: datas, total: data_count, last: has_next === false };
    },
  });
