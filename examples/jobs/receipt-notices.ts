// Job 5: receipt notices, pulled to compare with the warehouse. With --probe it looks, and stores nothing.
import { defineStrategy, probe } from '@sync/core';
import type { Erp } from '../erp.ts';
import { runIfMain } from '../run-if-main.ts';

export function receiptJob({ kapi }: Pick<Erp, 'kapi'>) {
  const receipts = defineStrategy({
    name: 'receipts',
    // Each tenant's administrator names its own API.
    source: kapi.receiptNotices({ path: '/kapi/v2/dtog/im/im_purreceivebill/getList_01' }),
    schedule: { incremental: '0-59/5 7-22 * * *', full: '15 4 * * *' },
  });
  return { receipts };
}

await runIfMain(import.meta, async (erp) => {
  const job = receiptJob(erp);
  if (!process.argv.includes('--probe')) return job;
  console.log(await probe(job.receipts.source, { limit: 10 }));
  return {};
});
