import type { Sync, SyncStatus, Tick } from '@sync/core';
import { within } from './background.ts';
import { spread } from './timing.ts';

const NEVER = Number.POSITIVE_INFINITY;

/** Of one tenant in the whole fleet, so that very many strategies leave slots and store connections to others. */
const MOST_RUNS = 8;

const RETRY_MS = 10_000;

/** Keeps a sync whose clock is slower than ours from being asked in a tight loop. */
const LEAST_GAP_MS = 50;

interface Terms {
  offsetMs: number;
  /** After this long it starts no more runs, so that a tenant that is never idle still gets new settings. */
  longestMs: number;
  /** Books the next visit. Runs that have outlasted this one go on meanwhile. */
  book(dueInMs: number): Promise<void>;
  /** When the worker started. It opens a tenant's sync anew at any time, which must not make it the newer version. */
  startedAt: Date;
  signal: AbortSignal;
}

/**
 * Asks each of a tenant's strategies to run if it is due, and again at the time that it names or after a dependency
 * has run, until none is running. What is due, and what must wait, is for `runDue` to say.
 */
export async function visit(sync: Sync, status: SyncStatus, terms: Terms): Promise<void> {
  const { offsetMs, longestMs, book, startedAt, signal } = terms;
  const room = MOST_RUNS - status.strategies.filter((strategy) => strategy.running).length;
  if (room <= 0) return book(RETRY_MS);
  const aheadMs = status.at.getTime() - Date.now();
  const now = () => Date.now() + aheadMs;
  const endAt = now() + longestMs;
  const askAt = new Map(status.strategies.map(({ name }) => [name, 0]));
  const running = new Map<string, Promise<void>>();
  const failures: unknown[] = [];
  const waiting = () => [...askAt].filter(([name]) => !running.has(name));
  const nextInMs = () => Math.min(...waiting().map(([, at]) => at)) - now();

  async function step(name: string): Promise<void> {
    askAt.set(name, NEVER);
    const { report, nextAt } = await sync.runDue(name, { signal, startedAt }).catch((error): Tick => {
      failures.push(error);
      return { report: undefined, nextAt: new Date(now() + RETRY_MS) };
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

  while (!signal.aborted && now() < endAt) {
    const hasRoom = running.size < room;
    const [due] = waiting().find(([, at]) => at <= now()) ?? [];
    if (due !== undefined && hasRoom) await ask(due);
    else if (running.size === 0) break;
    else await within(Math.min(hasRoom ? nextInMs() : NEVER, endAt - now()), Promise.race(running.values()));
  }
  try {
    // A stopped run frees its lease first, so that the next visit can go on at once.
    if (signal.aborted) await Promise.all(running.values());
    else if (failures.length > 0 && running.size === 0) throw failures[0];
    await book(signal.aborted || running.size > 0 ? 0 : nextInMs());
  } finally {
    await Promise.all(running.values());
  }
}
