import { createWorker, type WorkerOptions } from '@sync/bullmq';
import {
  createSync,
  defineStrategy,
  fromRecords,
  memoryStore,
  type Strategy,
  type SyncOptions,
} from '@sync/core';
import { Redis } from 'ioredis';
import { afterAll, beforeAll, beforeEach, onTestFinished, vi } from 'vitest';
import { type Server, startServer } from '../servers/index.ts';
import { scaledClock } from './scaled.ts';

export const eventually = <T>(check: () => T | Promise<T>, timeout = 30_000, interval = 50) =>
  vi.waitFor(check, { timeout, interval });

/** A Redis of the test file's own, since its tests wipe and restart it. Each test finds it empty. */
export function useRedis() {
  const redis = {} as { server: Server; url: string; client: Redis };
  beforeAll(async () => {
    redis.server = await startServer('redis');
    redis.url = redis.server.url;
    redis.client = new Redis(redis.url, { maxRetriesPerRequest: null }).on('error', () => {});
  });
  beforeEach(async () => void (await redis.client.flushall()));
  afterAll(async () => {
    redis.client.disconnect();
    await redis.server.stop();
  });
  return redis;
}

/** Every key and value in Redis, as text. */
export async function contentsOf(redis: Redis): Promise<string> {
  const readers: Record<string, (key: string) => Promise<unknown>> = {
    string: (key) => redis.get(key),
    hash: (key) => redis.hgetall(key),
    list: (key) => redis.lrange(key, 0, -1),
    set: (key) => redis.smembers(key),
    zset: (key) => redis.zrange(key, 0, '-1'),
    stream: (key) => redis.xrange(key, '-', '+'),
  };
  const read = async (key: string) => [key, await readers[await redis.type(key)]?.(key)];
  return JSON.stringify(await Promise.all((await redis.keys('*')).map(read)));
}

type Rows = { id: string }[];

/** A strategy that reads `load` each minute. */
export const everyMinute = (name: string, load: (context: { signal: AbortSignal }) => Rows | Promise<Rows>) =>
  defineStrategy({ name, source: fromRecords(load, { key: (row) => row.id }), schedule: '* * * * *' });

/** Workers in this process, on one store, where a minute lasts half a second. */
export function fleetOf(
  connection: WorkerOptions['connection'],
  strategiesOf: (namespace: string) => Strategy[],
  syncOptions: Partial<SyncOptions> = {},
) {
  const common = {
    store: memoryStore(),
    clock: scaledClock(120),
    timeZone: 'UTC',
    leaseMs: 3_600_000,
    ...syncOptions,
  };
  const syncOf = (namespace: string) =>
    createSync({ ...common, namespace, strategies: strategiesOf(namespace) });
  const logged: string[] = [];
  const log = (line: string) => void logged.push(line);
  return {
    syncOf,
    logged,
    keysOf: async (namespace: string, strategy: string) => {
      const keys: unknown[] = [];
      for await (const { id } of syncOf(namespace).dataset(strategy).scan()) keys.push(id);
      return keys.sort();
    },
    start(options: Pick<WorkerOptions, 'namespaces'> & Partial<WorkerOptions>) {
      const logger = { info: log, warn: log, error: log };
      const worker = createWorker({
        connection,
        createSync: syncOf,
        refreshMs: 200,
        spreadMs: 0,
        logger,
        ...options,
      });
      onTestFinished(() => worker.close({ timeoutMs: 100 }));
      return worker;
    },
  };
}

/** A read that ends only when it is stopped. */
export const endless = ({ signal }: { signal: AbortSignal }) =>
  new Promise<Rows>((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
