import { differenceOf, flawOf } from './content.ts';
import type { DocumentTarget } from './document-sink.ts';
import type { DocumentStep, StoredDocument } from './document-system.ts';
import { type Case, type Conclusion, hasDocument, needsPerson, rankOf, type WriteCall } from './posting.ts';
import { recognise, says } from './recognise.ts';

/** The next call to make for a key, or where it stands if there is none. */
export type Decision = Conclusion | 'find' | WriteCall | DocumentStep;

const DELIVERED: Conclusion = { state: 'delivered' };

const LEFT_ALONE: Conclusion = {
  state: 'delivered',
  reason: 'New code would change this finished bill, so it was left as it is.',
  leftAlone: true,
};

/** Decides from the ledger's entry and the last look-up. It writes nothing, but notes what it learns in the case. */
export function decide(target: DocumentTarget, item: Case): Decision {
  if (!item.look) return withoutLooking(target, item) ?? 'find';
  const doubt = recognise(target, item);
  if (doubt) return doubt;
  const { stored, posting, data } = item;
  if (!stored && posting.remoteId === undefined) return obstacleOf(target, item) ?? attempt(item, 'create');
  if (!stored || stored.status === 'voided' || (stored.disabled && !posting.disabled)) {
    if (data === undefined) return DELIVERED;
    const fate = !stored ? 'deleted' : stored.disabled ? 'disabled' : 'voided';
    const cure = fate === 'disabled' ? 'Enable it there' : 'To make it again, name it in a retry';
    return needsPerson(
      fate === 'disabled' ? 'disabled' : 'removed',
      `The document was ${fate} in the system. ${cure}; or dismiss the record.`,
    );
  }
  if (rankOf(stored.status) > rankOf(posting.reached)) posting.reached = stored.status;
  if (data === undefined) return afterDelete(target, item, stored);
  const decision = withRecord(target, item, stored, data);
  if (typeof decision !== 'string' || posting.holder !== undefined) return decision;
  return needsPerson(
    'record-left',
    'The delete of its record waits for consent, so the document is taken no further.',
  );
}

function withoutLooking(target: DocumentTarget, item: Case): Conclusion | undefined {
  const { posting, data } = item;
  // A baselined master record has the same number that we would give it, such as a material's code, so it can be found
  // and updated.
  const inherited = target.kind === 'master' && posting.excused === 'baselined' && posting.sent !== undefined;
  if (posting.remoteId === undefined && !posting.intent)
    return posting.watchUntil || inherited ? undefined : obstacleOf(target, item);
  const { finished, sent, sourceChanged, watchUntil } = posting;
  return finished && !watchUntil && data !== sent && !sourceChanged ? LEFT_ALONE : undefined;
}

/** Why a key that has no document is not to get one. */
function obstacleOf(target: DocumentTarget, item: Case): Conclusion | undefined {
  const { key, data, posting } = item;
  if (posting.excused === 'dismissed' && posting.sourceChanged)
    return needsPerson(
      'changed-since-dismissed',
      'It was dismissed, and has changed since. Dismiss it again, or name it in a retry.',
    );
  const relative = [...item.others.values()].find(
    ({ excused, excusedAs }) => excused && excusedAs === undefined,
  );
  const excused = posting.excused ?? relative?.excused;
  if (excused) return { state: excused };
  if (data === undefined || posting.holder === undefined) return DELIVERED;
  const flaw = flawOf(target, key, data);
  return elsewhere(item) ?? (flaw ? { state: 'refused', reason: flaw } : undefined);
}

/** The outcome for a key whose source record has a document under another number. */
function elsewhere({ others, posting }: Case): Conclusion | undefined {
  const [number, other] = [...others].find(([, entry]) => hasDocument(entry)) ?? [];
  if (!other) return undefined;
  const id = other.remoteId === undefined ? '' : `, with the id ${other.remoteId}`;
  const reason = `Its source record has the document ${number}${id}, and gets no second one.`;
  if (other.state === 'unknown') return { state: 'unknown', reason };
  if (other.leftAlone && !posting.sourceChanged) return { ...LEFT_ALONE, reason };
  return needsPerson('has-another', `${reason} To replace that, remove it and name this one in a retry.`);
}

/**
 * Asks for the call. If this run has already made it, concludes from its answer instead, so that no call is repeated.
 */
function attempt({ answers }: Case, call: WriteCall | DocumentStep): Decision {
  const answer = answers.get(call);
  if (!answer) return call;
  if (answer.refused !== undefined) return { state: 'refused', reason: answer.refused };
  if (answer.lost !== undefined)
    return { state: 'unknown', reason: `The ${call} got no answer. ${answer.lost}` };
  return { state: 'refused', reason: `The system accepted the ${call}, but does not show it.` };
}

/** Why a document must not be written to, if a person has had a hand in it or it was not stored as sent. */
function interferenceOf(
  target: DocumentTarget,
  { posting }: Case,
  stored: StoredDocument,
): Conclusion | undefined {
  const difference = differenceOf(target, posting.sent as string, stored.content);
  if (difference) {
    posting.handedOver = true;
    return needsPerson(
      'edited',
      `The document was edited, or not stored as sent: ${difference}. Correct it there.`,
    );
  }
  if (stored.status === 'reopened' || rankOf(stored.status) < rankOf(posting.reached))
    return needsPerson(
      'reopened',
      'The document was un-audited or sent back. Finish it there, or dismiss the record.',
    );
  if (posting.handedOver)
    return needsPerson(
      'unfinished',
      'The document says what was sent again. Finish it there, or retry the record.',
    );
  return undefined;
}

function afterDelete(target: DocumentTarget, item: Case, stored: StoredDocument): Decision {
  const { disabled, sourceChanged, inApproval, leftInDeploy } = item.posting;
  if (disabled) return DELIVERED;
  if (target.kind === 'bill' && rankOf(stored.status) > 0 && !sourceChanged) return LEFT_ALONE;
  const mayRemove =
    target.onDelete === 'remove' && !(leftInDeploy && target.kind === 'bill' && rankOf(stored.status) > 0);
  if (!mayRemove || (inApproval && stored.status === 'submitted'))
    return needsPerson(
      'record-left',
      'Its record was cancelled, deleted or renumbered, but the document still exists. Remove it there, or dismiss the record.',
    );
  if (item.answers.has('withdraw')) return attempt(item, 'withdraw');
  return interferenceOf(target, item, stored) ?? 'withdraw';
}

function withRecord(target: DocumentTarget, item: Case, stored: StoredDocument, data: string): Decision {
  const { posting } = item;
  const current = says(target, stored, data);
  if (current && !says(target, stored, posting.sent))
    Object.assign(posting, { sent: data, handedOver: true });
  if (posting.sent === data && posting.holder !== undefined) posting.sourceChanged = undefined;
  const changed = posting.sent !== data || !!posting.disabled;

  const rival = elsewhere(item);
  if (posting.holder !== undefined && posting.holder !== posting.origin) {
    if (!rival && (!changed || target.kind === 'master')) posting.origin = posting.holder;
    else if (changed)
      return needsPerson(
        'made-for-another',
        'The document under this number was made for another source record.',
      );
  }
  if (posting.disabled && rival) return rival;

  if (changed && target.update && (target.kind === 'master' || stored.status === 'saved')) {
    const flaw = flawOf(target, item.key, data);
    return (
      interferenceOf(target, item, stored) ??
      (flaw ? { state: 'refused', reason: flaw } : attempt(item, 'update'))
    );
  }
  if (changed && (posting.sourceChanged || posting.disabled)) {
    const difference = differenceOf(target, data, stored.content) ?? 'in a field that is not read back';
    return needsPerson(
      'record-changed',
      `The record has changed, and the document, which is ${stored.status}, cannot be: ${difference}. Correct it there, or dismiss the record.`,
    );
  }
  return onward(target, item, stored) ?? (changed ? LEFT_ALONE : DELIVERED);
}

/** What a document that has not come far enough, or does not say what was sent, needs next. */
function onward(target: DocumentTarget, item: Case, stored: StoredDocument): Decision | undefined {
  const { posting, answers } = item;
  const goal = Math.min(rankOf(posting.until), rankOf(target.until));
  if (rankOf(stored.status) >= goal && says(target, stored, posting.sent)) {
    Object.assign(posting, { handedOver: undefined, inApproval: undefined });
    return undefined;
  }
  const interference = interferenceOf(target, item, stored);
  if (interference) return interference;
  if (stored.status === 'saved' && target.steps.includes('submit')) return attempt(item, 'submit');
  const audit = answers.get('audit');
  // An audit that is accepted and leaves the bill submitted was one level of several.
  const accepted = audit && audit.refused === undefined && audit.lost === undefined;
  if (audit?.inApproval || answers.get('submit')?.inApproval || (accepted && stored.status === 'submitted'))
    posting.inApproval = true;
  if (!posting.inApproval) return attempt(item, 'audit');
  return { state: 'awaiting-approval', reason: audit?.refused ?? posting.reason };
}
