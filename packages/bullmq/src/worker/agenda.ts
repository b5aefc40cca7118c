import { chunks, fingerprint } from '@sync/core';
import { type Job, type JobsOptions, Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Settings } from './options.ts';
import { offsetOf, watchMsOf } from './timing.ts';

export const QUEUE = 'tenants';

/** All that a job holds. */
interface Errand {
  namespace: string;
  /** Redis had no schedule for the tenant before this visit. */
  first?: boolean;
}

/**
 * A `visit` runs what is due and books the next visit. A `watch` comes from the tenant's job scheduler, and books a
 * visit only if none is booked.
 */
export type TenantJob = Job<Errand, void, 'visit' | 'watch'>;

const BATCH = 200;

const LEAVE_NOTHING = {
  removeOnComplete: true,
  removeOnFail: true,
  stackTraceLimit: 1,
} satisfies JobsOptions;
const KEEP_TRYING = { attempts: Number.MAX_SAFE_INTEGER, backoff: { type: 'custom' } } satisfies JobsOptions;

// BullMQ gives colons in an id a meaning.
const idOf = (namespace: string) => encodeURIComponent(namespace);

async function inBatches<T>(items: readonly T[], work: (item: T) => Promise<unknown>): Promise<void> {
  for (const some of chunks(items, BATCH)) await Promise.all(some.map(work));
}

/** What a fleet keeps in BullMQ: one job scheduler and one de-duplicated visit a tenant, whatever its strategies. */
export function openAgenda(redis: Redis, { prefix, refreshMs }: Settings) {
  const queue = new Queue<Errand>(QUEUE, {
    connection: redis,
    prefix,
    streams: { events: { maxLen: 1000 } },
  });
  const rosterKey = `${prefix}:roster`;
  const every = watchMsOf(refreshMs);

  function book(errand: Errand, delay: number, urgent = false) {
    const deduplication = { id: idOf(errand.namespace), reschedule: urgent, keepLastIfActive: urgent };
    return queue.add('visit', errand, { ...LEAVE_NOTHING, ...KEEP_TRYING, delay, deduplication });
  }

  async function enrol(namespace: string): Promise<void> {
    await queue.upsertJobScheduler(
      idOf(namespace),
      { every, offset: 1 + offsetOf(namespace, every - 1) },
      { name: 'watch', data: { namespace }, opts: LEAVE_NOTHING },
    );
    await book({ namespace, first: true }, 0);
  }

  return {
    queue,
    isEnrolled: async (namespace: string) => (await queue.getJobScheduler(idOf(namespace))) !== undefined,
    /** Books a visit now, unless one is booked or under way. */
    ensure: (namespace: string) => book({ namespace }, 0),
    /** Brings the booked visit forward, or adds one after that which is under way. */
    hasten: (namespace: string) => book({ namespace }, 0, true),
    /** Books the visit that follows this one. */
    async follow(job: TenantJob, delayMs: number): Promise<void> {
      await job.removeDeduplicationKey();
      await book({ namespace: job.data.namespace }, Math.ceil(delayMs));
    },
    /**
     * Gives these tenants a schedule, and no others. When nothing has changed it costs two commands. A list that is
     * not `fresh` is used only to fill a Redis that has no schedules.
     */
    async match(namespaces: ReadonlySet<string>, fresh: boolean): Promise<void> {
      const roster = fingerprint([every, [...namespaces].sort()]);
      const [matched, count] = await Promise.all([redis.get(rosterKey), queue.getJobSchedulersCount()]);
      if (fresh ? matched === roster && count === namespaces.size : count > 0) return;

      await redis.del(rosterKey);
      const ids = new Set([...namespaces].map(idOf));
      const enrolled = new Map((await queue.getJobSchedulers()).map((found) => [found.key, found.every]));
      const added = [...namespaces].filter((namespace) => enrolled.get(idOf(namespace)) !== every);
      const removed = [...enrolled.keys()].filter((id) => !ids.has(id));
      await inBatches(added, enrol);
      await inBatches(removed, (id) => queue.removeJobScheduler(id));
      await redis.set(rosterKey, roster);
    },
  };
}

export type Agenda = ReturnType<typeof openAgenda>;
