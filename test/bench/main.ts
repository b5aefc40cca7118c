// pnpm bench [part of a case's name…] [--quick] [--repeats 3] [--databases sqlite,postgres] [--profile folder]
// To add a case, put a file in cases/ whose default export is a `Case`. cases/incremental.ts is a whole example.
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { databaseKinds } from '../servers/databases.ts';
import { createBench } from './harness/bench.ts';
import { createLauncher, filesIn, load } from './harness/processes.ts';
import { header, rowText } from './harness/table.ts';

const { values, positionals: filters } = parseArgs({
  allowPositionals: true,
  options: {
    quick: { type: 'boolean', default: false },
    repeats: { type: 'string', default: '3' },
    databases: { type: 'string', default: databaseKinds.join() },
    profile: { type: 'string' },
  },
});
const settings = {
  quick: values.quick,
  repeats: Number(values.repeats),
  databases: values.databases.split(','),
  nodeFlags: values.profile ? ['--cpu-prof', `--cpu-prof-dir=${resolve(values.profile)}`] : [],
};
if (!(settings.repeats >= 1)) throw new Error('--repeats takes a number, at least 1.');

const cases = ['cases', 'wide'].flatMap(filesIn);
const chosen = cases.filter((file) => !filters.length || filters.some((filter) => file.includes(filter)));
if (!chosen.length) throw new Error(`No case matches. There are: ${cases.join(', ')}.`);

const launcher = await createLauncher();
console.log(header);
for (const file of chosen) {
  const bench = createBench(launcher, settings);
  try {
    for (const row of await (await load(file)).default(bench)) console.log(rowText(row));
  } catch (error) {
    console.error(`${file} failed:`, error);
    process.exitCode = 1;
  } finally {
    await bench.close();
  }
}
launcher.remove();
