import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createSync, defineStrategy, fromRecords } from '@sync/core';
import { sqliteStore } from '@sync/sink-sqlite';
import { fakeYxc } from '@sync/testing';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../support.ts';
import { runExample } from './support.ts';

async function countIn(file, name) {
  const strategy = defineStrategy({ name, source: fromRecords(() => [], { key: String }) });
  const sync = createSync({ store: sqliteStore(file), strategies: [strategy] });
  onTestFinished(() => sync.close());
  return sync.dataset(name).count();
}

test.each([
  ['jobs/currencies.ts', [], '人民币'],
  ['jobs/materials.ts', [], /'skus' .* 300 .* 300 /],
  ['jobs/auxiliary-data.ts', [], '颜色1'],
  ['jobs/item-master.ts', [], 'SP00012 is'],
  ['jobs/receipt-notices.ts', ['--probe'], 'z.'],
  ['jobs/stock-levels.ts', [], /'levels' .* 8 .* 8 /],
  ['jobs/sales-orders.ts', [], /'2025-06' .* \d+/],
  ['jobs/shipments.ts', [], /'deliveries' .* 3 +│\n/],
  ['mapping-table.ts', [], '"codes" has no record with the key "SP'],
  ['reconcile-receipts.ts', [], 'receipts-jushuitan.xlsx'],
])('%s runs by itself against the fakes', async (file, args, shown) => {
  expect(await runExample(file, { args })).toMatch(shown);
});

test('an example reaches the account book whose credentials are in the environment', async () => {
  const book = fakeYxc({ materials: 37 });
  const { url, close } = await book.listen();
  onTestFinished(close);
  const { clientId, clientSecret, outerInstanceId } = book.credentials;
  const env = {
    YXC_BASE_URL: url,
    YXC_CLIENT_ID: clientId,
    YXC_CLIENT_SECRET: clientSecret,
    YXC_OUTER_INSTANCE_ID: outerInstanceId,
  };
  const cwd = scratchFolder();
  await runExample('jobs/materials.ts', { env, cwd });
  expect(await countIn(join(cwd, 'sync.db'), 'materials')).toBe(37);
  await expect(runExample('jobs/auxiliary-data.ts', { env })).rejects.toThrow('needs the K3_ variables');
});

test('the demo leaves a store that has followed its edits, and ends with the refused item delivered', async () => {
  const cwd = scratchFolder();
  const shown = await runExample('demo/main.ts', { cwd });
  expect(await countIn(join(cwd, '.demo/demo.db'), 'materials')).toBe(998);
  expect(readdirSync(join(cwd, '.demo'))).toEqual(
    expect.arrayContaining(['receipts-warehouse.xlsx', 'receipts-jushuitan.xlsx']),
  );
  expect(shown.match(/^ {2}(edited|disabled|deleted) /gm)).toHaveLength(5);
  expect(shown).toMatch(/Set aside: SP\d+: .*特殊字符[\s\S]*Jushuitan has 1000 items; SP\d+ is .*（新款）/);
  expect(shown).toMatch(/K3 holds 1 bill with the number JST-OUT-\d+: audited/);
  expect(shown).toContain('and Jushuitan now holds 19');
}, 120_000);
