import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Sync, SyncError } from '@sync/core';
import { createJiti } from 'jiti';

const isSync = (value: unknown): value is Sync => typeof Object(value).runAll === 'function';

/** The sync that a configuration file exports as its default, or that the function there gives. */
export async function loadSync(path: string): Promise<Sync> {
  const file = resolve(path);
  const invalid = (problem: string, cause?: unknown) =>
    new SyncError('INVALID_OPTION', `${file} ${problem}`, { cause });
  if (!existsSync(file)) throw invalid('does not exist. Create it, or name another file with --config.');
  let sync: unknown;
  try {
    const exported = await createJiti(import.meta.url).import(file, { default: true });
    sync = typeof exported === 'function' ? await exported() : exported;
  } catch (error) {
    throw invalid(`could not be loaded: ${error instanceof Error ? error.message : error}`, error);
  }
  if (isSync(sync)) return sync;
  throw invalid(
    'must have a sync, or a function that gives one, as its default: export default createSync({ … }).',
  );
}
