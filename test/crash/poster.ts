// The host process that gets killed while it posts: poster.ts <database>. Its parent is the source and the ERP.
import { createSync, defineDocumentSink, defineStrategy, fromRecords, systemClock } from '@sync/core';
import { ask, listen, openDatabase } from './child.ts';

const { store } = await openDatabase(process.argv[2] ?? '', 'unused');
const call = (name: string) => (documents: unknown[], step: unknown) =>
  ask<[]>('call', { name, documents, step: name === 'advance' ? step : undefined });

const bills = defineStrategy({
  name: 'bills',
  source: fromRecords(() => ask<{ id: string }[]>('orders', {}), { key: (order) => order.id }),
  map: ({ id }) => ({ no: `B${id}`, qty: Number(id) }),
  key: (bill) => bill.no,
  sink: defineDocumentSink({
    id: 'books',
    until: 'audited',
    batchSize: 3,
    concurrency: 3,
    find: call('find'),
    create: call('create'),
    advance: call('advance'),
  }),
});

let ahead = 0;
const clock = { ...systemClock, now: () => Date.now() + ahead };
const sync = createSync({ store, strategies: [bills], leaseMs: 5000, pollMs: 50, clock });
listen(async (aheadMs) => {
  ahead = aheadMs;
  return sync.run(bills, { allowMassWrite: true }).catch((error) => error.report);
});
