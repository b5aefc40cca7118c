import { equal } from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { query } from '../../servers/databases.ts';
import { withSync } from '../contenders/store.ts';
import type { Bench } from '../harness/bench.ts';
import { databaseNames, type Row, shown } from '../harness/table.ts';
import { timed } from '../harness/timed.ts';
import { feed, material, materialsOf } from './support/data.ts';
import { inFolder, type Trial } from './support/rig.ts';

/** Opens a store of format 1, and makes the first run, which converts the dataset and its view. */
export function upgrade({ database, size }: Required<Trial>) {
  const materials = materialsOf(feed(size, material).source);
  return withSync(database, [materials], async (sync) => {
    const opening = await timed(() => sync.status());
    const run = await timed(() => sync.run(materials, { mode: 'full' }));
    equal(run.result.unchanged, size);
    const [shownInView] = await query(database, 'select count(number) as n from sync__materials');
    equal(Number(shownInView?.n), size);
    return { openMs: opening.ms, runMs: run.ms };
  });
}

export default async function migration(bench: Bench): Promise<Row[]> {
  // Not at the top: the measured processes load this file too, and this needs the checkout.
  const helper = new URL('../../upgrade/released.ts', import.meta.url).href;
  const { hasHistory, installReleased, runProgram } = await import(helper);
  if (!hasHistory) return [];
  const size = bench.size(1_000_000, 100);
  return inFolder(async (released) => {
    await installReleased(released);
    cpSync(join(import.meta.dirname, '..'), join(released, 'test/today'), { recursive: true });
    const rows: Row[] = [];
    for (const kind of bench.databases()) {
      const upgraded = (size: number) =>
        bench.withDatabase(kind, async (database) => {
          await runProgram(
            join(released, 'test/today/wide/support/load.ts'),
            released,
            {},
            database,
            `${size}`,
          );
          return bench.run(upgrade, { database, size });
        });
      const [small, large] = [await upgraded(size / 10), await upgraded(size)];
      rows.push({
        work: `The first run on ${shown(size)} records that 0.1.0 stored, ${databaseNames[kind]}`,
        figures: [large.runMs / small.runMs / 10],
        unit: '×',
        must: { atMost: 2 },
        detail: `${shown(large.runMs / 1000)} s, after ${shown(large.openMs)} ms to open the store`,
      });
    }
    return rows;
  });
}
