import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

export { all } from '../packages/core/test/engine/helpers.ts';

/** A folder that lasts for one test. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'sync-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
