import type { Bench } from '../harness/bench.ts';
import type { Row } from '../harness/table.ts';
import { timed } from '../harness/timed.ts';

const PEERS = [
  'kingdee-yxc',
  'kingdee-cloud',
  'sink-sqlite',
  'sink-postgres',
  'sink-mysql',
  'sink-jushuitan',
  'sink-file',
  'monitor',
  'bullmq',
  'qeasy',
  'cli',
];

/** Imports compiled packages in turn, and times the last. */
export async function importing(names: string[]) {
  let ms = 0;
  for (const name of names)
    ({ ms } = await timed(() => import(new URL(`sync-${name}.mjs`, import.meta.url).href)));
  return { ms };
}

export default async function imports(bench: Bench): Promise<Row[]> {
  const rows: Row[] = [];
  for (const names of [
    ['core'],
    ...PEERS.slice(0, bench.size(PEERS.length, 1)).map((name) => ['core', name]),
  ]) {
    const rounds = await bench.repeat(() => bench.run(importing, names));
    const work = `Importing \`@sync/${names.at(-1)}\`${names.length > 1 ? ', after core' : ''}`;
    rows.push({ work, figures: rounds.map(({ ms }) => ms), unit: 'ms' });
  }
  return rows;
}
