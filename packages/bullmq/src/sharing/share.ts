import { parseOptions, type RateLimiter, type TokenCache } from '@sync/core';
import { z } from 'zod';
import { type Address, type Connection, connect, redisShape } from '../connection.ts';
import { watchEpoch } from './epoch.ts';
import { redisLimiter } from './limiter.ts';
import { redisTokenCache } from './token-cache.ts';

/** Spread into a vendor client's options. Clients of one account then share its quota and its token. */
export interface Shared {
  rateLimit: RateLimiter;
  tokenCache: TokenCache;
}

/** Options of {@link shareThroughRedis}. */
export interface SharingOptions {
  connection: Connection;
  /** Keeps fleets apart in one Redis. Default `sync`. */
  prefix?: string;
}

/** A connection that holds quotas and tokens. */
export interface Sharing {
  shared: Shared;
  close(): Promise<void>;
}

export function openSharing(address: Address, prefix: string) {
  // While Redis is away a call fails, and is never sent uncounted.
  const redis = connect(address, { forEver: false });
  const epoch = watchEpoch(redis, prefix);
  return {
    epoch,
    shared: { rateLimit: redisLimiter(redis, prefix, epoch), tokenCache: redisTokenCache(redis, prefix) },
    close: async () => redis.disconnect(),
  };
}

/**
 * A fleet's quotas and tokens, for a process that is not one of its workers.
 *
 * @example
 * ```ts
 * import { shareThroughRedis } from '@sync/bullmq';
 * import { createKingdeeYxc } from '@sync/kingdee-yxc';
 *
 * declare const clientId: string, clientSecret: string, outerInstanceId: string;
 *
 * const { shared, close } = shareThroughRedis({ connection: 'redis://127.0.0.1:6379' });
 * export const yxc = createKingdeeYxc({ clientId, clientSecret, outerInstanceId, ...shared });
 * process.once('SIGTERM', () => close());
 * ```
 */
export function shareThroughRedis(options: SharingOptions): Sharing {
  const { connection, prefix } = parseOptions('shareThroughRedis', z.strictObject(redisShape), options);
  const { shared, close } = openSharing(connection, prefix);
  return { shared, close };
}
