import pLimit from 'p-limit';
import { abortable } from '../base/abort.ts';
import { MINUTE_MS } from '../base/clock.ts';
import { messageOf } from '../base/errors.ts';
import { Failure } from './failure.ts';
import { memoryLimiter, type QuotaWindow, type Reservation } from './limiter.ts';
import type { HttpSettings } from './options.ts';

/** A call fails rather than wait longer than this for a quota, or at a server's request. */
export const LONGEST_WAIT_MS = 5 * MINUTE_MS;

/** Gives the place back to the limiter, which counts its window from then. */
type Settle = () => void;

/** Lets requests out as fast as a client's quotas allow, first come first served. */
export function createQuotas(settings: HttpSettings, accountKey: string) {
  const { rateLimit, clock } = settings;
  const shared = rateLimit && 'reserve' in rateLimit ? rateLimit : undefined;
  const limiter = shared ?? memoryLimiter(clock);
  const chosen = rateLimit && !('reserve' in rateLimit) ? [rateLimit].flat() : shared?.windows;
  let pausedUntil = 0;

  async function reserve(key: string, windows: readonly QuotaWindow[]): Promise<Reservation> {
    if (rateLimit === false || !windows.length) return { waitMs: 0 };
    try {
      return await limiter.reserve(key, windows);
    } catch (error) {
      throw new Failure({
        action: 'retry',
        message: `The rate limiter failed: ${messageOf(error)}`,
        unsent: true,
      });
    }
  }

  function queueFor(key: string, windows: readonly QuotaWindow[]) {
    const turn = pLimit(1);
    async function take(signal: AbortSignal): Promise<Settle> {
      for (;;) {
        while (pausedUntil > clock.now()) await clock.sleep(pausedUntil - clock.now(), signal);
        signal.throwIfAborted();
        const place = await reserve(key, windows);
        // A limiter that cannot be told has still counted the request.
        if (place.waitMs <= 0) return () => void Promise.resolve(place.settle?.()).catch(() => {});
        if (place.waitMs > LONGEST_WAIT_MS) {
          const message = `The quota is spent. Run again in ${Math.ceil(place.waitMs / MINUTE_MS)} minutes, or set "rateLimit" if this account is allowed more.`;
          throw new Failure({ code: 'QUOTA_EXHAUSTED', message });
        }
        await clock.sleep(place.waitMs, signal);
      }
    }
    return async (signal: AbortSignal): Promise<Settle> => {
      const taking = turn(take, signal);
      try {
        return await abortable(taking, signal);
      } catch (error) {
        taking.then(
          (settle) => settle(),
          () => {},
        );
        throw error;
      }
    };
  }

  const general = queueFor(`${accountKey}:calls`, chosen ?? settings.quota);
  const named = new Map(
    Object.entries(settings.namedQuotas).map(([name, windows]) => [
      name,
      queueFor(`${accountKey}:calls:${name}`, windows),
    ]),
  );

  return {
    /** Holds every request back for a while, because the server has throttled one. */
    pause(ms: number): void {
      pausedUntil = Math.max(pausedUntil, clock.now() + ms);
    },
    /** Runs `send` once there is room in the general quota, and in the named one if there is one. */
    async spend<T>(name: string | undefined, signal: AbortSignal, send: () => Promise<T>): Promise<T> {
      const own = name === undefined ? undefined : named.get(name);
      if (name !== undefined && !own) {
        throw new Failure({
          code: 'INVALID_OPTION',
          message: `Add "${name}" to "namedQuotas".`,
        });
      }
      const settleOwn = await own?.(signal);
      let settle: Settle | undefined;
      try {
        settle = await general(signal);
        return await send();
      } finally {
        settle?.();
        settleOwn?.();
      }
    },
  };
}
