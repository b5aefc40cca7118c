import type { Need } from '../base/need.ts';
import { LedgerReader } from '../dataset/ledger.ts';
import { type PageOptions, sealed, unsealed } from '../dataset/position.ts';
import type { State } from '../dataset/state.ts';
import { stateOf } from '../dataset/state-of.ts';
import { isDocumentSink } from '../documents/document-sink.ts';
import type { Node } from '../run/host.ts';
import type { DeliveryTrace } from './trace.ts';

const WAITING = ['needs-person', 'refused', 'awaiting-approval', 'unknown'] as const;

/** A document that sending it again would not finish. */
export interface WaitingDocument<T> extends DeliveryTrace {
  key: string;
  state: (typeof WAITING)[number];
  /** For `needs-person`: why. */
  need: Need | undefined;
  /** Its record, or its last value if it has left the dataset. */
  record: T | undefined;
}

/** How many documents wait, by state. None if the sink takes no documents. */
export function waitingCounts({ strategy }: Node, state: State | undefined) {
  if (!isDocumentSink(strategy.sink)) return undefined;
  const counts = WAITING.map((name) => [name, state?.delivery?.counts[name] ?? 0]);
  return Object.fromEntries(counts) as Record<WaitingDocument<unknown>['state'], number>;
}

export async function waitingDocuments<T>({ stored, strategy }: Node, page: PageOptions & { limit: number }) {
  const { after } = unsealed(page.after, ['documents']);
  const head = await stored.head();
  const state = (isDocumentSink(strategy.sink) && stateOf(head)) || {};
  const ledger = new LedgerReader({ stored, version: head.version, state });
  const { entries, next } = await ledger.slice(WAITING, { after, limit: page.limit });
  const found = entries.size ? await stored.get('records', head.version, [...entries.keys()]) : [];
  const records = new Map(found.map(({ key, data }) => [key, JSON.parse(data) as T]));
  const documents = [...entries].map(
    ([key, { state, at, remoteId, reason, need }]): WaitingDocument<T> => ({
      key,
      state: state as WaitingDocument<T>['state'],
      at: new Date(at),
      remoteId,
      reason,
      need: state === 'needs-person' ? need : undefined,
      record: records.get(key),
    }),
  );
  return { documents, next: next === undefined ? undefined : sealed('documents', next) };
}
