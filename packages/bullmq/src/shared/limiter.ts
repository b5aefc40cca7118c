import type { QuotaWindow, RateLimiter } from '@sync/core';
import type { Redis } from 'ioredis';
import type { Epoch } from './epoch.ts';
import { Place } from './place.ts';

/** After Redis has lost its counts, windows up to this long are waited out. Longer ones begin again. */
const LONGEST_HOLD_MS = 62_000;

const ONCE = { acquireAttemptsLimit: 1, retryInterval: 0 };

// A little is added for machines whose clocks differ, and for the last requests of one that dies.
const lifeOf = ({ perMs }: QuotaWindow) => Math.ceil(perMs + Math.min(perMs / 20, 2000));

/** Sliding windows in Redis. As in core's limiter, a request keeps its place until a whole window after its end. */
export function redisLimiter(redis: Redis, prefix: string, epoch: Epoch): RateLimiter {
  async function take(places: Place[], livesMs: number[]): Promise<number> {
    const askedAt = Date.now();
    for (const place of places) if (!(await place.tryAcquire())) return place.freeInMs();
    // Asked last, so that a loss between the two cannot go unnoticed.
    const heldUntil = (await epoch.lostAt()) + Math.min(Math.max(...livesMs), LONGEST_HOLD_MS);
    if (heldUntil > Date.now()) return heldUntil - Date.now() + 1;
    // A stamp dates from the asking. If Redis or this process stood still since, the place may be another's by now.
    if (Date.now() - askedAt < Math.min(...livesMs) / 3) return 0;
    return (await Promise.all(places.map((place) => place.stamp()))).every(Boolean) ? 0 : 1;
  }

  return {
    async reserve(key, given) {
      // Clients that disagree on a limit still count together, so of two windows of one length only the tighter is kept.
      const windows = [
        ...new Map([...given].sort((a, b) => b.limit - a.limit).map((w) => [w.perMs, w])).values(),
      ];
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
