import { createSync, defineStrategy, fromRecords, linesOf, memoryStore } from '@sync/core';
import { expect, onTestFinished, test } from 'vitest';

const over = (records) => fromRecords(() => records, { key: (record) => record.id });

async function synced(...strategies) {
  const sync = createSync({ store: memoryStore(), strategies });
  onTestFinished(() => sync.close());
  await sync.runAll();
  return sync;
}

test("a dataset's lines are compared with a live source through a mapping table", async () => {
  const entries = [
    { item: 'A', qty: 0.1 },
    { item: 'A', qty: 0.2 },
    { item: 'B', qty: 5 },
  ];
  const receipts = defineStrategy({ name: 'receipts', source: over([{ id: 'R1', entries }]) });
  const codes = defineStrategy({
    name: 'codes',
    source: over([
      { id: 'w-a', item: 'A' },
      { id: 'w-b', item: 'B' },
    ]),
  });
  const sync = await synced(receipts, codes);
  const warehouse = over([
    { id: 1, bill: 'R1', sku: 'w-a', received: '0.30' },
    { id: 2, bill: 'R1', sku: 'w-b', received: '4' },
    { id: 3, bill: 'R1', sku: 'w-c', received: '1' },
  ]);
  const result = await sync.reconcile({
    left: { from: linesOf(receipts, 'entries'), key: (line) => [line.header.id, line.item] },
    right: {
      from: warehouse,
      key: async (row, { lookup }) => [row.bill, (await lookup(codes, row.sku)).item],
    },
    compare: { qty: { left: (line) => line.qty, right: (row) => row.received, sum: true } },
  });
  expect(result).toMatchObject({
    matched: 1,
    different: [{ key: ['R1', 'B'], fields: [{ difference: '1' }] }],
    unkeyed: [{ side: 'right', code: 'LOOKUP_MISSED', record: { sku: 'w-c' } }],
  });
});

test('an audit finds what the source has added, changed, removed and repeated since the last run', async () => {
  const items = ['kept', 'changed', 'removed', 'repeated'].map((id) => ({ id, name: id }));
  const source = over(items);
  const sync = await synced(defineStrategy({ name: 'items', source }));
  const audit = () => sync.reconcile({ left: { from: 'items' }, right: { from: source } });
  expect((await audit()).matched).toBe(4);

  items.splice(1, 2, { id: 'changed', name: 'new' }, { id: 'added' }, { id: 'repeated' });
  expect(await audit()).toMatchObject({
    matched: 1,
    onlyLeft: [{ key: 'removed' }],
    onlyRight: [{ key: 'added' }],
    different: [{ key: 'changed', fields: [{ field: 'name', left: 'changed', right: 'new' }] }],
    duplicates: [{ key: 'repeated', leftCount: 1, rightCount: 2 }],
  });
});

test('a dataset that was never published is an error, not an empty side', async () => {
  const source = over([{ id: 'a' }]);
  const sync = createSync({ store: memoryStore(), strategies: [defineStrategy({ name: 'items', source })] });
  onTestFinished(() => sync.close());
  const reconciling = sync.reconcile({ left: { from: 'items' }, right: { from: source } });
  await expect(reconciling).rejects.toMatchObject({ code: 'NOT_PUBLISHED' });
});
