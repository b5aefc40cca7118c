import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { bundle } from '../crash/bundle.ts';
import { createDatabase } from '../servers/databases.ts';

test('memory and saved state stay flat over 200,000 rows with details and a slow sink', {
  timeout: 300_000,
}, async () => {
  const { path, remove } = await bundle(new URL('./large-run.ts', import.meta.url));
  const { url, drop } = await createDatabase();
  onTestFinished(() => drop().then(remove));
  const { stdout } = await promisify(execFile)(process.execPath, [
    '--expose-gc',
    '--max-old-space-size=96',
    path,
    url,
  ]);
  const { delivered, heapMb, stateBytes } = JSON.parse(stdout);
  expect(delivered).toBe(200_000);
  expect(heapMb.length).toBeGreaterThan(10);
  // The records come to 37 MB as JSON.
  expect(Math.max(...heapMb) - heapMb[0]).toBeLessThan(8);
  expect(Math.max(...stateBytes)).toBeLessThan(64_000);
});
