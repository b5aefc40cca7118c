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

/** What is needed of a pool. */
export interface Lender<T> {
  lend(): Promise<T>;
  giveBack(connection: T): void;
  /** The sockets of the pool's new connections that have not signed in yet. */
  connecting(): { destroy(): void }[];
}

/**
 * Waits for a pool to lend a connection, and gives back one that comes too late. By default a pool may wait for ever
 * on a server that goes silent while it signs in, and so lose a place and never end: such a socket is destroyed.
 */
export async function borrow<T>(pool: Lender<T>, timeoutMs: number): Promise<T> {
  const lent = pool.lend();
  let before = pool.connecting();
  function destroySilent() {
    const now = pool.connecting();
    for (const socket of now) if (before.includes(socket)) socket.destroy();
    before = now;
  }
  const result = await within(lent, timeoutMs);
  if (result !== LATE) return result;

  // The request stays in the pool's queue, and may yet open another connection.
  const watch = setInterval(destroySilent, timeoutMs).unref();
  lent.then(pool.giveBack, () => {}).finally(() => clearInterval(watch));
  destroySilent();
  throw new Timeout(
    `the pool gave no connection within ${timeoutMs} ms. Either the server does not answer, or all of the pool's connections are in use`,
  );
}
