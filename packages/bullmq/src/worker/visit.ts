import type { Sync, SyncStatus, Tick } from '@sync/core';
import { within } from './background.ts';
import { spread } from './timing.ts';

const NEVER = Number.POSITIVE_INFINITY;

/** So that a tenant with very many strategies leaves the store's connections to others too. */
const MOST_RUNS = 8;

const STORE_RETRY_MS = 10_000;

/** Keeps a sync whose clock is slower than ours from being asked in a tight loop. */
const LEAST_GAP_MS = 50;

/**
 * Asks each of a tenant's strategies to run if it is due, and again at the time that it names or after a dependency
 * has run, until none is running. What is due, and what must wait, is for `runDue` to say. Gives the time until the
 * next visit is wanted.
 */
export async function visit(
  sync: Sync,
  status: SyncStatus,
  offsetMs: number,
  signal: AbortSignal,
): Promise<number> {
  const aheadMs = status.at.getTime() - Date.now();
  const now = () => Date.now() + aheadMs;
  const askAt = new Map(status.strategies.map(({ name }) => [name, 0]));
  const running = new Map<string, Promise<void>>();
  const failures: unknown[] = [];
  const waiting = () => [...askAt].filter(([name]) => !running.has(name));
  const nextInMs = () => Math.min(...waiting().map(([, at]) => at)) - now();

  async function step(name: string): Promise<void> {
    askAt.set(name, NEVER);
    const { report, nextAt } = await sync.runDue(name, { signal }).catch((error): Tick => {
      failures.push(error);
      return { report: undefined, nextAt: new Date(now() + STORE_RETRY_MS) };
    });
    // A dependency may have run meanwhile.
    if (nextAt && askAt.get(name) === NEVER) {
      askAt.set(name, Math.max(spread(nextAt.getTime(), offsetMs), now() + LEAST_GAP_MS));
    }
    if (!report) return;
    for (const other of status.strategies) if (other.dependsOn.includes(name)) askAt.set(other.name, 0);
  }

  /** Returns once the strategy has begun or declined, so that its dependents, asked after it, find it running. */
  async function ask(name: string): Promise<void> {
    let stopListening = () => {};
    await new Promise<void>((answered) => {
      stopListening = sync.on('started', ({ strategy }) => strategy === name && answered());
      const stepping = step(name).finally(() => {
        running.delete(name);
        answered();
      });
      running.set(name, stepping);
    });
    stopListening();
  }

  while (!signal.aborted) {
    const hasRoom = running.size < MOST_RUNS;
    const [due] = waiting().find(([, at]) => at <= now()) ?? [];
    if (due !== undefined && hasRoom) await ask(due);
    else if (running.size > 0) await within(hasRoom ? nextInMs() : NEVER, Promise.race(running.values()));
    else break;
  }
  await Promise.all(running.values());
  if (signal.aborted) return 0;
  if (failures.length > 0) throw failures[0];
  return nextInMs();
}
