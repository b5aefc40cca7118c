import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/**
 * A folder whose disk can be filled: a small tmpfs where this user may mount one. Elsewhere a limit on the size of
 * the process's files stands in for it.
 */
export function smallDisk() {
  const folder = mkdtempSync(join(tmpdir(), 'sync-disk-'));
  const mounted = spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=32m', 'tmpfs', folder]).status === 0;
  const ballast = join(folder, 'ballast');
  onTestFinished(() => {
    if (mounted) execFileSync('umount', ['--lazy', folder]);
    rmSync(folder, { recursive: true });
  });
  return {
    folder,
    /** Leaves the process room for this many bytes; with none given, for as many as it likes. */
    leave(pid: number, bytes?: number): void {
      if (!mounted) return void execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${bytes ?? 'unlimited'}:`]);
      rmSync(ballast, { force: true });
      const { bavail, bsize } = statfsSync(folder);
      if (bytes !== undefined) writeFileSync(ballast, Buffer.alloc(Math.max(0, bavail * bsize - bytes)));
    },
  };
}
