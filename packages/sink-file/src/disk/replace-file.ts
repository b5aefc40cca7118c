import { randomBytes } from 'node:crypto';
import { mkdir, open, readdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { SyncError } from '@sync/core';

const DRAFT_SUFFIX = /^\.[0-9a-f]{12}\.tmp$/;

/** Writes a file beside `path`, then renames it, so that readers see the old file or the whole new one. */
export async function replaceFile(
  path: string,
  content: AsyncIterable<string | Uint8Array>,
  signal?: AbortSignal,
): Promise<void> {
  // A link stays a link, and a private file stays private.
  const target = await realpath(path).catch(() => path);
  const old = await stat(target).catch(() => undefined);
  const draft = join(dirname(target), `.${basename(target)}.${randomBytes(6).toString('hex')}.tmp`);
  const startedAt = Date.now();
  try {
    await mkdir(dirname(target), { recursive: true });
    const file = await open(draft, 'wx', old?.mode);
    try {
      if (old) await file.chmod(old.mode).catch(unlessSupported);
      await writeFile(file, content, { signal });
      await file.sync();
    } finally {
      await file.close();
    }
    signal?.throwIfAborted();
    await rename(draft, target);
    await syncFolder(dirname(target)).catch(unlessSupported);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    signal?.throwIfAborted();
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    throw new SyncError(
      'SINK_FAILED',
      `Could not write ${path}: ${error.message}. Check the folder's rights and free space, and that no program holds the file open.`,
      { cause: error },
    );
  }
  // The file is in place. A temporary file that cannot be removed now is tried again next time.
  await removeDrafts(target, startedAt).catch(() => {});
}

/** Windows and network shares have no modes, and cannot flush a folder. */
function unlessSupported(error: NodeJS.ErrnoException): void {
  if (!['EPERM', 'EACCES', 'EISDIR', 'EINVAL', 'ENOTSUP'].includes(error.code ?? '')) throw error;
}

async function syncFolder(path: string): Promise<void> {
  const folder = await open(path);
  await folder.sync().finally(() => folder.close());
}

/** Removes what a killed process left half written. */
async function removeDrafts(target: string, before: number): Promise<void> {
  const prefix = `.${basename(target)}`;
  for (const name of await readdir(dirname(target))) {
    if (!name.startsWith(prefix) || !DRAFT_SUFFIX.test(name.slice(prefix.length))) continue;
    const draft = join(dirname(target), name);
    if ((await stat(draft)).mtimeMs < before) await rm(draft);
  }
}
