import { decodeKey } from '../idempotency/key.ts';
import type { Source } from '../source/source.ts';
import type { Entry } from '../store/store.ts';
import { isDefinition } from '../strategy/define-strategy.ts';
import type { StrategyRef } from '../strategy/strategy.ts';
import { type DerivedSource, derivedBase } from './derived-source.ts';

const idOf = ({ key }: Entry) => decodeKey(key);

/** Another strategy's published records, as a source. It follows that dataset's changes and makes no request. */
export function recordsOf<T = Record<string, unknown>>(upstream: StrategyRef<T>): Source<T> {
  const base = derivedBase('recordsOf', upstream);
  const source: DerivedSource<T> = {
    ...base,
    indexes: isDefinition(upstream) ? upstream.indexes : [],
    over: (snapshot) => ({
      ...base,
      fields: Object.fromEntries(snapshot.published.fields.map(({ name, type }) => [name, type])),
      async *read({ cursor }) {
        const whole = cursor === undefined;
        const total = whole ? snapshot.published.sizes.records : undefined;
        for await (const entries of whole ? snapshot.scan() : snapshot.changes(Number(cursor))) {
          const live = entries.filter(({ deleted }) => !deleted);
          const removed = entries.filter(({ deleted }) => deleted).map(idOf);
          yield { records: live.map(({ data }) => JSON.parse(data)), ids: live.map(idOf), removed, total };
        }
        yield { records: [], cursor: snapshot.version, total };
      },
    }),
  };
  return source;
}
