import type { Shared } from '@sync/bullmq';
import { type Clock, systemClock } from '@sync/core';

/** Runs `scale` times as fast as the real clock from `origin` on, and reads the same in every process. */
export const scaledClock = (scale: number, origin = Date.now()): Clock => ({
  now: () => origin + (Date.now() - origin) * scale,
  sleep: (ms, signal) => systemClock.sleep(ms / scale, signal),
});

/** For a client on a scaled clock. Redis counts in real time, so it is given the windows at their real length. */
export const scaledShared = ({ rateLimit, tokenCache }: Shared, scale: number): Shared => ({
  tokenCache,
  rateLimit: {
    async reserve(key, windows) {
      const real = windows.map(({ limit, perMs }) => ({ limit, perMs: perMs / scale }));
      const place = await rateLimit.reserve(key, real);
      return { ...place, waitMs: place.waitMs * scale };
    },
  },
});
