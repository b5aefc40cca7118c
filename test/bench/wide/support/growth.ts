import type { Bench } from '../../harness/bench.ts';
import type { Program } from '../../harness/processes.ts';
import { databaseNames, type Row, shown } from '../../harness/table.ts';
import type { Sample, Trial } from './rig.ts';

const storeNames = { memory: 'memory', ...databaseNames };

export type StoreKind = keyof typeof storeNames;

/** One piece of work on one store, at both sizes. */
interface Pair {
  store: StoreKind;
  small: Sample;
  large: Sample;
}

const msEach = ({ ms, items }: Sample) => ms / items;
const growthOf = ({ small, large }: Pair) => msEach(large) / msEach(small);
const timeText = (ms: number) => (ms < 1 ? `${shown(ms * 1000)} µs` : `${shown(ms)} ms`);

function rowOf(pairs: Pair[]): Row {
  const { work, item } = (pairs[0] as Pair).large;
  const most = (figure: (sample: Sample) => number) => Math.max(...pairs.map(({ large }) => figure(large)));
  const costs = pairs.map(({ store, large }) => `${storeNames[store]} ${timeText(msEach(large))}`);
  const reads = most((one) => one.reads / one.items);
  const readsText = reads < 1 ? `${shown(1000 * reads)} per 1,000` : shown(reads);
  return {
    work,
    figures: [Math.max(...pairs.map(growthOf))],
    unit: '×',
    must: { atMost: 2 },
    detail: `Per ${item}: ${costs.join(', ')}. Store calls: ${readsText}. Stall: ${shown(most(({ stallMs }) => Math.ceil(stallMs)))} ms`,
  };
}

/**
 * Runs a program at a size and at a tenth of it, on each store. A row's figure is how much more one item costs at
 * the full size, on the store where that is worst: about 1 if the cost follows the job, and 10 if it follows its square.
 */
export async function growth(
  bench: Bench,
  program: Program<Trial, { samples: Sample[] }>,
  size: number,
  kinds: StoreKind[] = ['memory', 'sqlite', 'postgres', 'mysql'],
): Promise<Row[]> {
  const pairs: Pair[] = [];
  for (const store of kinds.filter((kind) => kind === 'memory' || bench.databases([kind]).length)) {
    const run = (size: number) =>
      store === 'memory'
        ? bench.run(program, { size })
        : bench.withDatabase(store, (database) => bench.run(program, { database, size }));
    const [small, large] = [await run(size / 10), await run(size)];
    pairs.push(
      ...large.samples.map((large, index) => ({ store, large, small: small.samples[index] as Sample })),
    );
  }
  const works = new Set(pairs.map(({ large }) => large.work));
  return [...works].map((work) => rowOf(pairs.filter(({ large }) => large.work === work)));
}
