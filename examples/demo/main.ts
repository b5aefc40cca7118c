// Jobs 1 to 7 against fake servers. It never reads credentials, so it never reaches a real system.
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { createSync } from '@sync/core';
import { sqliteStore } from '@sync/sink-sqlite';
import { startFakes } from '../fakes/servers.ts';
import { heading, say, showRuns } from './terminal.ts';
import { allJobs, tour } from './tour.ts';
import { trade } from './trade.ts';
import { watch } from './watch.ts';

const { values: flags } = parseArgs({
  options: {
    watch: { type: 'boolean' },
    port: { type: 'string', default: '4700' },
    folder: { type: 'string', default: '.demo' },
  },
});

const file = join(flags.folder, 'demo.db');
await mkdir(flags.folder, { recursive: true });
for (const suffix of ['', '-wal', '-shm']) await rm(file + suffix, { force: true });

const erp = await startFakes({ materials: 1000, latencyMs: 120 });
const jobs = allJobs(erp);
const sync = createSync({ store: sqliteStore(file), strategies: Object.values(jobs) });
showRuns(sync);
try {
  await tour(sync, jobs, erp.fakes, flags.folder);
  await trade(erp, sqliteStore(file));
  heading('Every dataset is a SQL view. Try:');
  say(`sqlite3 ${file} "select number, name, unit_name, is_active from sync__materials limit 5"`);
  if (flags.watch) await watch(sync, erp.fakes, Number(flags.port));
} finally {
  await sync.close();
  await erp.close();
}
