import { setMaxListeners } from 'node:events';

/** An abort controller that also follows its parents. */
export interface AbortScope {
  signal: AbortSignal;
  abort(reason?: unknown): void;
  /** Stops whatever still runs in the scope, and lets go of the parents. */
  end(): void;
}

const ENDED = new Error('The work that this call belonged to has ended.');

/** Stands in for `AbortSignal.any`, whose children Node 20 keeps alive for as long as their parent. */
export function abortScope(...parents: (AbortSignal | undefined)[]): AbortScope {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const follow = () => controller.abort(parents.find((parent) => parent?.aborted)?.reason);
  for (const parent of parents) {
    if (parent?.aborted) follow();
    else parent?.addEventListener('abort', follow);
  }
  return {
    signal: controller.signal,
    abort: (reason) => controller.abort(reason),
    end() {
      for (const parent of parents) parent?.removeEventListener('abort', follow);
      controller.abort(ENDED);
    },
  };
}

/** Waits for `work`, but no longer than the signal allows, even if `work` ignores it. */
export function abortable<T>(work: T | PromiseLike<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const stop = () => reject(signal.reason);
    if (signal.aborted) stop();
    else signal.addEventListener('abort', stop, { once: true });
    Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener('abort', stop));
  });
}
