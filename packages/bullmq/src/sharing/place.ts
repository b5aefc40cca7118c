import type { Redis } from 'ioredis';
import { type LockOptions, Semaphore } from 'redis-semaphore';

/**
 * One of the `limit` places of a Redis semaphore. It is renewed while it is held, and expires `lifeMs` after the last
 * renewal. Letting places expire, instead of releasing them, makes a sliding window.
 */
export class Place extends Semaphore {
  readonly #redis: Redis;
  readonly #lifeMs: number;

  constructor(redis: Redis, key: string, limit: number, lifeMs: number, asking: LockOptions) {
    super(redis, key, limit, {
      ...asking,
      lockTimeout: lifeMs,
      refreshInterval: Math.min(Math.ceil(lifeMs / 3), 60_000),
      // By default this throws from a timer.
      onLockLost() {},
    });
    this.#redis = redis;
    this.#lifeMs = lifeMs;
  }

  // The library calls this from a timer, where a rejection would end the process.
  protected override _refresh(): Promise<boolean> {
    return super._refresh().catch(() => true);
  }

  /** Starts its life afresh. False if it had lapsed. */
  stamp(): Promise<boolean> {
    return super._refresh();
  }

  /** Lets it lapse a whole life from now. If it had lapsed already, it is taken again. */
  async leave(): Promise<void> {
    this.stopRefresh();
    if (!(await this.stamp())) await this._acquire();
  }

  /** How long until the oldest place lapses. */
  async freeInMs(): Promise<number> {
    const [oldest] = await this.#redis.zrange(this._key, 0, '0');
    const stampedAt = oldest && (await this.#redis.zscore(this._key, oldest));
    return Math.max(Number(stampedAt ?? 0) + this.#lifeMs - Date.now(), 1);
  }
}
