import { SyncError } from '../base/errors.ts';
import type { Snapshot } from '../dataset/snapshot.ts';
import type { Source } from '../source/source.ts';
import { nameOf, type StrategyRef } from '../strategy/strategy.ts';

/** A source that reads another strategy's dataset. Its cursor is that dataset's version. */
export interface DerivedSource<T> extends Source<T> {
  readonly upstream: string;
  /** The source that reads this version of the upstream. */
  over(snapshot: Snapshot): Source<T>;
}

export const isDerived = <T>(source: Source<T>): source is DerivedSource<T> => 'upstream' in source;

/** The parts that every derived source shares. Outside a sync it has no store, so it cannot be read. */
export function derivedBase(kind: string, upstream: StrategyRef, field?: string) {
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
  return { id, upstream: name, incremental: true, uniqueIds: true, key: unbound, read: unbound };
}
