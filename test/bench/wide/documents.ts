import { equal } from 'node:assert/strict';
import { defineDocumentSink, defineStrategy, groupsOf, type StoredDocument, sum } from '@sync/core';
import type { Bench } from '../harness/bench.ts';
import { feed } from './support/data.ts';
import { growth } from './support/growth.ts';
import { type Trial, withRig } from './support/rig.ts';

/** A system that answers at once, so that the time is the engine's. */
function instantBooks() {
  const bills = new Map<string, StoredDocument>();
  return defineDocumentSink({
    id: 'books',
    until: 'audited',
    steps: ['audit'],
    batchSize: 100,
    find: async (wanted) => wanted.flatMap(({ key }) => bills.get(key) ?? []),
    create: async (documents) =>
      documents.map(({ key, record }) => {
        bills.set(key, { key, id: key, status: 'saved', content: record });
        return { key, id: key };
      }),
    advance: async (documents) => documents.map(({ key }) => ({ key, status: 'audited' })),
  });
}

export function documents(trial: Trial) {
  const { size } = trial;
  const row = (n: number, qty = '1.5') => ({ id: String(n), sku: `SKU${n % (size / 5)}`, qty });
  const [erp, shop] = [feed(size, row), feed(size / 10, row)];
  const stock = defineStrategy({ name: 'stock', source: erp.source });
  const levels = defineStrategy({
    name: 'levels',
    source: groupsOf(stock, ({ sku }) => sku),
    map: ({ key, records }) => ({ sku_id: key, qty: sum(records.map(({ qty }) => qty)) }),
  });
  const bills = defineStrategy({ name: 'bills', source: shop.source, sink: instantBooks() });

  return withRig(trial, [stock, levels, bills], async ({ sync, measure, calls }) => {
    await sync.run(stock);
    await measure('`groupsOf` with `sum`', size, 'record', async () =>
      equal((await sync.run(levels)).created, size / 5),
    );
    await calls('Changing one record, and reading its group again', 10, async (index) => {
      erp.edits.push(row(index, '2'));
      await sync.run(stock);
      equal((await sync.run(levels)).fetched, 1);
    });
    await measure('Posting and auditing documents', size / 10, 'document', async () =>
      equal((await sync.run(bills, { allowMassWrite: true })).delivered, size / 10),
    );
    await calls('Posting one more document', 10, async (index) => {
      shop.edits.push(row(size + index));
      equal((await sync.run(bills)).delivered, 1);
    });
  });
}

export default (bench: Bench) => growth(bench, documents, bench.size(100_000, 100));
