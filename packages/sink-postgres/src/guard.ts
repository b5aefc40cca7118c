import type { PostgresClient, PostgresPool } from './pool.ts';

const USERS = Symbol('users');

type Listener = (() => void) & { [USERS]: Set<object> };

/** The pool stops listening to a client a moment before its borrower can start to. */
function coverHandover(client: PostgresClient): void {
  const ignore = () => {};
  client.on('error', ignore);
  queueMicrotask(() => client.removeListener('error', ignore));
}

/**
 * pg reports the loss of an idle connection as an event on the pool, and an error event that nobody hears ends the
 * process. All our users of a pool share one listener, which goes with the last of them.
 */
export function guardPool(pool: PostgresPool) {
  const shared = () => pool.listeners('error').find((listener): listener is Listener => USERS in listener);
  const guard = {
    raise() {
      if (!shared()) {
        pool.on(
          'error',
          Object.assign(() => {}, { [USERS]: new Set() }),
        );
        pool.on('acquire', coverHandover);
      }
      shared()?.[USERS].add(guard);
    },
    lower() {
      const listener = shared();
      listener?.[USERS].delete(guard);
      if (listener?.[USERS].size !== 0) return;
      pool.removeListener('error', listener);
      pool.removeListener('acquire', coverHandover);
    },
  };
  return guard;
}
