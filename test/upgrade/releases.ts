import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { codeBlocks, root } from '../docs/markdown.ts';
import { installReleased } from './released.ts';

/**
 * Two folders that hold the same programs, written for 0.1.0: its README's as `readme.ts`, its examples, and
 * `host.ts`. In `released` they run on the packages of 0.1.0, and in `today` on those of this checkout.
 */
export function useReleases() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'sync-upgrade-')));
  const [released, today] = [join(folder, 'released'), join(folder, 'today')];
  afterAll(() => rmSync(folder, { recursive: true }));
  beforeAll(async () => {
    for (const path of [released, today]) mkdirSync(path);
    await installReleased(released);
    symlinkSync(join(root, 'node_modules'), join(today, 'node_modules'));
    writeFileSync(join(today, 'package.json'), JSON.stringify({ type: 'module' }));
    cpSync(join(released, 'examples'), join(today, 'examples'), { recursive: true });
    const [{ code }] = codeBlocks(relative(root, join(released, 'README.md')));
    for (const path of [released, today]) {
      writeFileSync(join(path, 'readme.ts'), `${code}\nprocess.kill(process.pid, 'SIGTERM');`);
      cpSync(join(import.meta.dirname, 'host.ts'), join(path, 'host.ts'));
    }
  }, 600_000);
  return { released, today };
}
