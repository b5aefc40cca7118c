import pRetry from 'p-retry';
import { Failure, isFailure } from './failure.ts';
import type { HttpSettings } from './options.ts';
import { LONGEST_WAIT_MS } from './quota.ts';

// Throttling is waited out in longer steps, so that the default attempts span a whole minute's window.
const THROTTLED_FACTOR = 4;
// Ends a call that is always throttled while others get through.
const MOST_FREE_RETRIES = 20;

function canSucceed({ refusal }: Failure, idempotent: boolean): boolean {
  const { action, unsent, retryAfterMs = 0, message } = refusal;
  if (action !== 'throttled' && !(action === 'retry' && (idempotent || unsent))) return false;
  if (retryAfterMs <= LONGEST_WAIT_MS) return true;
  const advice = `The server asks for a wait of ${Math.ceil(retryAfterMs / 1000)} s. Run again after that.`;
  throw new Failure({ ...refusal, message: `${advice} ${message}` });
}

/**
 * Tries a client's calls again while that can succeed. One throttled reply pauses all of the client's calls, through
 * `pause`. A throttled call gives up after `attempts` rounds in which no call got through.
 */
export function createRetry({ retry, clock }: HttpSettings, pause: (ms: number) => void) {
  let rounds = 0;
  let roundsAtSuccess = 0;

  function delayMs({ refusal }: Failure, factor: number): number {
    const chosen = Math.max(retry.minDelayMs * Math.max(factor, 1), refusal.waitMs ?? 0);
    return Math.max(Math.min(chosen, retry.maxDelayMs), refusal.retryAfterMs ?? 0);
  }

  return {
    /** Counts a throttled reply to a request that left after the last one was counted. */
    throttledAgain: () => void rounds++,
    async run<T>(attempt: () => Promise<T>, idempotent: boolean, signal: AbortSignal): Promise<T> {
      const roundsAtStart = rounds;
      const result = await pRetry(attempt, {
        retries: retry.attempts - 1,
        // The waiting is done below, on the client's clock.
        minTimeout: 0,
        shouldConsumeRetry: ({ error, attemptNumber }) =>
          !isFailure(error, 'throttled') || attemptNumber > MOST_FREE_RETRIES,
        async onFailedAttempt({ error, retriesLeft, retriesConsumed }) {
          if (!(error instanceof Failure && canSucceed(error, idempotent))) throw error;
          const throttled = isFailure(error, 'throttled');
          const streak = Math.max(rounds - Math.max(roundsAtStart, roundsAtSuccess), 1);
          if (throttled) pause(error.refusal.retryAfterMs ?? 0);
          if (!retriesLeft || (throttled && streak >= retry.attempts)) throw error;
          const jitter = 0.5 + Math.random() / 2;
          const ms = delayMs(error, throttled ? THROTTLED_FACTOR ** streak : 2 ** retriesConsumed * jitter);
          if (throttled) pause(ms);
          await clock.sleep(ms, signal);
        },
      });
      roundsAtSuccess = rounds;
      return result;
    },
  };
}
