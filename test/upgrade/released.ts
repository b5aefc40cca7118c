import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { root } from '../docs/markdown.ts';
import { pnpm, run, runWith } from '../packaging/run.ts';

/** The commit that was released as 0.1.0. */
export const RELEASED = 'b2f7f4a';

export const hasHistory =
  spawnSync('git', ['cat-file', '-e', `${RELEASED}^{commit}`], { cwd: root }).status === 0;

/** Installs 0.1.0 in an empty folder. */
export async function installReleased(folder: string): Promise<void> {
  await run(root, 'git', 'archive', '--output', join(folder, 'released.tar'), RELEASED);
  await run(folder, 'tar', '-xf', 'released.tar');
  await pnpm(folder, 'install', '--frozen-lockfile', '--prefer-offline');
}

/** Runs a program of a release's folder, with `cwd` for its files. */
export function runProgram(path: string, cwd: string, variables: Record<string, string>, ...args: string[]) {
  const loader = join(root, 'node_modules/tsx/dist/loader.mjs');
  return runWith(variables)(cwd, 'node', '--conditions=@sync/source', '--import', loader, path, ...args);
}
