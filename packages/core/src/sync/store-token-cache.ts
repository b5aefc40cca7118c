import { systemClock } from '../base/clock.ts';
import { parseOptions } from '../base/options.ts';
import type { TokenCache } from '../http/token-cache.ts';
import { fingerprint } from '../idempotency/fingerprint.ts';
import { tryLease } from '../run/lease.ts';
import type { Store } from '../store/store.ts';
import { storeOption } from './options.ts';

// Part of the store format: each token is the memo of a dataset in a namespace that no user can name.
const TOKENS = '\u0001tokens';
/** How long a process that died while signing in keeps the others waiting. */
const LOCK_MS = 10_000;
const POLL_MS = 100;

/**
 * Keeps a client's tokens in a store, so that processes share one sign-in and a restart needs none. They are
 * encrypted under the client's secrets.
 *
 * @example
 * ```ts
 * import { storeTokenCache } from '@sync/core';
 * import { createJushuitan } from '@sync/sink-jushuitan';
 * import { sqliteStore } from '@sync/sink-sqlite';
 *
 * const store = sqliteStore('sync.db');
 * const jushuitan = createJushuitan({ appKey: 'key', appSecret: 'secret', tokenCache: storeTokenCache(store) });
 * ```
 */
export function storeTokenCache(store: Store): TokenCache {
  parseOptions('storeTokenCache', storeOption, store);
  const entry = (key: string) => store.dataset(TOKENS, fingerprint(key));
  return {
    // A token carries its own expiry, and is overwritten by the next.
    get: async (key) => JSON.parse((await entry(key).head()).memo ?? 'null'),
    set: async (key, sealed) => entry(key).swapMemo((await entry(key).head()).memo, JSON.stringify(sealed)),
    async lock(key, work, signal) {
      for (;;) {
        const leased = await tryLease(entry(key), { clock: systemClock, leaseMs: LOCK_MS }, signal);
        if (leased) return work().finally(leased.release);
        await systemClock.sleep(POLL_MS, signal);
      }
    },
  };
}
