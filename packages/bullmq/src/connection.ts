import { type ErrorCode, SyncError } from '@sync/core';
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
  .refine(
    ({ keyPrefix, url }) => !keyPrefix && !url?.includes('keyPrefix='),
    'BullMQ cannot work under a "keyPrefix": use the option "prefix"',
  )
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

/** How long a caller waits for Redis. */
export const PATIENCE_MS = 10_000;

/** About as many as fit in that time. ioredis then drops the commands that are waiting. */
const RECONNECTIONS = 12;

/** A connection that owes an answer for this long is dead. BullMQ's blocking reads last ten seconds at most. */
const SILENCE_MS = 15_000;

/** Opens a connection of our own. Its commands wait for Redis for ever, or for as long as a caller does. */
export function connect({ url, ...given }: Address, { forEver }: { forEver: boolean }): Redis {
  const options = {
    ...given,
    maxRetriesPerRequest: forEver ? null : RECONNECTIONS,
    commandTimeout: forEver ? undefined : PATIENCE_MS,
    socketTimeout: SILENCE_MS,
    enableOfflineQueue: true,
    lazyConnect: false,
    retryStrategy: (attempt: number) => Math.min(attempt * 100, 2000),
    // After a failover, the address leads to the new primary while this connection stays with the old one.
    reconnectOnError: ({ message }: Error) => message.includes('READONLY'),
    // Otherwise a timer holds the process for two seconds after a lost connection is closed.
    disconnectTimeout: 0,
    // BullMQ compares its scripts' replies with numbers.
    stringNumbers: false,
  };
  const redis = url ? new Redis(url, options) : new Redis(options);
  // Unheard, ioredis would print these. They reach whoever sends a command.
  return redis.on('error', () => {});
}

const REFUSALS: Record<string, [code: ErrorCode, cure: string]> = {
  WRONGPASS: ['AUTH_FAILED', 'Correct the user and password in "connection".'],
  NOAUTH: ['AUTH_FAILED', 'Put the password in "connection".'],
  NOPERM: ['PERMISSION_DENIED', 'Grant that to the user in "connection".'],
};

/** A failure of Redis, for a caller. It has no `cause`, since a Redis error's other fields hold its command. */
export function redisError(reason: string): SyncError {
  const [code, cure] = REFUSALS[reason.replace(/ .*/s, '')] ?? ['UNAVAILABLE', 'Check it, and "connection".'];
  return new SyncError(code, `Redis failed (${reason}). ${cure}`);
}
