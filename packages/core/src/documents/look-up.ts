import { abortable } from '../base/abort.ts';
import { SyncError, toSyncError } from '../base/errors.ts';
import type { Access } from './access.ts';
import type { StoredDocument, WantedDocument } from './document-system.ts';
import type { Case } from './posting.ts';
import { numberOf } from './recognise.ts';

/**
 * Looks documents up, and notes the answer in each case. `onTrial` is looked up by number and not by id, to test
 * whether the system keeps our numbers.
 */
export async function lookUp(access: Access, cases: readonly Case[], onTrial?: Case): Promise<void> {
  const { ledger, clock } = access;
  const wanted = cases.map((item) => {
    const { remoteId, intent, sent } = item.posting;
    const unproven = remoteId === undefined && intent && !ledger.numbering.kept;
    return {
      key: item.key,
      record: JSON.parse(item.data ?? intent?.data ?? sent ?? '{}'),
      id: item === onTrial ? undefined : remoteId,
      lostAt: unproven ? new Date(intent.since) : undefined,
    };
  });
  const at = clock.now();
  const found = await find(access, wanted);
  // A document under the number of another key is that key's, however alike the two are.
  const strays = [...found.values()].flat().filter((stored) => numberOf(stored) !== stored.key);
  const taken = await ledger.known(strays.map(numberOf));
  for (const item of cases) {
    const isFree = (stored: StoredDocument) =>
      stored.id === item.posting.remoteId || numberOf(stored) === item.key || !taken.has(numberOf(stored));
    item.look = { at, found: found.get(item.key)?.filter(isFree) ?? [] };
  }
}

/** What the system has for each of the wanted documents, by key. */
export async function find(
  { target, call }: Pick<Access, 'target' | 'call'>,
  wanted: WantedDocument<unknown>[],
): Promise<Map<string, StoredDocument[]>> {
  let given: readonly StoredDocument[];
  try {
    call.signal.throwIfAborted();
    given = await abortable(target.find(wanted, call), call.signal);
  } catch (error) {
    call.signal.throwIfAborted();
    throw toSyncError(error, 'SINK_FAILED', `Looking documents up in "${target.id}" failed`);
  }
  const found = new Map(wanted.map(({ key }) => [key, [] as StoredDocument[]]));
  if (
    !Array.isArray(given) ||
    given.some((stored) => !found.has(stored?.key) || !stored.id || !stored.content)
  ) {
    throw new SyncError(
      'SINK_FAILED',
      `"find" of "${target.id}" must give a list of { key, id, status, content }, each with the key that it was asked for.`,
    );
  }
  for (const stored of given) found.get(stored.key)?.push({ ...stored, id: String(stored.id) });
  return found;
}
