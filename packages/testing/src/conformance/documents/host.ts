import assert from 'node:assert/strict';
import {
  createSync,
  type DocumentSink,
  defineStrategy,
  memoryStore,
  type Source,
  systemClock,
} from '@sync/core';
import { untilCrash } from '../sink/faults.ts';
import type { DocumentSubject } from './subject.ts';

const LEASE_MS = 60_000;

/** The quantity of each document, by its number. */
export type Quantities = Readonly<Record<string, number>>;

/** Stands between the engine and each call that writes. It gets the call, and a function that crashes the process. */
export type Mishap = <Answer>(call: () => Promise<Answer>, crash: () => void) => Promise<Answer>;

function withMishap(sink: DocumentSink<object>, mishap: Mishap, crash: () => void): DocumentSink<object> {
  const { create, advance } = sink.documents;
  return {
    ...sink,
    documents: {
      ...sink.documents,
      create: (...given) => mishap(() => create(...given), crash),
      advance: advance && ((...given) => mishap(() => advance(...given), crash)),
    },
  };
}

/** A host program with one strategy, which posts to the subject through the real engine. */
export function hostOf(subject: DocumentSubject<object>) {
  let store = memoryStore();
  let aheadMs = 0;
  const clock = { now: () => systemClock.now() + aheadMs, sleep: systemClock.sleep };

  return {
    /** Starts a process, posts these documents and stops. Gives where each of `keys` stands. */
    async post(quantities: Quantities, mishap?: Mishap, keys = Object.keys(quantities)) {
      let crashed = false;
      const crash = () => {
        crashed = true;
      };
      const source: Source<object> = {
        id: 'documents',
        key: () => '',
        async *read() {
          const records = Object.entries(quantities).map(([number, quantity]) =>
            subject.record(number, quantity),
          );
          yield { records, ids: Object.keys(quantities) };
        },
      };
      const sink = await subject.sink();
      const strategy = defineStrategy({
        name: 'documents',
        source,
        sink: mishap ? withMishap(sink, mishap, crash) : sink,
      });
      const sync = createSync({
        store: untilCrash(store, () => crashed),
        strategies: [strategy],
        leaseMs: LEASE_MS,
        clock,
      });
      try {
        await sync.run(strategy, { allowMassWrite: true, allowMassDelete: true });
        return await Promise.all(keys.map(async (key) => (await sync.trace(strategy, key)).delivery));
      } finally {
        await sync.close();
        if (crashed) aheadMs += 2 * LEASE_MS;
      }
    },
    /** Loses the store. */
    forget(): void {
      store = memoryStore();
    },
    wait(ms: number): void {
      aheadMs += ms;
    },
    async assertHolds(numbers: readonly string[]): Promise<void> {
      assert.deepEqual([...(await subject.numbers())].sort(), [...numbers].sort());
    },
  };
}

export type Host = ReturnType<typeof hostOf>;
