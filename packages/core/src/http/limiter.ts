import type { Clock } from '../base/clock.ts';

/** At most `limit` requests in any `perMs` milliseconds. */
export interface QuotaWindow {
  limit: number;
  perMs: number;
}

/** A limiter's answer. */
export interface Reservation {
  /** 0 if the request has its place. Otherwise nothing was taken, and the client asks again after this long. */
  waitMs: number;
  /** Called when the request has ended, which is the latest that the server can have counted it. */
  settle?(): unknown;
}

/** Counts requests. Give one to several clients, or keep its counts in Redis, and they share a quota. */
export interface RateLimiter {
  /** Replaces the vendor's published limits. */
  windows?: readonly QuotaWindow[];
  /** Takes a place in every window, or in none. `key` names one quota of one account, and holds no secret. */
  reserve(key: string, windows: readonly QuotaWindow[]): Reservation | Promise<Reservation>;
}

/**
 * Counts in memory. A request keeps its place until a whole window after it has ended, so however long it took to
 * arrive, the server never sees one too many.
 */
export function memoryLimiter(clock: Clock): RateLimiter {
  const quotas = new Map<string, { inFlight: number; ended: number[] }>();
  return {
    reserve(key, windows) {
      const quota = quotas.get(key) ?? { inFlight: 0, ended: [] };
      quotas.set(key, quota);
      const now = clock.now();
      let waitMs = 0;
      let kept = 0;
      for (const { limit, perMs } of windows) {
        const free = limit - quota.inFlight;
        const oldest = free > 0 ? quota.ended.at(-free) : now;
        if (oldest !== undefined) waitMs = Math.max(waitMs, oldest + perMs + 1 - now);
        kept = Math.max(kept, limit);
      }
      if (waitMs > 0) return { waitMs };
      quota.inFlight++;
      return {
        waitMs: 0,
        settle() {
          quota.inFlight--;
          if (quota.ended.push(clock.now()) > 2 * kept) quota.ended.splice(0, kept);
        },
      };
    },
  };
}
