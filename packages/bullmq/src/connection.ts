import { Redis, type RedisOptions } from 'ioredis';
import { z } from 'zod';

/** The part of an ioredis client that is used. */
interface RedisClient {
  duplicate(): unknown;
  options: object;
}

/** A `redis://` or `rediss://` URL, ioredis options, or an ioredis client, which is copied and never closed. */
export type Connection = string | (RedisOptions & { url?: string }) | RedisClient;

const redisUrl = z
  .string()
  .refine((url) => URL.canParse(url) && /^rediss?:/.test(url), 'expected a redis:// URL');
const optionsOf = (given: object) => ('duplicate' in given && 'options' in given ? given.options : given);

const connection = z
  .preprocess(
    (given) => (typeof given === 'string' ? { url: given } : given && optionsOf(Object(given))),
    z.looseObject(
      { url: redisUrl.optional() },
      'expected a redis:// URL, ioredis options or an ioredis client',
    ),
  )
  .refine(({ keyPrefix }) => !keyPrefix, 'BullMQ cannot work under a "keyPrefix": use the option "prefix"')
  .refine(
    (given) => !('clusterRetryStrategy' in given || 'socket' in given),
    'expected one Redis server, or Sentinel, through ioredis',
  );

/** The options that say where a fleet's keys are. */
export const redisShape = {
  connection,
  prefix: z
    .string()
    .regex(/^[\w.-]+$/, 'expected letters, digits, dots and hyphens')
    .default('sync'),
};

export type Address = z.output<typeof connection>;

/** Opens a connection of our own. Its commands wait for Redis through `reconnections` attempts; `null` is for ever. */
export function connect({ url, ...given }: Address, reconnections: number | null): Redis {
  const options = {
    ...given,
    maxRetriesPerRequest: reconnections,
    enableOfflineQueue: true,
    lazyConnect: false,
    retryStrategy: (attempt: number) => Math.min(attempt * 100, 2000),
    // Otherwise a timer holds the process for two seconds after a lost connection is closed.
    disconnectTimeout: 0,
  };
  const redis = url ? new Redis(url, options) : new Redis(options);
  // Unheard, ioredis would print these. They reach whoever sends a command.
  return redis.on('error', () => {});
}
