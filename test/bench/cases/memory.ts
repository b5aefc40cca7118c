import { equal } from 'node:assert/strict';
import { ours } from '../contenders/ours.ts';
import type { Bench } from '../harness/bench.ts';
import { databaseNames, type Row, shown } from '../harness/table.ts';
import { yxcServer } from '../servers/yxc.ts';

// A container sets such a limit. With none, the peak mostly shows how idle the collector may be.
const SMALL_HEAP = '--max-old-space-size=96';

export default async function memory(bench: Bench): Promise<Row[]> {
  const materials = bench.size(1_000_000, 1000);
  const { site } = await bench.serve(yxcServer, { materials });
  const rows: Row[] = [];
  for (const kind of bench.databases()) {
    const load = (flags: string[]) =>
      bench.withDatabase(kind, async (database) => {
        const run = await bench.run(ours, { site, database, rateLimit: false }, flags);
        equal(run.result.created, materials);
        return run;
      });
    const [limited, free] = [await load([SMALL_HEAP]), await load([])];
    const work = `${shown(materials)} materials in a heap of 96 MB, ${databaseNames[kind]}`;
    rows.push(
      { work, figures: [limited.peakMb], unit: 'MB resident', must: { atMost: 180 }, aim: { atMost: 150 } },
      {
        work,
        figures: [limited.ms / free.ms],
        unit: '× the time with no limit',
        must: { atMost: 1.15 },
        detail: `${shown(limited.ms / 1000)} s; with no limit, ${shown(free.peakMb)} MB`,
      },
    );
  }
  return rows;
}
