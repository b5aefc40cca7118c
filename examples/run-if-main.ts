import { createSync, type Strategy, type Sync } from '@sync/core';
import { connect } from './erp.ts';

type Connection = Awaited<ReturnType<typeof connect>>;

/** If the file is the one that was started: runs its strategies once, prints what they did, then calls `after`. */
export async function runIfMain<Job extends Record<string, Strategy>>(
  file: ImportMeta,
  define: (erp: Connection) => Job | Promise<Job>,
  after?: (sync: Sync, job: Job, erp: Connection) => Promise<unknown>,
): Promise<void> {
  if (process.argv[1] !== file.filename) return;
  const erp = await connect();
  try {
    const job = await define(erp);
    const sync = createSync({ store: erp.store, strategies: Object.values(job) });
    try {
      console.table(await sync.runAll(), [
        'strategy',
        'mode',
        'requests',
        'created',
        'updated',
        'deleted',
        'rejected',
        'delivered',
      ]);
      await after?.(sync, job, erp);
    } finally {
      await sync.close();
    }
  } finally {
    await erp.close();
  }
}
