import { Refusal } from '../fake/refusal.ts';
import type { FakeServer } from '../fake/server.ts';
import type { Platform } from './platform.ts';

/** Admits a call to a path, or refuses it: 5 a second, and 100 a minute. */
export function createThrottle({ now, quirks }: Platform, server: FakeServer) {
  const quotas = new Map<string, { second(): boolean; minute(): boolean }>();
  let penalisedUntil = 0;

  function refuse(code: 199 | 200): never {
    if (now() >= penalisedUntil) penalisedUntil = now() + quirks.penaltyMs;
    throw new Refusal(code, code === 199 ? '调用太频繁，请稍后再试!' : '调用频次超过限制!');
  }

  return (path: string, inFlight: number): void => {
    const key = quirks.quotaCountedPer === 'endpoint' ? path : '';
    const quota = quotas.get(key) ?? {
      second: server.quota({ limit: 5, perMs: 1000 }),
      minute: server.quota({ limit: 100, perMs: 60_000 }),
    };
    quotas.set(key, quota);
    if (inFlight > quirks.mostInFlight || now() < penalisedUntil) {
      server.stats.throttled++;
      refuse(199);
    }
    if (!quota.second()) refuse(199);
    if (!quota.minute()) refuse(200);
  };
}
