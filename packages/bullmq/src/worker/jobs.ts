import { setMaxListeners } from 'node:events';
import type { Epoch } from '../sharing/epoch.ts';
import type { Agenda, TenantJob } from './agenda.ts';
import type { Complain } from './background.ts';
import type { Settings } from './options.ts';
import type { Syncs } from './syncs.ts';
import { delayOf, offsetOf, watchMsOf } from './timing.ts';
import { visit } from './visit.ts';

interface Parts {
  agenda: Agenda;
  syncs: Syncs;
  epoch: Epoch;
  quietMs(): number;
  complain: Complain;
  /** Aborts when the worker closes. */
  signal: AbortSignal;
}

/** Does a worker's jobs, and keeps track of them so that they can be stopped. */
export function doJobs(
  settings: Settings,
  { agenda, syncs, epoch, quietMs, complain, signal: closing }: Parts,
) {
  const startedAt = new Date();
  const underWay = new Map<Promise<void>, { namespace: string; stop: AbortController }>();

  function runVisit(job: TenantJob, signal: AbortSignal): Promise<void> {
    const { namespace, first } = job.data;
    const offsetMs = offsetOf(namespace, settings.spreadMs);
    const book = (dueInMs: number) => agenda.follow(job, delayOf(dueInMs, quietMs(), offsetMs));
    return syncs.use(namespace, signal, async (sync) => {
      const status = await sync.status();
      // The store remembers runs that Redis knows nothing of, so Redis has not counted their calls either.
      if (first && status.strategies.some(({ lastRun, running }) => lastRun || running))
        await epoch.markLost();
      await visit(sync, status, {
        offsetMs,
        longestMs: watchMsOf(settings.refreshMs),
        book,
        startedAt,
        signal,
      });
    });
  }

  async function work(job: TenantJob, signal: AbortSignal): Promise<void> {
    const { namespace } = job.data;
    if (!(await agenda.isEnrolled(namespace))) return;
    if (job.name === 'watch') return void (await agenda.ensure(namespace));
    try {
      signal.throwIfAborted();
      await runVisit(job, signal);
    } catch (error) {
      if (!signal.aborted) throw error;
      await agenda.follow(job, 0);
    }
  }

  return {
    async process(job: TenantJob): Promise<void> {
      const { namespace } = job.data;
      const stop = new AbortController();
      setMaxListeners(0, stop.signal);
      if (closing.aborted) stop.abort();
      // A closed BullMQ worker would leave the job to stall.
      const done = work(job, stop.signal).then(async () => {
        if (closing.aborted) await job.moveToCompleted(undefined, job.token ?? '', false);
      });
      underWay.set(done, { namespace, stop });
      try {
        await done;
      } catch (error) {
        complain(`"${namespace}" could not be served, and will be tried again`, error);
        // BullMQ keeps a job's error in Redis, and this one may quote anything.
        throw new Error("The worker's logger has the reason.");
      } finally {
        underWay.delete(done);
      }
    },
    /** Stops, at their checkpoints, the runs of all tenants but these. */
    stopAllBut(namespaces: ReadonlySet<string>): void {
      for (const { namespace, stop } of underWay.values()) if (!namespaces.has(namespace)) stop.abort();
    },
    settled: () => Promise.allSettled(underWay.keys()),
  };
}
