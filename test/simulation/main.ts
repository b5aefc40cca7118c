import { register } from 'node:module';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { patched } from './sabotage/patch.ts';
import type { Counts } from './world/faults.ts';

const { values } = parseArgs({
  options: {
    seed: { type: 'string', default: '1' },
    count: { type: 'string', default: '100000' },
    trace: { type: 'boolean', default: false },
    kind: { type: 'string', default: 'reads' },
    sabotage: { type: 'string' },
    'keep-going': { type: 'boolean', default: false },
  },
});
const [first, count] = [Number(values.seed), Number(values.count)];
const histories = {
  reads: './history.ts',
  deploys: './deploys/history.ts',
  documents: './documents/history.ts',
}[values.kind];
if (!histories || !Number.isSafeInteger(first) || !Number.isSafeInteger(count) || first < 0 || count < 1) {
  throw new RangeError(
    'Usage: simulate [--kind reads|deploys|documents] [--seed first] [--count histories] [--trace] [--keep-going] [--sabotage name]',
  );
}

// Most schemas here check one set of options and die with their process, so compiling them costs more than it saves.
z.config({ jitless: true });
// The patch must be in place before anything loads the engine.
if (values.sabotage) register('./sabotage/hooks.mjs', import.meta.url, { data: patched(values.sabotage) });
const { simulate } = await import(histories);
const { failureOf } = await import('./replay.ts');

const totals: Counts = new Map();
let [played, failed] = [0, 0];

function progress(): string {
  const { user, system } = process.cpuUsage();
  return `${played} histories from seed ${first}, ${failed} failed, ${Math.round((user + system) / 1e6)} CPU seconds`;
}

function fail(error: unknown): void {
  console.error(failureOf(first + played, error, values.kind, values.sabotage));
  failed++;
  process.exitCode = 1;
}
process.on('unhandledRejection', fail);
// Ctrl-C ends it after the history in hand, with the figures so far.
let interrupted = false;
process.once('SIGINT', () => {
  interrupted = true;
});

while (played < count && !interrupted && (!failed || values['keep-going'])) {
  const counts = await simulate(first + played, values.trace ? console.log : undefined).catch(fail);
  for (const [event, times] of counts ?? []) totals.set(event, (totals.get(event) ?? 0) + times);
  if (++played % 2000 === 0 && played < count) console.log(progress());
}

for (const event of [...totals.keys()].sort()) console.log(String(totals.get(event)).padStart(10), event);
console.log(progress());
