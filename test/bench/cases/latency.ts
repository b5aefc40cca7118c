import { equal } from 'node:assert/strict';
import { loop } from '../contenders/loop.ts';
import { ours } from '../contenders/ours.ts';
import { recipe } from '../contenders/recipe.ts';
import type { Bench } from '../harness/bench.ts';
import { type Row, shown } from '../harness/table.ts';
import { yxcServer } from '../servers/yxc.ts';

export default async function latency(bench: Bench): Promise<Row[]> {
  const [materials, latencyMs] = [bench.size(10_000, 500), bench.size(400, 10)];
  const { site } = await bench.serve(yxcServer, { materials, latencyMs });
  const rounds = await bench.repeat(async () => {
    const byHand = await bench.withDatabase('sqlite', (database) => bench.run(loop, { site, database }));
    const run = await bench.withDatabase('sqlite', (database) => bench.run(ours, { site, database }));
    for (const count of [byHand.result, run.result.created]) equal(count, materials);
    return { byHand, run };
  });
  const byRecipe = await bench.run(recipe, await bench.serve(yxcServer, { materials }));
  const seconds = (side: 'run' | 'byHand') => shown(rounds.map((round) => round[side].ms / 1000));
  return [
    {
      work: `${shown(materials)} materials at ${latencyMs} ms a request`,
      figures: rounds.map(({ byHand, run }) => run.ms / byHand.ms),
      unit: "× the loop's time",
      must: { atMost: 0.52 },
      aim: { atMost: 0.45 },
      detail: `${seconds('run')} s and ${shown(rounds.map(({ run }) => run.result.requests))} requests of the minute's 500; loop ${seconds('byHand')} s; recipe ${shown(byRecipe.requests)} requests`,
    },
  ];
}
