import { type Call, pagedSource, type Source } from '@sync/core';
import { z } from 'zod';
import type { Gateway } from '../gateway/gateway.ts';
import { integer, keyText, pageOf, text } from '../gateway/values.ts';
import { type SourceSettings, weeklyWindows } from './windows.ts';

const item = z.looseObject({
  sku_id: keyText,
  /** Survives a change of `sku_id`. */
  autoid: text,
  i_id: text,
  name: text,
  unit: text,
  /** 1 enabled, 0 standby, -1 disabled. */
  enabled: integer,
  sku_code: text,
  properties_value: text,
  category: text,
  sale_price: text,
  cost_price: text,
  modified: text,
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
    fields: { sale_price: 'decimal', cost_price: 'decimal' },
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
