import type { PostgresPool } from './pool.ts';

const USERS = Symbol('users');

type Listener = (() => void) & { [USERS]: Set<object> };

/**
 * pg reports the loss of an idle connection as an event on the pool, and an error event that nobody hears ends the
 * process. All our users of a pool share one listener, which goes with the last of them.
 */
export function guardPool(pool: PostgresPool) {
  const shared = () => pool.listeners('error').find((listener): listener is Listener => USERS in listener);
  const guard = {
    raise() {
      if (!shared())
        pool.on(
          'error',
          Object.assign(() => {}, { [USERS]: new Set() }),
        );
      shared()?.[USERS].add(guard);
    },
    lower() {
      const listener = shared();
      listener?.[USERS].delete(guard);
      if (listener?.[USERS].size === 0) pool.removeListener('error', listener);
    },
  };
  return guard;
}
