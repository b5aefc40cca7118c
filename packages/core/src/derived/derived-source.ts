import { SyncError } from '../base/errors.ts';
import type { Snapshot } from '../dataset/snapshot.ts';
import type { Published } from '../dataset/state.ts';
import type { Page, ReadContext, Source } from '../source/source.ts';
import type { Entry, Write } from '../store/store.ts';
import { isDefinition } from '../strategy/define-strategy.ts';
import { nameOf, type StrategyRef } from '../strategy/strategy.ts';

/** What a derived source has noted for itself, on the `derived` shelf of the dataset that it feeds. */
export interface Notebook {
  get(keys: readonly string[]): Promise<Entry[]>;
  /** All notes, or those with any of the terms. */
  entries(terms?: readonly string[]): AsyncIterable<Entry[]>;
}

/** A page of a derived source. Its `notes` are committed with its records. */
export interface DerivedPage<T> extends Page<T> {
  notes?: readonly Write[];
}

/** A derived source at one version of its upstream. */
export interface BoundSource<T> extends Source<T> {
  /** Gives records again, by id, where they may be too large to be kept for mapping again. */
  reread?(ids: readonly string[]): Promise<Map<string, T>>;
}

const NO_NOTES: Notebook = { get: async () => [], async *entries() {} };

/** A source that reads another strategy's dataset. Its cursor is that dataset's version. */
export interface DerivedSource<T> extends Source<T> {
  readonly upstream: string;
  /** What it gives depends on how far in time the upstream has been read, so it runs after each read. */
  readonly followsReads?: boolean;
  /** Each of its records has the key of one upstream record as its id. */
  readonly oneToOne?: boolean;
  /** The source that reads this version of the upstream. */
  over(snapshot: Snapshot, notebook?: Notebook): BoundSource<T>;
}

export const isDerived = <T>(source: Source<T>): source is DerivedSource<T> => 'upstream' in source;

/** The dataset that a source reads, among its strategy's dependencies. */
export const upstreamOf = (
  source: Source<unknown>,
  dependencies: readonly Snapshot[],
): Snapshot | undefined => dependencies.find(({ name }) => isDerived(source) && name === source.upstream);

/** Upstream entries with the same cause, such as a full run or a mass delete that had consent. */
export interface UpstreamChanges {
  entries: Entry[];
  cause?: Page<unknown>['cause'];
}

/** One read of an upstream. */
export interface UpstreamRead {
  /** The version that was read last. Absent when everything is read. */
  since: number | undefined;
  /** Every record, or the latest change to each key after `since`. */
  parts: AsyncIterable<UpstreamChanges>;
  context: ReadContext;
}

/** What makes one kind of derived source: its pages, given the upstream's. */
type Derivation<T> = Partial<Omit<BoundSource<T>, 'read'>> & {
  pages(read: UpstreamRead): AsyncIterable<DerivedPage<T>>;
};

function causeOf(
  { version, deleted }: Entry,
  { bulkIn = 0, consentedIn }: Published,
): UpstreamChanges['cause'] {
  if (deleted && version === consentedIn) return 'consented';
  return version <= bulkIn ? 'bulk' : undefined;
}

async function* partsOf(snapshot: Snapshot, since: number | undefined): AsyncGenerator<UpstreamChanges> {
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

/** The zone of the upstream's wall clock. A strategy that is given by name does not show it. */
export const zoneOf = (upstream: StrategyRef): string | undefined =>
  isDefinition(upstream) ? upstream.source.timeZone : undefined;

/** Builds a derived source. Outside a sync it has no store, so it cannot be read. */
export function derivedSource<T>(
  kind: string,
  upstream: StrategyRef,
  {
    field,
    ...own
  }: Pick<DerivedSource<T>, 'indexes' | 'scope' | 'followsReads' | 'oneToOne'> & { field?: string },
  derive: (snapshot: Snapshot, notebook: Notebook) => Derivation<T>,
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
    timeZone: zoneOf(upstream),
    incremental: true,
    uniqueIds: true,
    key: unbound,
    read: unbound,
  };
  return {
    ...base,
    over(snapshot, notebook = NO_NOTES) {
      const { pages, ...derived } = derive(snapshot, notebook);
      return {
        ...base,
        ...derived,
        async *read(context) {
          const since = context.cursor === undefined ? undefined : Number(context.cursor);
          yield* pages({ since, parts: partsOf(snapshot, since), context });
          yield { records: [], cursor: snapshot.version };
        },
      };
    },
  };
}
