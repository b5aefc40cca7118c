import { SyncError } from '../base/errors.ts';
import type { Snapshot } from '../dataset/snapshot.ts';
import type { Published } from '../dataset/state.ts';
import type { Page, Source } from '../source/source.ts';
import type { Entry } from '../store/store.ts';
import { nameOf, type StrategyRef } from '../strategy/strategy.ts';

/** A source that reads another strategy's dataset. Its cursor is that dataset's version. */
export interface DerivedSource<T> extends Source<T> {
  readonly upstream: string;
  /** The source that reads this version of the upstream. */
  over(snapshot: Snapshot): Source<T>;
}

export const isDerived = <T>(source: Source<T>): source is DerivedSource<T> => 'upstream' in source;

/** Upstream entries that came about in the same way. */
export interface Part {
  entries: Entry[];
  cause?: Page<unknown>['cause'];
}

/** One read of an upstream. */
export interface UpstreamRead {
  /** The version that was read last. Absent when everything is read. */
  since: number | undefined;
  /** Every record, or the latest change to each key after `since`. */
  parts: AsyncIterable<Part>;
}

/** What makes one kind of derived source: its pages, given the upstream's. */
type Derivation<T> = Pick<Source<T>, 'fields'> & { pages(read: UpstreamRead): AsyncIterable<Page<T>> };

function causeOf({ version, deleted }: Entry, { bulkIn = 0, consentedIn }: Published): Part['cause'] {
  if (deleted && version === consentedIn) return 'consented';
  return version <= bulkIn ? 'bulk' : undefined;
}

async function* partsOf(snapshot: Snapshot, since: number | undefined): AsyncGenerator<Part> {
  if (since === undefined) {
    for await (const entries of snapshot.scan()) yield { entries };
    return;
  }
  for await (const changes of snapshot.changes(since)) {
    for (const cause of ['consented', 'bulk', undefined] as const) {
      const entries = changes.filter((entry) => causeOf(entry, snapshot.published) === cause);
      if (entries.length) yield { entries, cause };
    }
  }
}

/** Builds a derived source. Outside a sync it has no store, so it cannot be read. */
export function derivedSource<T>(
  kind: string,
  upstream: StrategyRef,
  { field, ...own }: Pick<Source<T>, 'indexes'> & { field?: string },
  derive: (snapshot: Snapshot) => Derivation<T>,
): DerivedSource<T> {
  const name = nameOf(upstream);
  if (typeof name !== 'string')
    throw new SyncError('INVALID_OPTION', `${kind}() takes a strategy or its name.`);
  const id = `${kind}(${field === undefined ? name : `${name}, ${field}`})`;
  const unbound = (): never => {
    throw new SyncError(
      'INVALID_OPTION',
      `${id} reads a dataset, so it needs a store. Use it in a strategy or in sync.reconcile().`,
    );
  };
  const base = {
    ...own,
    id,
    upstream: name,
    incremental: true,
    uniqueIds: true,
    key: unbound,
    read: unbound,
  };
  return {
    ...base,
    over(snapshot) {
      const { pages, ...derived } = derive(snapshot);
      return {
        ...base,
        ...derived,
        async *read({ cursor }) {
          const since = cursor === undefined ? undefined : Number(cursor);
          yield* pages({ since, parts: partsOf(snapshot, since) });
          yield { records: [], cursor: snapshot.version };
        },
      };
    },
  };
}
