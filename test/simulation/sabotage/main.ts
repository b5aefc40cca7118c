import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { sabotages } from './sabotages.ts';

// Runs the simulation once for each sabotage, or for those named, and fails unless it catches every one.

const HISTORIES = 5000;
const simulation = fileURLToPath(new URL('../main.ts', import.meta.url));
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(sabotages);

console.log('| Sabotage | First seed to fail | Promise broken |\n|---|---|---|');
for (const name of names) {
  const args = [
    ...process.execArgv,
    simulation,
    '--kind',
    sabotages[name]?.kind ?? 'reads',
    '--sabotage',
    name,
    '--count',
    String(HISTORIES),
  ];
  const { stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  // A crash is no catch: only a broken promise counts.
  const [, seed, promise] = /^Seed (\d+) breaks "(.+?)"/.exec(stderr) ?? [];
  console.log(`| ${name} | ${seed ?? 'NOT CAUGHT'} | ${promise ?? ''} |`);
  if (seed) continue;
  console.error(stderr);
  process.exitCode = 1;
}
