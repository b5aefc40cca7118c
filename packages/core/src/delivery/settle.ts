import { SyncError } from '../base/errors.ts';
import type { Ledger, LedgerEntry } from '../dataset/ledger.ts';
import type { Delivery } from '../dataset/state.ts';
import type { Answers, DeliveryContext, Sent } from './context.ts';
import { isBaselined } from './position.ts';

function entryAfter(
  ledger: Ledger,
  sent: Sent,
  answers: Answers,
  before: LedgerEntry | undefined,
  now: number,
): LedgerEntry | undefined {
  const { key, version, data, deleted } = sent;
  const reason = answers.reasons.get(key);
  const remoteId = answers.remoteIds.get(key) ?? before?.remoteId;
  if (reason === undefined) {
    // An accepted change usually needs no entry. But without one, a baselined record that a retry has sent would still
    // show as baselined.
    const worthKeeping = remoteId !== undefined || isBaselined(ledger.delivery, version);
    return worthKeeping && !deleted ? { state: 'delivered', version, at: now, remoteId } : undefined;
  }
  const state = before?.state === 'dismissed' && before.version === version ? 'dismissed' : 'refused';
  return {
    state,
    version,
    at: before?.state === state ? before.at : now,
    remoteId,
    reason,
    change: { data, deleted },
  };
}

/** Writes the sink's answers to the ledger, in one commit with the progress that they make. */
export async function settle(
  { ledger, writer, tally }: DeliveryContext,
  sent: readonly Sent[],
  answers: Answers,
  progress: Partial<Delivery> = {},
): Promise<void> {
  const keys = new Set(sent.map(({ key }) => key));
  const stray = [...answers.reasons.keys()].find((key) => !keys.has(key));
  if (stray !== undefined) {
    throw new SyncError(
      'SINK_FAILED',
      `The sink rejected "${stray}", which it was not sent. Make it answer with each change's "key".`,
    );
  }
  const before = await ledger.get([...keys]);
  const now = writer.clock.now();
  const edits = new Map(
    sent.map((each) => [each.key, entryAfter(ledger, each, answers, before.get(each.key), now)]),
  );
  await ledger.save(progress, edits, before);
  tally.unrecorded = undefined;
  for (const [key, entry] of edits)
    if (entry?.state === 'refused' && before.get(key)?.state !== 'refused') tally.newRefusals++;
  tally.reason ??= answers.reasons.values().next().value;
}

/** The changes that entries hold because they were refused. */
export const refusedIn = (entries: ReadonlyMap<string, LedgerEntry>): Sent[] =>
  [...entries].flatMap(([key, { change, version }]) => (change ? [{ key, version, ...change }] : []));
