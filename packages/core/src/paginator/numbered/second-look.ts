import pLimit from 'p-limit';
import { abortScope } from '../../base/abort.ts';
import { toSyncError } from '../../base/errors.ts';
import { decodeKey, encodeKey, type Key, usableKey } from '../../idempotency/key.ts';
import type { ReadContext } from '../../source/source.ts';
import { countFetch } from '../count-fetch.ts';
import type { PagedSettings } from './options.ts';
import { readLists } from './read-lists.ts';

type Id = string | string[];

// A scan misses a record that moves to a page already read. Three scans all miss it only if it keeps moving.
const SCANS_WHILE_MOVING = 3;

/** Which of the records that a full read lacked are still there: asked by id, or else by reading again. */
export async function secondLook<Row, Window, List, T>(
  settings: PagedSettings<Row, Window, List, T>,
  ids: readonly Id[],
  context: ReadContext,
): Promise<Key[]> {
  const answers = await askById(settings, ids, context);
  const found: Key[] = ids.filter((_, index) => answers[index]);
  const sought = new Set(ids.filter((_, index) => answers[index] === undefined).map(encodeKey));
  const everything = { ...context, cursor: undefined, range: undefined, checkpoint: undefined };

  for (let scans = 0, again = true; again && sought.size > 0 && scans < SCANS_WHILE_MOVING; scans++) {
    again = false;
    for await (const { records, disturbed } of readLists(settings, everything)) {
      again ||= disturbed;
      for (const record of records) {
        const id = usableKey(() => (settings.idOf ?? settings.key)(record));
        if (id !== undefined && sought.delete(id)) found.push(decodeKey(id));
      }
      if (sought.size === 0) break;
    }
  }
  return found;
}

async function askById<Row, Window, List, T>(
  { id, exists, width }: PagedSettings<Row, Window, List, T>,
  ids: readonly Id[],
  context: ReadContext,
): Promise<(boolean | undefined)[]> {
  if (!exists) return [];
  const scope = abortScope(context.signal);
  try {
    const scoped = { ...context, signal: scope.signal };
    return await pLimit(width()).map(ids, (missing) => countFetch(scoped, (call) => exists(missing, call)));
  } catch (error) {
    context.signal.throwIfAborted();
    throw toSyncError(error, 'SOURCE_FAILED', `"${id}" could not tell whether a record still exists`);
  } finally {
    scope.end();
  }
}
