import { z } from 'zod';

/** The `timeoutMs` option of stores and table sinks. The upper limit is that of a timer. */
export const timeoutOption = z
  .int()
  .positive()
  .max(2 ** 31 - 1)
  .default(30_000);

/** A wait that passed its deadline. */
export class Timeout extends Error {
  readonly code = 'ETIMEDOUT';
}

/** Waits for one answer of the server. If none comes in time it calls `hangUp`, which must destroy the socket. */
export type Wait = <T>(answer: Promise<T>, hangUp: () => void) => Promise<T>;

const LATE = Symbol('late');

async function within<T>(work: Promise<T>, ms: number): Promise<T | typeof LATE> {
  let timer: NodeJS.Timeout | undefined;
  // If this process was the one that stalled, the answer is there to be read before the next turn of the event loop.
  const late = new Promise<typeof LATE>((resolve) => {
    timer = setTimeout(() => setImmediate(resolve, LATE), ms);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

/** A wait of `timeoutMs`, and of as long again each time that the server turns out to be still at work. */
export const waitFor =
  (timeoutMs: number, isAtWork?: () => Promise<boolean>): Wait =>
  async (answer, hangUp) => {
    let result = await within(answer, timeoutMs);
    while (result === LATE && isAtWork) {
      const atWork = await Promise.race([isAtWork().catch(() => false), answer.then(() => true)]);
      // A server that has just finished gets time for its answer to arrive.
      result = await within(answer, timeoutMs);
      if (!atWork) break;
    }
    if (result !== LATE) return result;
    hangUp();
    throw new Timeout(
      `the server did not answer within ${timeoutMs} ms, so the connection was closed. If it is slow and not unreachable, raise timeoutMs`,
    );
  };

/** Waits for a pool to lend a connection. One that comes too late is given back. */
export async function borrowWithin<T>(
  lent: Promise<T>,
  timeoutMs: number,
  giveBack: (late: T) => void,
): Promise<T> {
  const result = await within(lent, timeoutMs);
  if (result !== LATE) return result;
  lent.then(giveBack, () => {});
  throw new Timeout(
    `the pool gave no connection within ${timeoutMs} ms. Either the server does not answer, or all of the pool's connections are in use`,
  );
}
