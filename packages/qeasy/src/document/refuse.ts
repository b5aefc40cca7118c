import { SyncError } from '@sync/core';

/** The error for a part of the metadata that has no translation. `path` is as in `source.request[2].value`. */
export const untranslatable = (path: string, reason: string): SyncError =>
  new SyncError('INVALID_OPTION', `Cannot import ${path}: ${reason}.`);
