import { createHash } from 'node:crypto';

const MINUTE_MS = 60_000;

/** Visits that find nothing due come to at most ten a second in the whole fleet. */
const QUIET_MS_PER_TENANT = 100;

/** A tenant's own point in a span of time, the same on every machine and in every release. */
export const offsetOf = (namespace: string, spanMs: number): number =>
  Math.floor((createHash('sha256').update(namespace).digest().readUInt32BE() / 2 ** 32) * spanMs);

/** Cron ticks fall on whole minutes, for all tenants at once. Retries and waits do not, and are left as they are. */
export const spread = (at: number, offsetMs: number): number => (at % MINUTE_MS === 0 ? at + offsetMs : at);

/** How long a tenant with nothing due goes unvisited. A visit finds new strategies, and what others have published. */
export const quietMsOf = (tenants: number, refreshMs: number): number =>
  Math.max(refreshMs, tenants * QUIET_MS_PER_TENANT);

/** The period of a tenant's job scheduler, and the longest that one visit goes on starting runs. */
export const watchMsOf = (refreshMs: number): number => 10 * refreshMs;

/**
 * The time until the next visit. An idle tenant is visited every `quietMs`, but not if a run is due shortly after that:
 * the routine visit would be wasted.
 */
export const delayOf = (dueInMs: number, quietMs: number, offsetMs: number): number =>
  dueInMs - offsetMs <= 1.5 * quietMs ? Math.max(dueInMs, 0) : quietMs;
