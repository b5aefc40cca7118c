import { equal } from 'node:assert/strict';
import { floor } from '../contenders/floor.ts';
import { loop } from '../contenders/loop.ts';
import { ours } from '../contenders/ours.ts';
import type { Bench } from '../harness/bench.ts';
import { databaseNames, type Row, shown } from '../harness/table.ts';
import { withServerUsage, yxcServer } from '../servers/yxc.ts';

export default async function firstLoad(bench: Bench): Promise<Row[]> {
  const materials = bench.size(200_000, 500);
  const { site } = await bench.serve(yxcServer, { materials });
  const pace = (runs: { ms: number; cpuMs: number }[]) =>
    `${shown(runs.map(({ ms }) => (materials / ms) * 1000))} rows/s, ${shown(runs.map(({ cpuMs }) => cpuMs / 1000))} s of CPU`;

  const floors = await bench.repeat(() => withServerUsage(site, () => bench.run(floor, { site })));
  const rows: Row[] = [
    {
      work: `The floor, ${shown(materials)} materials`,
      figures: floors.map(({ serverCpuMs, ms }) => (100 * serverCpuMs) / ms),
      unit: '% of a core for the server',
      detail: pace(floors),
    },
  ];

  for (const kind of bench.databases(['sqlite', 'postgres'])) {
    const name = databaseNames[kind];
    const rounds = await bench.repeat(async () => {
      const byHand = await bench.withDatabase(kind, (database) => bench.run(loop, { site, database }));
      return bench.withDatabase(kind, async (database) => {
        const run = () => bench.run(ours, { site, database, rateLimit: false });
        const [first, again] = [await run(), await run()];
        for (const count of [byHand.result, first.result.created, again.result.unchanged])
          equal(count, materials);
        equal(again.result.version, first.result.version);
        return { byHand, first, again };
      });
    });
    rows.push(
      {
        work: `First load, ${name}`,
        figures: rounds.map(({ byHand, first }) => byHand.ms / first.ms),
        unit: "× the loop's speed",
        must: { atLeast: kind === 'sqlite' ? 1.3 : 0.9 },
        aim: { atLeast: kind === 'sqlite' ? 2 : 1.25 },
        detail: `${pace(rounds.map(({ first }) => first))}; loop ${pace(rounds.map(({ byHand }) => byHand))}`,
      },
      {
        work: `The same run again, ${name}`,
        figures: rounds.map(({ first, again }) => first.ms / again.ms),
        unit: "× the first's speed",
        must: { atLeast: 1.3 },
        aim: { atLeast: 2 },
        detail: `${pace(rounds.map(({ again }) => again))}; no record rewritten`,
      },
      {
        work: `Event loop in the first load, ${name}`,
        figures: rounds.map(({ first }) => first.delayMs),
        unit: 'ms at p99',
        must: { atMost: 50 },
        aim: { atMost: 20 },
        detail: `longest ${shown(rounds.map(({ first }) => first.longestDelayMs))} ms; loop ${shown(rounds.map(({ byHand }) => byHand.delayMs))} ms at p99`,
      },
    );
  }
  return rows;
}
