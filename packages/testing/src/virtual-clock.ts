import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Clock } from '@sync/core';

/** A clock that moves only when told to, so that a month passes in seconds. */
export interface VirtualClock extends Clock {
  /** Moves time on by `ms`, waking each sleeper at its own time. */
  advance(ms: number): Promise<void>;
  /** Moves time on, sleeper by sleeper, until `work` settles, and gives its result. */
  run<T>(work: Promise<T>): Promise<T>;
}

interface Sleeper {
  at: number;
  wake(): void;
}

/**
 * A clock for `createSync`, the vendor clients and the fakes. Time moves on once promises have settled, without
 * waiting for sockets or files, so use it with `memoryStore` and a fake's `fetch`.
 */
export function virtualClock(start: Date | string | number = '2026-03-02T00:00:00+08:00'): VirtualClock {
  let now = new Date(start).getTime();
  // Latest first, so that the next to wake is popped.
  const sleepers: Sleeper[] = [];

  function wakeNext(until: number): boolean {
    const next = sleepers.at(-1);
    if (!next || next.at > until) return false;
    now = next.at;
    while (sleepers.at(-1)?.at === now) sleepers.pop()?.wake();
    return true;
  }

  return {
    now: () => now,
    sleep: (ms, signal) =>
      new Promise((resolve, reject) => {
        signal?.throwIfAborted();
        if (ms <= 0) return resolve();
        const cancel = () => {
          sleepers.splice(sleepers.indexOf(sleeper), 1);
          reject(signal?.reason);
        };
        const sleeper: Sleeper = {
          at: now + Math.ceil(ms),
          wake() {
            signal?.removeEventListener('abort', cancel);
            resolve();
          },
        };
        sleepers.splice(sleepers.findLastIndex(({ at }) => at > sleeper.at) + 1, 0, sleeper);
        signal?.addEventListener('abort', cancel, { once: true });
      }),
    async advance(ms) {
      const until = now + ms;
      do await nextTurn();
      while (wakeNext(until));
      now = until;
    },
    async run(work) {
      let settled = false;
      const settle = () => {
        settled = true;
      };
      work.then(settle, settle);
      for (await nextTurn(); !settled; await nextTurn()) wakeNext(Number.POSITIVE_INFINITY);
      return work;
    },
  };
}
