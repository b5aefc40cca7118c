import type { TokenCache } from '@sync/core';
import type { Redis } from 'ioredis';
import { Place } from './place.ts';

/** How long a process that died while signing in keeps the others waiting. */
const LOCK_LIFE_MS = 10_000;

const PATIENTLY = { acquireTimeout: Number.POSITIVE_INFINITY, retryInterval: 100 };

/** Keeps tokens, which core has sealed, in Redis, and lets one process at a time sign in. */
export function redisTokenCache(redis: Redis, prefix: string): TokenCache {
  return {
    get: (key) => redis.get(`${prefix}:${key}`),
    set: (key, sealed, ttlMs) => redis.set(`${prefix}:${key}`, sealed, 'PX', ttlMs),
    async lock(key, work, signal) {
      const lock = new Place(redis, `${prefix}:${key}`, 1, LOCK_LIFE_MS, PATIENTLY);
      await lock.acquire(signal);
      // A lock that cannot be released lapses by itself.
      return work().finally(() => void lock.release().catch(() => {}));
    },
  };
}
