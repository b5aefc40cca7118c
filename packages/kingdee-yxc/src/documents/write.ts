import { type Call, type DocumentAnswer, SyncError } from '@sync/core';
import { failedInBook, refusedByBook } from '../gateway/errors.ts';
import type { Gateway } from '../gateway/gateway.ts';
import { textOf } from './look-up.ts';

// The codes of the book's refusals are not published. "System error" may be one, or a fault after which a save lands.
const NAMES_A_RULE = /不能|不存在|不允许|重复|必填|必录|结账|关账|库存|审批/;
const NAMES_A_FAULT = /超时|繁忙|time.?out/i;

/** All that the book said, if it has certainly refused the call. */
function refusalIn(error: SyncError): string | undefined {
  const { description, description_cn, msg } = Object(error.reply);
  const said = [description, description_cn, msg].filter(Boolean).join(' ');
  const isRefusal = failedInBook(error) ? NAMES_A_RULE.test(said) : refusedByBook(error);
  return isRefusal && !NAMES_A_FAULT.test(said) ? said || error.message : undefined;
}

/** Makes one call that writes. It gives the ids that were written or the refusal, and throws if it cannot tell. */
export async function write(
  gateway: Gateway,
  path: string,
  json: object,
  call: Call,
): Promise<{ ids: string[]; refused?: string }> {
  try {
    const { ids, id_number_map } = Object(await gateway.request({ path, json, idempotent: false }, call));
    return { ids: [ids ?? Object.keys(id_number_map ?? {})].flat().map(textOf) };
  } catch (error) {
    const refused = error instanceof SyncError && refusalIn(error);
    if (refused) return { ids: [], refused };
    throw error;
  }
}

const surelyNotDone = (error: unknown): error is SyncError =>
  error instanceof SyncError &&
  (error.notCarriedOut || ['AUTH_FAILED', 'PERMISSION_DENIED', 'CLOCK_SKEW'].includes(error.code));

/** Works on documents side by side. One that fails costs no other its answer, so it throws only if all have failed. */
export async function each<D extends { key: string }>(
  documents: D[],
  work: (document: D) => Promise<DocumentAnswer>,
): Promise<DocumentAnswer[]> {
  const outcomes = await Promise.allSettled(documents.map(work));
  const errors = outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? [outcome.reason] : []));
  // The thrown error stands for the whole batch. If any document may have been saved, it must be that one's error, or
  // the engine would create it again.
  if (errors.length && errors.length === documents.length)
    throw errors.find((error) => !surelyNotDone(error)) ?? errors[0];
  return documents.flatMap(({ key }, index) => {
    const outcome = outcomes[index];
    if (outcome?.status === 'fulfilled') return outcome.value;
    return surelyNotDone(outcome?.reason) ? { key, refused: outcome.reason.message } : [];
  });
}
