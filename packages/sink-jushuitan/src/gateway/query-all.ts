import type { Call } from '@sync/core';
import type { z } from 'zod';
import type { Gateway } from './gateway.ts';
import { pageOf } from './values.ts';

/** Every row of a query that gives only a few pages, for a look-up. */
export async function queryAll<Row>(
  gateway: Gateway,
  { path, row, pageSize }: { path: string; row: z.ZodType<Row>; pageSize: number },
  filter: object,
  call: Call,
): Promise<Row[]> {
  const schema = pageOf(row);
  const rows: Row[] = [];
  for (let page_index = 1; ; page_index++) {
    const biz = { page_index, page_size: pageSize, ...filter };
    const { datas, has_next = datas.length === pageSize } = await gateway.request(
      { path, biz, schema },
      call,
    );
    rows.push(...datas);
    if (!has_next || !datas.length) return rows;
  }
}
