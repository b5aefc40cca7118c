import { functionOption, type Logger, objectOption, type Sync } from '@sync/core';
import { z } from 'zod';
import { redisShape } from '../connection.ts';
import type { Shared, SharingOptions } from '../sharing/share.ts';

/** Options of `createWorker`. Give every worker of a fleet the same. */
export interface WorkerOptions extends SharingOptions {
  /** Lists the tenants. If it fails, the last list stands. */
  namespaces(): Iterable<string> | Promise<Iterable<string>>;
  /** Builds a new `Sync` for a tenant, which the worker closes. Spread `shared` into each vendor client. */
  createSync(namespace: string, shared: Shared): Sync | Promise<Sync>;
  /** How many tenants this worker serves at once, not counting those with long runs. Default 16. */
  concurrency?: number;
  /** How often `namespaces` is asked again, and how long a `Sync` is kept. Default 30,000. */
  refreshMs?: number;
  /** Each tenant's crons run late by its own fixed share of this. Default 30,000. */
  spreadMs?: number;
  /** How long a worker may be silent before its jobs go to others. Default 30,000. */
  stallMs?: number;
  /** Hears what goes wrong outside a run: in Redis, the store, `namespaces` or `createSync`. */
  logger?: Logger;
}

const HOUR_MS = 3_600_000;

export const workerOptions = z.strictObject({
  ...redisShape,
  namespaces: functionOption<WorkerOptions['namespaces']>(),
  createSync: functionOption<WorkerOptions['createSync']>(),
  concurrency: z.int().positive().default(16),
  refreshMs: z.int().min(100).max(HOUR_MS).default(30_000),
  spreadMs: z.int().nonnegative().max(HOUR_MS).default(30_000),
  stallMs: z.int().min(500).max(HOUR_MS).default(30_000),
  logger: objectOption<Logger>(['error'], 'a logger with error()').optional(),
});

export type Settings = z.output<typeof workerOptions>;

export const closeOptions = z.strictObject({ timeoutMs: z.int().nonnegative().default(10_000) });

export const namespaceOption = z.string().min(1);
