import { type Revision, revisionOf } from '../dataset/dataset.ts';
import { type LedgerEntry, LedgerReader, type LedgerSource, SET_ASIDE } from '../dataset/ledger.ts';
import { fromLedger, fromNote, notedIn, type RejectedRecord, troubledAt } from '../dataset/set-aside.ts';
import type { Delivery, DeliveryState } from '../dataset/state.ts';
import { stateOf } from '../dataset/state-of.ts';
import { recognise } from '../delivery/attach.ts';
import { isBaselined } from '../delivery/position.ts';
import { RUNS_KEPT, reportOf } from '../run/conclude.ts';
import type { Node } from '../run/host.ts';
import type { Sink } from '../sink/sink.ts';
import type { Entry } from '../store/store.ts';

/** Where a record stands with its destination. */
export interface DeliveryTrace {
  state: DeliveryState;
  /** Since when. For a record that was delivered before the oldest run that is kept, when it was staged. */
  at: Date;
  /** The destination's id for it, if the sink gave one. */
  remoteId: string | undefined;
  /** Why it is not delivered. */
  reason: string | undefined;
}

/** What has happened to one record. */
export interface Trace<T> {
  /** Its states that are still kept, oldest first. */
  history: Revision<T>[];
  /** Set while it is set aside, by `map`, `schema`, a look-up, a duplicate key or the sink. */
  setAside: RejectedRecord | undefined;
  /** Set while it would be set aside on the source's side, had a person not dismissed it. */
  dismissed?: RejectedRecord;
  /** None if the strategy has no sink, or nothing under this key has ever been due to it. */
  delivery: DeliveryTrace | undefined;
}

export async function trace<T>(node: Node, key: string): Promise<Trace<T>> {
  const { stored, strategy } = node;
  const head = await stored.head();
  const state = stateOf(head);
  const history = state?.published ? await stored.history('records', state.published.changedIn, key) : [];
  const troubled = [...(await troubledAt(stored, notedIn(head), [key]))];
  const ours = await progressAt(strategy.sink, { stored, version: head.version, state: state ?? {} });
  const entry = (
    await new LedgerReader({ stored, version: head.version, state: { delivery: ours } }).get([key])
  ).get(key);

  const standing = troubled.find(([, { problem }]) => !problem.dismissed);
  const refused =
    entry && SET_ASIDE.some((name) => name === entry.state) ? fromLedger(key, entry) : undefined;
  let delivery = strategy.sink && (await deliveryOf(node, ours, history.at(-1), entry));
  const dismissed = standing ? undefined : troubled[0]?.[1].problem;
  if (dismissed && strategy.sink && !refused)
    delivery = {
      state: 'dismissed',
      at: new Date(dismissed.since),
      remoteId: entry?.remoteId,
      reason: dismissed.reason,
    };
  return {
    history: history.map((each) => revisionOf<T>(state?.uid ?? '', each)),
    setAside: standing ? fromNote(...standing) : refused,
    ...(dismissed && troubled[0] && { dismissed: fromNote(...troubled[0]) }),
    delivery,
  };
}

/**
 * The stored progress, if it belongs to this sink's destination. The destination is asked for its name only if the
 * sink's id is new.
 */
async function progressAt(sink: Sink<unknown> | undefined, dataset: LedgerSource) {
  const { delivery } = dataset.state;
  if (!sink || !delivery) return undefined;
  const same =
    delivery.ids.includes(sink.id) ||
    (await recognise(sink, dataset, new AbortController().signal).then(
      ({ same }) => same,
      // A trace is wanted most when the destination cannot be reached.
      () => false,
    ));
  return same ? delivery : undefined;
}

async function deliveryOf(
  node: Node,
  delivery: Delivery | undefined,
  latest: Entry | undefined,
  entry: LedgerEntry | undefined,
): Promise<DeliveryTrace | undefined> {
  const { remoteId, reason } = entry ?? {};
  if (entry && entry.version >= (latest?.version ?? 0))
    return { state: entry.state, at: new Date(entry.at), remoteId, reason };
  if (!latest) return undefined;
  const { version, deleted, writtenAt } = latest;
  const as = (state: DeliveryState, at: number) => ({ state, at: new Date(at), remoteId, reason: undefined });
  if (!delivery || version > delivery[deleted ? 'deletes' : 'upserts'].since) return as('pending', writtenAt);
  if (isBaselined(delivery, version)) return as('baselined', delivery.baseline?.at ?? writtenAt);
  if (deleted && version <= delivery.attachedAt) return undefined;
  return as('delivered', (await deliveredAt(node, version)) ?? writtenAt);
}

/** The ledger keeps no entry for most records, so the time is that of the first run that delivered the version. */
async function deliveredAt({ stored }: Node, version: number): Promise<number | undefined> {
  const runs = (await stored.runs(RUNS_KEPT)).map(reportOf);
  const reachesBack = runs.length < RUNS_KEPT || (runs.at(-1)?.version ?? 0) < version;
  const delivering = runs.filter((run) => run.version >= version && run.delivered > 0);
  const run = delivering.findLast(({ status }) => status === 'succeeded') ?? delivering[0];
  return run && reachesBack ? run.startedAt.getTime() + run.durationMs : undefined;
}
