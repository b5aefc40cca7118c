import { appendFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createSync, memoryStore, readAll } from '@sync/core';
import { fileSource } from '@sync/sink-file';
import { expect, test } from 'vitest';
import { bookReceipts } from '../../examples/fakes/warehouse.ts';
import { mappingJob } from '../../examples/mapping-table.ts';
import { afterEachNight, reconcileReceipts, reconciliationJob } from '../../examples/reconcile-receipts.ts';
import { scratchFolder } from '../support.ts';
import { virtualErp } from './support.ts';

test('a material with no warehouse code is set aside by name, and goes through once the sheet has it', async () => {
  const { fakes, connect } = virtualErp({ clock: undefined, disabledShare: 0 });
  const folder = scratchFolder();
  const sheet = join(folder, 'codes.csv');
  const [unmapped, ...mapped] = fakes.yxc.materials.all();
  await writeFile(
    sheet,
    ['ERP code;Warehouse code', ...mapped.map(({ number }, i) => `${number};00${i}`)].join('\n'),
  );
  const job = mappingJob(connect(), sheet, folder);
  const sync = createSync({ store: memoryStore(), strategies: Object.values(job) });
  const skusIn = async (file) => (await readAll(fileSource(join(folder, file)))).map(({ sku }) => sku);

  await sync.runAll();
  for (const strategy of [job.warehouseItems, job.labels]) {
    expect(await sync.rejectedRecords(strategy)).toMatchObject([
      { reason: expect.stringContaining(unmapped.number) },
    ]);
  }
  expect(await skusIn('warehouse-items.xlsx')).toHaveLength(19);

  await rm(join(folder, 'labels.csv'));
  await sync.runAll();
  expect(await skusIn('labels.csv')).toHaveLength(19);

  await appendFile(sheet, `\n${unmapped.number};000999`);
  await sync.runAll();
  expect(await skusIn('warehouse-items.xlsx')).toContain('000999');
  expect(await skusIn('labels.csv')).toContain('000999');
  expect(await sync.rejectedRecords(job.labels)).toEqual([]);
});

async function booked() {
  const { clock, fakes, connect } = virtualErp();
  const folder = scratchFolder();
  const sheet = join(folder, 'warehouse.csv');
  const planted = await bookReceipts(fakes, sheet);
  const job = reconciliationJob(connect());
  const sync = createSync({ store: memoryStore(), strategies: Object.values(job), clock, pollMs: 3_600_000 });
  await clock.run(sync.runAll());
  return { clock, sync, job, sheet, folder, planted };
}

test('reconciling against the spreadsheet and Jushuitan finds exactly the planted differences', async () => {
  const { sync, job, sheet, folder, planted } = await booked();
  const only = ({ bill, sku }, more = {}) => [{ key: [bill, sku], ...more }];
  const reports = await reconcileReceipts(sync, job, sheet, folder);
  expect(reports).toHaveLength(2);
  for (const { result } of reports) {
    expect(result).toMatchObject({
      matched: result.totals.left.records - 3,
      onlyLeft: only(planted.missed),
      onlyRight: only(planted.extra),
      different: only(planted.short, { fields: [{ field: 'qty', difference: '2' }] }),
      duplicates: only(planted.twice),
      unkeyed: [{ side: 'right' }],
    });
  }
});

test('the daily report follows the full run before dawn, and no other', async () => {
  const { clock, sync, job } = await booked();
  const times = [];
  afterEachNight(sync, job, async () => void times.push(new Date(clock.now()).toISOString().slice(0, 16)));
  sync.start();
  await clock.advance(30 * 3_600_000);
  expect(times).toEqual(['2026-03-01T20:15', '2026-03-02T20:15']);
});
