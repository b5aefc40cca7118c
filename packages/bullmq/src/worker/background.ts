import { type Logger, SyncError, systemClock } from '@sync/core';

/** Reports a failure that has no caller. */
export type Complain = (what: string, error: unknown) => void;

const REPEAT_AFTER_MS = 10_000;

/** Logs only the message, since a Redis error's other fields hold its command. An outage's repeats are thinned. */
export function complainTo(logger: Logger | undefined): Complain {
  let last = { line: '', at: 0 };
  return (what, error) => {
    const why = error instanceof Error ? error.message || Object(error).code : String(error);
    const line = `[sync worker] ${what}: ${why}`;
    if (line === last.line && Date.now() < last.at + REPEAT_AFTER_MS) return;
    last = { line, at: Date.now() };
    new Promise((logged) => logged(logger?.error(line))).catch(() => {});
  };
}

/** Waits for `work` for at most `ms`, and gives nothing if that was not enough. */
export async function within<T>(ms: number, work: T | Promise<T>): Promise<T | undefined> {
  const timer = new AbortController();
  const timeUp = systemClock.sleep(ms, timer.signal).then(() => undefined);
  return Promise.race([work, timeUp]).finally(() => timer.abort());
}

const HOST_DEADLINE_MS = 60_000;

/** Waits for one of the host's functions, which must not hold the worker for ever. */
export function answerOf<T>(name: string, answer: T | Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const late = () => reject(new SyncError('TIMEOUT', `${name}() gave no answer within a minute.`));
    const timer = setTimeout(late, HOST_DEADLINE_MS).unref();
    const stop = () => reject(signal.reason);
    signal.addEventListener('abort', stop);
    Promise.resolve(answer)
      .then(resolve, reject)
      .finally(() => {
        clearTimeout(timer);
        signal.removeEventListener('abort', stop);
      });
  });
}
