import { defineStrategy, pagedSource, type Source, type TimeWindow, timeWindow, watermark } from '@sync/core';
import { expectTypeOf } from 'vitest';

declare const orders: { id: string; qty: number }[];

const byTime = pagedSource({
  id: 'orders',
  fetchPage: async ({ window }) => {
    expectTypeOf(window).toEqualTypeOf<TimeWindow | undefined>();
    return { records: orders };
  },
  key: (order) => order.id,
  cursor: timeWindow(),
});
expectTypeOf(byTime).toEqualTypeOf<Source<{ id: string; qty: number }>>();

const transformed = pagedSource({
  id: 'orders',
  lists: ['open', 'closed'],
  fetchPage: async ({ window, list }) => {
    expectTypeOf(window?.since).toEqualTypeOf<string | undefined>();
    expectTypeOf(list).toEqualTypeOf<'open' | 'closed'>();
    return { records: orders };
  },
  transform: () => async (rows, list) => rows.map((row) => ({ code: row.id, open: list === 'open' })),
  key: (order) => order.code,
  cursor: watermark<string>('id'),
});
expectTypeOf(transformed).toEqualTypeOf<Source<{ code: string; open: boolean }>>();

defineStrategy({
  name: 'orders',
  source: pagedSource({
    id: 'orders',
    fetchPage: async () => ({ records: orders }),
    key: (order) => order.id,
  }),
  map: (order) => ({ twice: order.qty * 2 }),
});

// @ts-expect-error: orders have no field "code"
pagedSource({ id: 'orders', fetchPage: async () => ({ records: orders }), key: (order) => order.code });
