/** The time and every wait go through a clock, so that tests can replace it. */
export interface Clock {
  /** Milliseconds since the epoch. */
  now(): number;
  /** Resolves after `ms`, or rejects with the signal's reason. `sleep(0)` lets the event loop turn. */
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
}

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

// setTimeout fires at once when asked for longer than this.
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The host's own clock. */
export const systemClock: Clock = {
  now: () => Date.now(),
  sleep: (ms, signal) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      if (ms <= 0) return void setImmediate(resolve);
      let timer: NodeJS.Timeout;
      const cancel = () => {
        clearTimeout(timer);
        reject(signal?.reason);
      };
      const wait = (left: number) => {
        if (left > 0) {
          timer = setTimeout(wait, Math.min(left, LONGEST_TIMER_MS), left - LONGEST_TIMER_MS);
          return;
        }
        signal?.removeEventListener('abort', cancel);
        resolve();
      };
      signal?.addEventListener('abort', cancel, { once: true });
      wait(ms);
    }),
};
