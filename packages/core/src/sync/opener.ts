import { Snapshot } from '../dataset/snapshot.ts';
import { isDerived } from '../derived/derived-source.ts';
import { usableKey } from '../idempotency/key.ts';
import type { Opener } from '../reconcile/reconcile.ts';
import type { Host, Node } from '../run/host.ts';
import { identifier } from '../source/identify.ts';
import { readPages } from '../source/read-all.ts';
import type { Source } from '../source/source.ts';
import { Lookups } from '../staging/lookups.ts';
import type { StrategyRef } from '../strategy/strategy.ts';

/** A source that can be read outside a run. One that reads a dataset is given its published version. */
export async function readable<T>(
  source: Source<T>,
  nodeOf: (strategy: StrategyRef) => Node,
): Promise<Source<T>> {
  return isDerived(source) ? source.over(await Snapshot.open(nodeOf(source.upstream))) : source;
}

/** Gives a reconciliation this sync's datasets, and live sources. */
export function openerOf({ store, namespace, clock }: Host, nodeOf: (strategy: StrategyRef) => Node): Opener {
  return {
    async *pages(from, signal) {
      if (typeof from === 'string' || !('read' in from)) {
        for await (const entries of (await Snapshot.open(nodeOf(from))).scan()) {
          yield entries.map(({ key, data }) => ({ key, origin: key, record: JSON.parse(data) }));
        }
        return;
      }
      const source = await readable(from, nodeOf);
      const identify = identifier(source);
      for await (const { records, ids, moved } of readPages(source, { signal, clock })) {
        if (moved) identify.moved();
        yield records.map((record, i) => ({
          key: usableKey(() => ids?.[i] ?? source.key(record)),
          origin: identify.next(record, ids?.[i]).origin,
          record,
        }));
      }
    },
    async lookup() {
      const heads = await store.heads(namespace);
      const snapshots = new Map<string, Snapshot>();
      const open = (name: string) => {
        const snapshot = snapshots.get(name) ?? new Snapshot(nodeOf(name), heads.get(name));
        snapshots.set(name, snapshot);
        return snapshot;
      };
      return new Lookups(open).for({ push() {} });
    },
  };
}
