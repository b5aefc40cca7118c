import { encodeKey, type Key, type ReadContext } from '@sync/core';
import { seededRandom } from '../../fake/random.ts';
import type { VirtualClock } from '../../virtual-clock.ts';
import { contextOf, readThrough } from './reader.ts';
import type { SourceSubject } from './subject.ts';

/** A subject, with what the checks do to it. */
export function trialOf<T>(subject: SourceSubject<T>, clock: VirtualClock) {
  const now = () => new Date(clock.now());
  return {
    subject,
    clock,
    now,
    source: subject.source,
    ids: async () => (await subject.ids()).map(encodeKey),
    read: (given?: Partial<ReadContext>) => readThrough(subject.source, contextOf(clock, given)),

    /** Counts the requests that reach the system from now on. */
    counter(): { requests: number } {
      const counter = { requests: 0 };
      subject.beforeRequest(() => void counter.requests++);
      return counter;
    },

    /** Does `work` with one edit, addition or removal before each request, and gives the ids left alone. */
    async whileBusy<Result>(seed: number, work: () => Promise<Result>): Promise<[Result, string[]]> {
      const random = seededRandom(seed);
      const still = [...(await subject.ids())];
      const most = Math.floor(still.length / 2);
      const pick = () => still.splice(random.int(0, still.length - 1), 1)[0] as Key;
      const stop = subject.beforeRequest(() => {
        const dice = random.next();
        // Limit the changes, or a source that makes a request for each record would leave no unchanged record to check.
        if (still.length <= most) return undefined;
        if (dice < 0.25) return subject.add(now());
        return dice < 0.6 ? subject.remove(pick()) : subject.edit(pick(), now());
      });
      try {
        return [await work(), still.map(encodeKey)];
      } finally {
        stop();
      }
    },
  };
}

export type Trial = ReturnType<typeof trialOf<unknown>>;
