import { equal } from 'node:assert/strict';
import { ours } from '../contenders/ours.ts';
import type { Bench } from '../harness/bench.ts';
import { databaseNames, type Row, shown } from '../harness/table.ts';
import { yxcServer } from '../servers/yxc.ts';

// As a container sets one. Without a limit, the peak mostly shows how idle the garbage collector may be.
const HEAP_LIMIT = '--max-old-space-size=96';

export default async function memory(bench: Bench): Promise<Row[]> {
  const materials = bench.size(1_000_000, 1000);
  const { site } = await bench.serve(yxcServer, { materials });
  const rows: Row[] = [];
  for (const kind of bench.databases()) {
    const load = (flags?: string[]) =>
      bench.withDatabase(kind, async (database) => {
        const run = await bench.run(ours, { site, database, rateLimit: false }, flags);
        equal(run.result.created, materials);
        return run;
      });
    const [free, limited] = [await load(), await load([HEAP_LIMIT])];
    const work = `${shown(materials)} materials under \`${HEAP_LIMIT}\`, ${databaseNames[kind]}`;
    rows.push(
      {
        work,
        figures: [limited.peakMb],
        unit: 'MB resident',
        must: { atMost: 180 },
        aim: { atMost: 150 },
        detail: `${shown(free.peakMb)} MB with no limit`,
      },
      { work, figures: [limited.ms / free.ms], unit: '× the time with no limit', must: { atMost: 1.15 } },
    );
  }
  return rows;
}
