import { equal } from 'node:assert/strict';
import { ours } from '../contenders/ours.ts';
import type { Bench } from '../harness/bench.ts';
import { databaseNames, type Row, shown } from '../harness/table.ts';
import { type YxcSite, yxcServer } from '../servers/yxc.ts';

// V8 collects sooner when its heap has a lower limit, which shows how much of the peak is garbage.
const SMALL_HEAP = '--max-old-space-size=1024';

export default async function memory(bench: Bench): Promise<Row[]> {
  const [few, many] = [bench.size(100_000, 100), bench.size(1_000_000, 1000)];
  const small = await bench.serve(yxcServer, { materials: few });
  const large = await bench.serve(yxcServer, { materials: many });
  const rows: Row[] = [];
  for (const kind of bench.databases()) {
    const peakOf = (site: YxcSite, count: number, flags?: string[]) =>
      bench.withDatabase(kind, async (database) => {
        const { result, peakMb } = await bench.run(ours, { site, database, rateLimit: false }, flags);
        equal(result.created, count);
        return peakMb;
      });
    const [smallMb, largeMb] = [await peakOf(small.site, few), await peakOf(large.site, many)];
    const work = `Peak memory, ${shown(many)} materials, ${databaseNames[kind]}`;
    rows.push(
      { work, figures: [largeMb], unit: 'MB', must: { atMost: 256 } },
      {
        work,
        figures: [largeMb / smallMb],
        unit: `× that of ${shown(few)}`,
        must: { atMost: 1.25 },
        detail: `${shown(smallMb)} MB for ${shown(few)}`,
      },
      { work, figures: [await peakOf(large.site, many, [SMALL_HEAP])], unit: `MB with \`${SMALL_HEAP}\`` },
    );
  }
  return rows;
}
