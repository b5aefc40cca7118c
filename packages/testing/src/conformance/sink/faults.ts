import { type Change, type Lease, type Sink, type Store, SyncError } from '@sync/core';
import type { SinkItem } from './destination.ts';

/** Where in a write a fault strikes: before it, with half of its changes handed over, or once it has succeeded. */
export type Moment = 'before' | 'during' | 'after';

/** Called at each moment of each write. It throws to inject a fault. */
export type Tripwire = (moment: Moment) => void;

// Small, so that a few records take several writes.
const BATCH_SIZE = 4;

/**
 * The same sink, written to in small batches, with a hook that can inject a fault before, during or after each write.
 */
export function withTripwire(sink: Sink<SinkItem>, trip: Tripwire): Sink<SinkItem> {
  const base = { id: sink.id, close: () => sink.close?.() };
  if ('replace' in sink) {
    const halved = async function* (batches: AsyncIterable<Change<SinkItem>[]>) {
      for await (const batch of batches) {
        yield batch.slice(0, Math.ceil(batch.length / 2));
        trip('during');
        if (batch.length > 1) yield batch.slice(Math.ceil(batch.length / 2));
      }
    };
    return {
      ...base,
      async replace(batches, context) {
        trip('before');
        const answer = await sink.replace(halved(batches), context);
        trip('after');
        return answer;
      },
    };
  }
  return {
    ...base,
    knownBy: sink.knownBy,
    batchSize: Math.min(BATCH_SIZE, sink.batchSize ?? BATCH_SIZE),
    async write(changes, context) {
      trip('before');
      try {
        trip('during');
      } catch (fault) {
        await sink.write(changes.slice(0, Math.ceil(changes.length / 2)), context);
        throw fault;
      }
      const answer = await sink.write(changes, context);
      trip('after');
      return answer;
    },
  };
}

/** The store as one process sees it: once that has crashed, it saves nothing more and keeps its lease. */
export function untilCrash(store: Store, crashed: () => boolean): Store {
  const mortal = <T extends object>(target: T, overrides: Partial<T> = {}): T =>
    new Proxy(target, {
      get(_, name) {
        const member = Reflect.get(overrides, name) ?? Reflect.get(target, name);
        if (typeof member !== 'function') return member;
        return async (...values: unknown[]) => {
          if (crashed()) throw new SyncError('STORE_FAILED', 'The process has crashed.');
          return member.apply(target, values);
        };
      },
    });
  return {
    heads: (namespace) => store.heads(namespace),
    close: async () => {},
    dataset(namespace, name) {
      const dataset = store.dataset(namespace, name);
      return mortal(dataset, {
        async acquire(now, until) {
          const lease = await dataset.acquire(now, until);
          return lease && mortal<Lease>(lease);
        },
      });
    },
  };
}
