import { type Clock, DAY_MS, MINUTE_MS } from '../base/clock.ts';
import { SyncError } from '../base/errors.ts';
import type { SealedEntry } from './token-cache.ts';

/** For an API that locks an account after a few wrong secrets, which a schedule would send within the hour. */
export interface Lockout {
  /** Whether a sign-in that failed with `AUTH_FAILED` counts towards the lock. */
  counts(error: SyncError): boolean;
  /** How long nothing is sent after each such failure in a row. The last repeats; `Infinity` is for good. */
  pausesMs: readonly number[];
}

/** The latest sign-in, and how many in a row were refused. */
export interface Refused {
  at: number;
  times: number;
  message?: string;
  vendorCode?: string;
}

/**
 * Gives a function that signs in, unless the secret has just been refused. A cache tells other clients, and its
 * entry is sealed with the secrets, so one with a corrected secret is not held back.
 */
export function guardSignIn(
  { counts, pausesMs }: Lockout,
  clock: Clock,
  cache: SealedEntry<Refused> | undefined,
) {
  let last: Refused = { at: Number.NEGATIVE_INFINITY, times: 0 };
  const pauseMs = () => pausesMs[Math.min(last.times, pausesMs.length) - 1] ?? 0;

  function refusal(): SyncError {
    const when = Number.isFinite(pauseMs())
      ? `for ${Math.ceil(pauseMs() / MINUTE_MS)} minutes`
      : 'by this client';
    const message = `${last.message} (So as not to lock the account, this secret is not sent again ${when}.)`;
    return new SyncError('AUTH_FAILED', message, { vendorCode: last.vendorCode });
  }

  async function note(refused: Omit<Refused, 'at'>): Promise<void> {
    last = { ...refused, at: clock.now() };
    await cache?.write(last, Math.ceil(DAY_MS + (Number.isFinite(pauseMs()) ? pauseMs() : 0)));
  }

  return async <T>(signIn: () => Promise<T>): Promise<T> => {
    const cached = await cache?.read();
    if (cached && cached.at >= last.at) last = cached;
    if (last.times > 0 && clock.now() < last.at + pauseMs()) throw refusal();
    try {
      const signedIn = await signIn();
      if (last.times > 0) await note({ times: 0 });
      return signedIn;
    } catch (error) {
      if (!(error instanceof SyncError && error.code === 'AUTH_FAILED' && counts(error))) throw error;
      await note({ times: last.times + 1, message: error.message, vendorCode: error.vendorCode });
      throw refusal();
    }
  };
}
