import pRetry from 'p-retry';
import { Failure } from './failure.ts';
import type { HttpSettings } from './options.ts';
import { LONGEST_WAIT_MS } from './quota.ts';

// Throttling is waited out in longer steps, so that the default attempts span a whole minute's window.
const FACTORS = { retry: 2, throttled: 4 };
const MOST_FREE_RETRIES = 20;

/** Tries a client's calls again while that can succeed. `pause` holds back the whole client. */
export function createRetry({ retry, clock }: HttpSettings, pause: (ms: number) => void) {
  let successes = 0;

  function delayMs({ refusal }: Failure, retries: number): number {
    const backoff =
      refusal.action === 'throttled'
        ? retry.minDelayMs * FACTORS.throttled ** (retries + 1)
        : retry.minDelayMs * FACTORS.retry ** retries * (0.5 + Math.random() / 2);
    const chosen = Math.min(Math.max(backoff, retry.minDelayMs, refusal.waitMs ?? 0), retry.maxDelayMs);
    return Math.max(chosen, refusal.retryAfterMs ?? 0);
  }

  function canSucceed({ refusal }: Failure, idempotent: boolean): boolean {
    if (refusal.action !== 'throttled' && !(refusal.action === 'retry' && (idempotent || refusal.unsent)))
      return false;
    const { retryAfterMs = 0, code, message } = refusal;
    if (retryAfterMs <= LONGEST_WAIT_MS) return true;
    const advice = `The server asks for a wait of ${Math.ceil(retryAfterMs / 1000)} s. Run again after that.`;
    throw new Failure({ ...refusal, code, message: `${advice} ${message}` });
  }

  return async function withRetries<T>(attempt: () => Promise<T>, idempotent: boolean, signal: AbortSignal) {
    let successesAtLastFailure = Infinity;
    const result = await pRetry(attempt, {
      retries: retry.attempts - 1,
      // The waiting is done below, on the client's clock.
      minTimeout: 0,
      async onFailedAttempt({ error, retriesLeft, retriesConsumed }) {
        if (!(error instanceof Failure && canSucceed(error, idempotent))) throw error;
        const ms = delayMs(error, retriesConsumed);
        // Once this call gives up, only a wait that the server asked for still binds the others.
        if (error.refusal.action === 'throttled') pause(retriesLeft ? ms : (error.refusal.retryAfterMs ?? 0));
        if (retriesLeft) await clock.sleep(ms, signal);
      },
      // While other calls get through, a throttled one is waiting its turn, not failing.
      shouldConsumeRetry({ error, attemptNumber }) {
        const othersGotThrough = successes > successesAtLastFailure;
        successesAtLastFailure = successes;
        const throttled = error instanceof Failure && error.refusal.action === 'throttled';
        return !(throttled && othersGotThrough && attemptNumber <= MOST_FREE_RETRIES);
      },
    });
    successes++;
    return result;
  };
}
