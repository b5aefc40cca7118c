import type { QuotaWindow, RateLimiter } from '@sync/core';
import type { Redis } from 'ioredis';
import type { Epoch } from './epoch.ts';
import { Place } from './place.ts';

/** After Redis has lost its counts, windows up to this long are waited out. Longer ones begin again. */
const LONGEST_HOLD_MS = 62_000;

const ONCE = { acquireAttemptsLimit: 1, retryInterval: 0 };

// A little is added for machines whose clocks differ, and for the last requests of one that dies.
const lifeOf = ({ perMs }: QuotaWindow) => Math.ceil(perMs + Math.min(perMs / 20, 2000));

/** Clients that disagree on a limit count together, so a window is known by its length, and the tightest wins. */
const distinct = (windows: readonly QuotaWindow[]) => [
  ...new Map([...windows].sort((a, b) => b.limit - a.limit).map((window) => [window.perMs, window])).values(),
];

/** Sliding windows in Redis. As in core's limiter, a request keeps its place until a whole window after its end. */
export function redisLimiter(redis: Redis, prefix: string, epoch: Epoch): RateLimiter {
  /** Gives 0, or the time to wait. */
  async function take(places: Place[], livesMs: number[]): Promise<number> {
    const askedAt = Date.now();
    // All in one round trip. The epoch is read last, so that a loss in between cannot go unnoticed.
    const taking = places.map((place) => place.tryAcquire());
    const [, lostAt] = await Promise.all([Promise.all(taking), epoch.lostAt()]).finally(() =>
      Promise.allSettled(taking),
    );

    const holdMs = lostAt + Math.min(Math.max(...livesMs), LONGEST_HOLD_MS) - Date.now();
    const full = places.filter((place) => !place.isAcquired);
    const waitMs = Math.max(0, holdMs, ...(await Promise.all(full.map((place) => place.freeInMs()))));
    if (waitMs > 0 || Date.now() - askedAt < Math.min(...livesMs) / 3) return waitMs;
    // A place is timed from when it was asked for. The answer took so long that it may have expired and gone to another
    // process, so it is renewed first.
    return (await Promise.all(places.map((place) => place.stamp()))).every(Boolean) ? 0 : 1;
  }

  return {
    async reserve(key, given) {
      const windows = distinct(given);
      const places = windows.map(
        (window) => new Place(redis, `${prefix}:${key}:${window.perMs}`, window.limit, lifeOf(window), ONCE),
      );
      const giveBack = () => Promise.allSettled(places.map((place) => place.release()));
      const waitMs = await take(places, windows.map(lifeOf)).catch((error) => {
        void giveBack();
        throw error;
      });
      if (waitMs === 0) return { waitMs, settle: () => Promise.all(places.map((place) => place.leave())) };
      await giveBack();
      return { waitMs };
    },
  };
}
