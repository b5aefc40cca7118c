import { parseOptions, SyncError } from '@sync/core';
import type { Worker } from 'bullmq';
import { connect, PATIENCE_MS, redisError } from '../connection.ts';
import { openSharing, type Shared } from '../sharing/share.ts';
import { openAgenda, QUEUE, type TenantJob } from './agenda.ts';
import { complainTo, within } from './background.ts';
import { doJobs } from './jobs.ts';
import { closeOptions, namespaceOption, type WorkerOptions, workerOptions } from './options.ts';
import { PatientWorker } from './patient-worker.ts';
import { keepRoster } from './roster.ts';
import { lendSlots } from './slots.ts';
import { keepSyncs } from './syncs.ts';
import { quietMsOf } from './timing.ts';

/** One member of a fleet. */
export interface FleetWorker {
  /** What `createSync` is given, for other clients in this process. */
  readonly shared: Shared;
  /**
   * Has some worker look at a tenant now: after a run outside the fleet, or a change to its strategies. Rejects if
   * Redis refuses, or gives no answer in ten seconds.
   */
  wake(namespace: string): Promise<void>;
  /**
   * Stops runs at their checkpoints, hands their tenants to other workers, and closes its syncs and connections.
   * After `timeoutMs` (default 10,000) it stops waiting for a run.
   */
  close(options?: { timeoutMs?: number }): Promise<void>;
}

const FIRST_RETRY_MS = 1000;

/** How long closing waits for Redis. What is not handed over by then is recovered as a stalled job. */
const HAND_OVER_MS = 1000;

/**
 * Serves the schedules of many tenants, together with every other worker on the same Redis and store. It starts at
 * once, and waits for Redis if that is down.
 *
 * @example
 * ```ts
 * import { createWorker } from '@sync/bullmq';
 * import { createSync, type Store, type Strategy } from '@sync/core';
 *
 * declare const store: Store;
 * declare function strategiesOf(tenant: string, shared: object): Strategy[];
 *
 * export const worker = createWorker({
 *   connection: 'redis://127.0.0.1:6379',
 *   namespaces: () => ['acme', 'globex'],
 *   createSync: (namespace, shared) => createSync({ namespace, store, strategies: strategiesOf(namespace, shared) }),
 * });
 * ```
 */
export function createWorker(options: WorkerOptions): FleetWorker {
  const settings = parseOptions('createWorker', workerOptions, options);
  const { connection, prefix, concurrency, refreshMs, stallMs } = settings;
  const life = new AbortController();
  const { signal } = life;
  const log = complainTo(settings.logger);
  const complain: typeof log = (what, error) => void (signal.aborted || log(what, error));
  const redisFailed = (error: unknown) => complain('Redis failed', error);

  const redis = connect(connection, { forEver: true });
  const { shared, epoch, close: closeSharing } = openSharing(connection, prefix);
  const agenda = openAgenda(redis, settings);
  const syncs = keepSyncs(settings, {
    shared,
    complain: log,
    onPublished: (namespace) => void agenda.hasten(namespace).catch(redisFailed),
  });
  const quietMs = () => quietMsOf(roster.size(), refreshMs);
  const jobs = doJobs(settings, { agenda, syncs, epoch, quietMs, complain, signal });
  const roster = keepRoster(settings, {
    complain,
    signal,
    async apply(namespaces, fresh) {
      // A worker that makes no calls also notices a wipe, and tells those that start after it.
      await epoch.lostAt();
      await agenda.match(namespaces, fresh);
      if (fresh) jobs.stopAllBut(namespaces);
    },
  });

  const worker: Worker = new PatientWorker(QUEUE, (job) => inSlot(() => jobs.process(job as TenantJob)), {
    connection: redis,
    prefix,
    concurrency,
    lockDuration: stallMs,
    stalledInterval: Math.ceil(stallMs / 2),
    // A stalled job resumes from its checkpoint, so it makes progress however often it stalls.
    maxStalledCount: Number.MAX_SAFE_INTEGER,
    runRetryDelay: FIRST_RETRY_MS,
    settings: { backoffStrategy: (failures) => Math.min(FIRST_RETRY_MS * 2 ** (failures - 1), quietMs()) },
  });
  const inSlot = lendSlots(worker, concurrency, signal);
  worker.on('error', redisFailed);
  agenda.queue.on('error', redisFailed);
  redis.on('ready', roster.refresh);

  function refuseIfClosed(): void {
    if (signal.aborted)
      throw new SyncError('CLOSED', 'This worker was closed. Create another with createWorker().');
  }

  async function wake(namespace: string): Promise<void> {
    // BullMQ waits for ever for a connection. A command of our own hears that the password was refused.
    const booking = redis.ping().then(() => agenda.hasten(namespace));
    const booked = await within(PATIENCE_MS, booking).catch((error: Error) => {
      refuseIfClosed();
      throw redisError(error.message);
    });
    if (!booked) throw redisError(`no answer in ${PATIENCE_MS} ms`);
  }

  async function handOver(): Promise<void> {
    // A job that was on its way here arrives before the ping's answer.
    await redis.ping();
    await jobs.settled();
  }

  async function shutDown(timeoutMs: number): Promise<void> {
    life.abort();
    jobs.stopAllBut(new Set());
    // By force, since BullMQ's gentle close never ends while Redis is down.
    await Promise.all([worker.close(true), syncs.close(timeoutMs)]);
    if (redis.status === 'ready') await within(HAND_OVER_MS, handOver()).catch(() => {});
    await Promise.all([agenda.queue.close(), closeSharing()]).finally(() => redis.disconnect());
  }

  let closed: Promise<void> | undefined;
  return {
    shared,
    async wake(namespace) {
      refuseIfClosed();
      await wake(parseOptions('wake', namespaceOption, namespace));
    },
    async close(given = {}) {
      const { timeoutMs } = parseOptions('close', closeOptions, given);
      closed ??= shutDown(timeoutMs);
      return closed;
    },
  };
}
