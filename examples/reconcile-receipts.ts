// Compares the ERP's receipt notices with a warehouse's spreadsheet and with Jushuitan, line by line.
// With --daily it stays up, does so after each night's full run, and sends the summary to DINGTALK_URL.
import { once } from 'node:events';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { defineStrategy, linesOf, type Sync } from '@sync/core';
import { dingTalkChannel } from '@sync/monitor';
import { fileSource, saveReconciliation, summarizeReconciliation } from '@sync/sink-file';
import type { Erp } from './erp.ts';
import { bookReceipts } from './fakes/warehouse.ts';
import { receiptJob } from './jobs/receipt-notices.ts';
import { runIfMain } from './run-if-main.ts';

export function reconciliationJob(erp: Pick<Erp, 'kapi' | 'jushuitan'>) {
  const inbound = defineStrategy({
    name: 'inbound',
    source: erp.jushuitan.purchaseReceipts(),
    schedule: '0 * * * *',
  });
  return { ...receiptJob(erp), inbound };
}

type Job = ReturnType<typeof reconciliationJob>;

// An empty part is a valid part of a key, so a row with no bill number has to be refused here.
const lineKey = (bill?: string | null, item?: string | null) => (bill && item ? [bill, item] : '');

/** Saves a workbook for each comparison in `folder`, and gives the results with their summaries. */
export async function reconcileReceipts(
  sync: Sync,
  { receipts, inbound }: Job,
  sheet: string,
  folder: string,
) {
  const ordered = linesOf(receipts, 'billentry');
  const results = {
    Warehouse: await sync.reconcile({
      left: { from: ordered, key: (line) => lineKey(line.header.billno, line.material_number) },
      right: {
        from: fileSource(sheet, { columns: ['Bill', 'SKU', 'Unit', 'Received'] }),
        key: (row) => lineKey(row.Bill, row.SKU),
      },
      compare: {
        qty: { left: (line) => line.qty, right: (row) => row.Received, sum: true, tolerance: '0.001' },
        unit: { left: () => '个', right: (row) => row.Unit },
      },
    }),
    Jushuitan: await sync.reconcile({
      left: { from: ordered, key: (line) => lineKey(line.header.billno, line.material_number) },
      right: {
        from: linesOf(inbound, 'items'),
        where: (line) => ['Confirmed', 'Archive'].includes(line.header.status ?? ''),
        key: (line) => lineKey(line.header.so_id, line.sku_id),
      },
      compare: {
        qty: { left: (line) => line.qty, right: (line) => line.qty, sum: true, tolerance: '0.001' },
        unit: { left: () => '个', right: (line) => line.unit },
      },
    }),
  };
  return Promise.all(
    Object.entries(results).map(async ([right, result]) => {
      const wording = {
        names: { left: 'ERP', right },
        keyHeadings: ['Bill', 'Item'],
        fieldHeadings: { qty: 'Quantity', unit: 'Unit' },
      };
      const workbook = join(folder, `receipts-${right.toLowerCase()}.xlsx`);
      await saveReconciliation(result, workbook, wording);
      return { result, workbook, summary: summarizeReconciliation(result, wording) };
    }),
  );
}

/** Calls `report` after each full run of the receipts, which is once a night and in one process only. */
export function afterEachNight(sync: Sync, { receipts }: Job, report: () => Promise<void>): void {
  sync.on('finished', ({ report: { strategy, mode, status } }) =>
    strategy === receipts.name && mode === 'full' && status === 'succeeded' ? report() : undefined,
  );
}

const sheet = process.env.WAREHOUSE_SHEET ?? '.demo/warehouse.csv';

await runIfMain(
  import.meta,
  async (erp) => {
    await mkdir('.demo', { recursive: true });
    if (erp.fakes && !process.env.WAREHOUSE_SHEET) await bookReceipts(erp.fakes, sheet);
    return reconciliationJob(erp);
  },
  async (sync, job) => {
    const { DINGTALK_URL: url, DINGTALK_SECRET: secret } = process.env;
    const chat = url ? dingTalkChannel({ url, secret }) : { send: console.log };
    const report = async () => {
      for (const { summary, workbook } of await reconcileReceipts(sync, job, sheet, '.demo'))
        await chat.send(`${summary}\n${workbook}`);
    };
    await report();
    if (!process.argv.includes('--daily')) return;
    afterEachNight(sync, job, () => report().catch(console.error));
    sync.start();
    await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  },
);
