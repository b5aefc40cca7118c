import type { Source, Strategy, Sync } from '@sync/core';
import { expectTypeOf } from 'vitest';

declare const sync: Sync;
declare const receipts: Strategy<{ billno: string; qty: number }>;
declare const rows: Source<{ bill: string; received: string }>;

await sync.reconcile({
  left: { from: receipts, key: (receipt) => receipt.billno },
  right: { from: rows, key: async (row, { lookup }) => (await lookup(receipts, row.bill)).billno },
  compare: {
    qty: {
      left: (receipt) => expectTypeOf(receipt.qty).toBeNumber(),
      // @ts-expect-error: rows have no field "qty"
      right: (row) => row.qty,
    },
  },
});

await sync.reconcile({
  left: {
    from: 'receipts',
    where: (record) => expectTypeOf(record).toEqualTypeOf<Record<string, unknown>>(),
  },
  right: { from: rows },
});
