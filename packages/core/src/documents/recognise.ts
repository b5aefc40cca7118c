import { DAY_MS } from '../base/clock.ts';
import { differenceOf } from './content.ts';
import { type DocumentTarget, SETTLE_MS } from './document-sink.ts';
import type { StoredDocument } from './document-system.ts';
import { type Case, type Conclusion, needsPerson, withoutDocument } from './posting.ts';

const WATCH_MS = DAY_MS;

export const numberOf = ({ number, key }: StoredDocument): string => number ?? key;

/** Whether a stored document says what this record, as JSON, would have it say. */
export const says = (
  target: DocumentTarget,
  { content }: StoredDocument,
  data: string | undefined,
): boolean => data !== undefined && !differenceOf(target, data, content);

/**
 * Works out from a look-up which document is ours, and what became of a write in doubt, and notes both in the case.
 * Gives an outcome if that cannot be told, in which case nothing may be written.
 */
export function recognise(target: DocumentTarget, item: Case): Conclusion | undefined {
  item.stored = undefined;
  if (!item.look) return undefined;
  const matches = matchesOf(target, item, item.look.found);
  const standing = matches.filter(({ status }) => status !== 'voided');
  if (standing.length > 1) {
    const ids = standing.map(({ id }) => id).join(', ');
    return needsPerson(
      'twins',
      `${standing.length} documents answer to this number, with the ids ${ids}. Remove all but one.`,
    );
  }
  const { posting } = item;
  if (!standing.length) {
    const gone = [posting.remoteId ?? [], matches.map(({ id }) => id)].flat();
    const withdrawn = posting.intent?.write === 'withdraw';
    if (withdrawn || (posting.named && (posting.reached || (gone.length && !posting.intent)))) {
      item.posting = withoutDocument(posting, gone);
      return undefined;
    }
  }
  const stored = standing[0] ?? matches.find(({ id }) => id === posting.remoteId) ?? matches[0];
  if (!stored) return afterNone(target, item);
  return adopt(target, item, stored) ?? afterFinding(target, item, stored);
}

function matchesOf(target: DocumentTarget, { key, posting }: Case, found: readonly StoredDocument[]) {
  const { remoteId, intent, former = [] } = posting;
  // If ours has kept its number, one that only looks like it is someone else's.
  const mayBeRenumbered =
    remoteId === undefined && !found.some((stored) => numberOf(stored) === key && stored.status !== 'voided');
  const isMatch = (stored: StoredDocument) =>
    stored.id === remoteId ||
    // If the system returns a number that differs only in case, it ignores case, and our save might overwrite that
    // document.
    numberOf(stored).toLowerCase() === key.toLowerCase() ||
    (mayBeRenumbered && says(target, stored, intent?.data));
  const wanted = found.filter(
    (stored) => isMatch(stored) && !(stored.status === 'voided' && former.includes(stored.id)),
  );
  return [...new Map(wanted.map((stored) => [stored.id, stored])).values()];
}

/** The outcome `unknown`, unless the look-up began after the write could last have landed. */
function inDoubt({ settleMs }: DocumentTarget, { posting: { intent, reason }, look, answers }: Case) {
  if (!intent || (look?.at ?? 0) >= intent.at + (settleMs || SETTLE_MS)) return undefined;
  const answer = answers.get(intent.write);
  const why = answer?.lost ?? 'The system does not show it yet.';
  const told = `It is not known whether the ${intent.write} was carried out. It is being looked for. ${why}`;
  return { state: 'unknown', reason: answer ? told : (reason ?? told) } satisfies Conclusion;
}

function afterNone(target: DocumentTarget, item: Case): Conclusion | undefined {
  const { posting } = item;
  if (posting.reached) posting.intent = undefined;
  if (!posting.intent) return undefined;
  const decided = target.settleMs === false && posting.named && posting.remoteId === undefined;
  const doubt = decided ? undefined : inDoubt(target, item);
  if (doubt) return doubt;
  if (posting.remoteId !== undefined)
    return needsPerson(
      'unreadable',
      'It was saved, but cannot be found. Check that the account may read what it writes.',
    );
  if (target.settleMs === false && !decided)
    return needsPerson(
      'unanswered',
      'Its create got no answer, and it cannot be found. If it is not there, name it in a retry.',
    );
  const watchUntil = (item.look?.at ?? 0) + WATCH_MS;
  item.posting = { ...posting, intent: undefined, sent: posting.intent.data, watchUntil };
  return undefined;
}

/** Takes a document for ours if the ledger holds its id, or if it says what we sent or would send. */
function adopt(target: DocumentTarget, item: Case, stored: StoredDocument): Conclusion | undefined {
  const { posting, data } = item;
  if (stored.id === posting.remoteId) return undefined;
  const candidates = [posting.intent?.data, posting.sent, data].filter((text) => text !== undefined);
  const sent = candidates.find((text) => says(target, stored, text));
  if (sent === undefined) {
    const difference = differenceOf(target, candidates[0] ?? '{}', stored.content);
    return needsPerson(
      'number-taken',
      `The document with the id ${stored.id} has this number, and other content: ${difference}. Correct or remove it, or dismiss the record.`,
    );
  }
  // If we had already seen a document under this number with another id, a person has replaced it.
  const handedOver = posting.reached ? true : posting.handedOver;
  item.posting = {
    ...posting,
    remoteId: stored.id,
    sent,
    until: posting.until ?? target.until,
    handedOver,
    excused: undefined,
  };
  return undefined;
}

function afterFinding(target: DocumentTarget, item: Case, stored: StoredDocument): Conclusion | undefined {
  const { posting } = item;
  item.stored = stored;
  posting.reached ??= 'saved';
  posting.failures = undefined;
  const { intent } = posting;
  if (intent?.write === 'update') {
    const shows = posting.disabled ? !stored.disabled : !says(target, stored, posting.sent);
    if (shows && says(target, stored, intent.data))
      Object.assign(posting, { sent: intent.data, disabled: undefined });
    else if (inDoubt(target, item)) return inDoubt(target, item);
  }
  if (intent?.write === 'withdraw') {
    if (stored.disabled) posting.disabled = true;
    else if (inDoubt(target, item)) return inDoubt(target, item);
  }
  posting.intent = undefined;
  if (numberOf(stored) === item.key) return undefined;
  return needsPerson(
    'renumbered',
    `The system holds it under the number ${numberOf(stored)}, so it cannot be found by its own.`,
  );
}
