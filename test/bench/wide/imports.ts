import { equal } from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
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

const CONFIG = `import { createSync, memoryStore, type Store } from './sync-core.mjs';
const store: Store = memoryStore();
export default createSync({ store, strategies: [] });`;

/** `syncctl status`, from the start of its process, with a configuration in TypeScript. */
export async function status() {
  const config = fileURLToPath(new URL('sync.config.ts', import.meta.url));
  writeFileSync(config, CONFIG);
  const { syncctl } = await import(new URL('sync-cli.mjs', import.meta.url).href);
  process.stdout.write = () => true;
  equal(await syncctl(['status', '--config', config]), 0);
  return { ms: performance.now() };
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
  const starts = await bench.repeat(() => bench.run(status, null));
  return [...rows, { work: '`syncctl status`', figures: starts.map(({ ms }) => ms), unit: 'ms' }];
}
