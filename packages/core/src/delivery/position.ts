import type { Delivery, Position, State } from '../dataset/state.ts';
import { isDocumentSink } from '../documents/document-sink.ts';
import type { Sink } from '../sink/sink.ts';

/** The kinds of change, in the order that they are sent. Deletes go first, so that none hits what an upsert has made. */
export const FEEDS = ['retired', 'deletes', 'upserts'] as const;

export type Feed = (typeof FEEDS)[number];

/** Every feed at one version. */
export const allAt = (since: number): Record<Feed, Position> => ({
  retired: { since },
  deletes: { since },
  upserts: { since },
});

/** The version up to which the sink has had every change. */
export const sentUpTo = (delivery: Delivery): number =>
  Math.min(...FEEDS.map((feed) => delivery[feed].since));

export const isBaselined = ({ baseline }: Delivery, version: number): boolean =>
  !!baseline && version > baseline.after && version <= baseline.upTo;

/** The positions from which every change after `since` is sent again, short of what a baseline covers. */
export function rewound(
  delivery: Delivery,
  since: number,
  feeds: readonly Feed[] = FEEDS,
): Partial<Delivery> {
  const from = isBaselined(delivery, since + 1) ? (delivery.baseline?.upTo ?? since) : since;
  return Object.fromEntries(feeds.map((feed) => [feed, { since: Math.min(from, delivery[feed].since) }]));
}

/**
 * The positions to go on from when deletes of `version` were sent after newer upserts. Unless the sink says how its
 * destination tells records apart, those deletes may have removed the newer records, so the upserts are sent again.
 */
export const afterLateDeletes = (
  sink: Sink<unknown>,
  delivery: Delivery,
  version: number,
): Partial<Delivery> =>
  'write' in sink && !sink.knownBy && !sink.compare && !isDocumentSink(sink)
    ? rewound(delivery, version - 1, ['upserts'])
    : {};

/** Whether there are published changes that the sink has not been sent. */
export const isUndelivered = (sink: Sink<unknown> | undefined, { published, delivery }: State): boolean =>
  !!sink && !!published && (!delivery?.ids.includes(sink.id) || sentUpTo(delivery) < published.changedIn);

const FORMER_KEPT = 4;
const IDS_KEPT = 8;

/** Where a sink writes: the destination's own name for itself, and whether the last delivery went there too. */
export interface Destination {
  place: string | undefined;
  same: boolean;
}

/** The progress of the sink's destination, given that of the last one. */
export function attached(
  sink: Sink<unknown>,
  before: Delivery | undefined,
  { place, same }: Destination,
  version: number,
): Delivery {
  if (!before || !same) return startWith(sink, before, version, place);
  return { ...before, place, ids: [...new Set([...before.ids, sink.id])].slice(-IDS_KEPT) };
}

/** The progress of a destination that has been sent nothing, or nothing since the strategy wrote somewhere else. */
function startWith(
  sink: Sink<unknown>,
  before: Delivery | undefined,
  version: number,
  place: string | undefined,
): Delivery {
  const unasked = ('holdsFirstDelivery' in sink && sink.holdsFirstDelivery) || undefined;
  const fresh = { unasked, ...allAt(0), ids: [sink.id], place, attachedAt: version, counts: {} };
  if (!before) return fresh;
  const { ids, attachedAt, baseline, counts, onOldShelf, documents, former = [] } = before;
  const known = former.find(
    (each) => each.ids.includes(sink.id) || (place !== undefined && each.place === place),
  );
  const left = { ids, place: before.place, attachedAt, baseline };
  return {
    ...fresh,
    // On a return to an earlier destination, what its baseline covered is still not sent.
    ...(known?.baseline?.after === 0 && allAt(known.baseline.upTo)),
    baseline: known?.baseline,
    // A destination that is not known may still be the last one under another name.
    attachedAt: known?.attachedAt ?? sentUpTo(before),
    former: [...former.filter((each) => each !== known), left].slice(-FORMER_KEPT),
    counts,
    onOldShelf,
    documents,
  };
}

/** The progress of a destination that counts as having everything up to `version`. */
export function baselined(delivery: Delivery, version: number, now: number): Delivery {
  const after = delivery.baseline?.after ?? sentUpTo(delivery);
  return { ...delivery, ...allAt(version), unasked: undefined, baseline: { after, upTo: version, at: now } };
}
