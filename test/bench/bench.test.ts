import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { rowText } from './harness/table.ts';

test('runs every case at a tiny size, each checking what it stored, and prints a figure in every row', async () => {
  const main = fileURLToPath(new URL('main.ts', import.meta.url));
  const flags = ['--import=tsx', '--conditions=@sync/source'];
  const { stdout } = await promisify(execFile)(process.execPath, [
    ...flags,
    main,
    '--quick',
    '--databases=sqlite',
  ]);
  const [, , ...rows] = stdout.trim().split('\n');
  expect(stdout).toContain('| First load, SQLite |');
  for (const row of rows) expect(row.split(' | ')[1]).toMatch(/^\d/);
}, 300_000);

test.each([
  [[1, 1.2, 9], '**missed**'],
  [[0, 1.25, 9], 'met'],
  [[0, 2, 2], 'aim met'],
])('judges the repeats %j by their median: %s', (figures, verdict) => {
  const row = { work: 'Load', figures, unit: '×', must: { atLeast: 1.25 }, aim: { atLeast: 2 } };
  expect(rowText(row).split(' | ')[4]).toBe(verdict);
});
