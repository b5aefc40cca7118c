import type { Redis } from 'ioredis';

/** Tells a Redis that has lost its counts from one that is merely new. */
export interface Epoch {
  /** When Redis was found to have lost them, in epoch milliseconds; 0 if it never was. */
  lostAt(): Promise<number>;
  /** Says that calls were made before Redis began to count, which a new process cannot tell from Redis alone. */
  markLost(): Promise<void>;
}

/**
 * Detects that Redis has lost its counts. That is when our marker key is gone, or when the server is another process,
 * since a restored snapshot or a promoted replica lacks the latest counts.
 */
export function watchEpoch(redis: Redis, prefix: string): Epoch {
  let runId: string | undefined;
  let known: string | undefined;

  async function read(lost: boolean): Promise<number> {
    runId ??= /run_id:(\w+)/.exec(await redis.info('server'))?.[1] ?? '';
    const key = `${prefix}:epoch:${runId}`;
    const [, [since, marked]] = await Promise.all([
      // The time alone would not tell apart two epochs that began in one millisecond.
      redis.hsetnx(key, 'since', `${Date.now()} ${crypto.randomUUID()}`),
      redis.hmget(key, 'since', 'lost'),
    ]);
    const epoch = `${key}:${since}`;
    const isNews = !marked && (lost || (known !== undefined && known !== epoch));
    if (isNews) await redis.hset(key, 'lost', 1);
    known = epoch;
    // A server that was replaced while these commands waited is asked again.
    if (runId === undefined || !since) return read(lost);
    return marked || isNews ? Number.parseInt(since, 10) : 0;
  }

  redis.on('close', () => {
    runId = undefined;
  });
  redis.on('ready', () => void read(false).catch(() => {}));
  return { lostAt: () => read(false), markLost: async () => void (await read(true)) };
}
