import { trackIncidents } from '../alerts/incidents.ts';
import { MINUTE_MS } from '../base/clock.ts';
import type { RunReport } from '../base/report.ts';
import { memoOf, updateMemo } from '../dataset/memo.ts';
import { stateOf } from '../dataset/state-of.ts';
import { attempt } from '../run/attempt.ts';
import { raise } from '../run/conclude.ts';
import { claim, isSuperseded } from '../run/deployment.ts';
import type { Host, Node } from '../run/host.ts';
import { type Heads, headsOf, isBusy, withGrace } from '../run/turn.ts';
import { NEVER } from '../timetable/cron.ts';
import { type Due, dueOf, type Standing, staleAt } from './due.ts';

/** The longest that a strategy which cannot run yet goes without another look. */
export const RECHECK_MS = MINUTE_MS;

/** All that a strategy depends on, however far up. It waits for each, or it might join new data with old. */
function ancestorsOf(node: Node): Node[] {
  const found = new Set(node.dependencies);
  for (const { dependencies } of found) for (const dependency of dependencies) found.add(dependency);
  return [...found];
}

/** Whether the sink must not be sent what was made from a dataset that has stopped updating. Held deletes do not stop one. */
function lacksCurrentData(node: Node, heads: Heads): boolean {
  const { sink } = node.strategy;
  if (!sink || !('needsCurrentData' in sink && sink.needsCurrentData)) return false;
  return ancestorsOf(node).some(({ name }) => {
    const [state, memo] = [stateOf(heads.get(name)), memoOf(heads.get(name))];
    const publishesNothing = !!state?.published?.held?.definition;
    const failing = memo.failure && !memo.failure.onlyRetry && memo.failure.code !== 'MASS_DELETE';
    return publishesNothing || failing || memo.pausedAt !== undefined;
  });
}

export const standingOf = (node: Node, heads: Heads): Standing => ({
  state: stateOf(heads.get(node.name)),
  memo: memoOf(heads.get(node.name)),
  dependencies: node.dependencies.map(({ name }) => stateOf(heads.get(name))),
});

export const dueFor = (node: Node, heads: Heads, now: number): Due =>
  dueOf(node.strategy, node.timetable, standingOf(node, heads), now);

/** What a strategy needs next. */
export interface Outlook {
  /** A run is due and nothing stands in its way. */
  ready: boolean;
  /** When to look again if nothing else happens. */
  nextAt: number;
}

/** Starts a new strategy's schedule, raises the alert if its data has gone stale, and says what it needs next. */
export async function review(
  host: Host,
  node: Node,
  heads: Heads,
  standing = standingOf(node, heads),
): Promise<Outlook> {
  const { strategy, timetable, stored } = node;
  const now = host.clock.now();
  const { memo, state } = standing;
  // The newer program may be rolled back at any time.
  if (isSuperseded(host, node, memo, state))
    return { ready: false, nextAt: Math.min(memo.deployment?.until ?? now, now + RECHECK_MS) };
  if (host.scheduling && (timetable.automatic || node.claimed)) await claim(host, node, memo, state);

  const stale = staleAt(strategy, timetable, standing, now);
  const unwatched = standing.memo.watchedAt === undefined && (timetable.automatic || stale < NEVER);
  const alerted = standing.memo.incidents?.stale !== undefined;
  if (unwatched || (stale <= now && !alerted)) {
    const notices = await updateMemo(stored, (memo) => {
      memo.watchedAt ??= now;
      memo.servedAt ??= now;
      if (memo.succeededAt !== standing.memo.succeededAt || stale > now) return [];
      return trackIncidents(memo, { stale: { sinceMs: memo.succeededAt ?? memo.watchedAt } }, now);
    });
    raise(host, node, notices);
  }

  const due = dueOf(strategy, timetable, standing, now).at;
  const nextRunAt = due <= now ? now + host.pollMs : due;
  return {
    ready: due <= now && !isBusy(node, heads, now, ancestorsOf(node)) && !lacksCurrentData(node, heads),
    nextAt: Math.min(nextRunAt, stale > now && !alerted ? stale : NEVER),
  };
}

/** Runs the strategy if it is still due once the lease is held, so that each tick runs once among all processes. */
export async function runTick(host: Host, node: Node, signal: AbortSignal): Promise<RunReport | undefined> {
  node.active++;
  try {
    const ended = await attempt(host, node, signal, (heads) => {
      const now = host.clock.now();
      const { at, ...request } = dueFor(node, heads, now);
      return at <= now ? request : undefined;
    });
    if (ended?.unrecorded) throw ended.unrecorded;
    return ended?.report;
  } finally {
    node.active--;
    host.notifier.notify();
  }
}

/** The result of `sync.runDue`. */
export interface Tick {
  /** The run that was due, if there was one and it could start. It may have failed. */
  report: RunReport | undefined;
  /** When to call again, unless a dependency publishes first. None if only that, or nothing, can make it due. */
  nextAt: Date | undefined;
}

/** One step of one strategy's schedule, for a scheduler outside this library. */
export async function runDue(host: Host, node: Node, signal: AbortSignal): Promise<Tick> {
  const look = (others: Node[]) =>
    withGrace(
      host,
      signal,
      headsOf(node, others).then((heads) => review(host, node, heads)),
    );
  let outlook = await look(ancestorsOf(node));
  const report = outlook.ready ? await runTick(host, node, signal) : undefined;
  if (report) outlook = await look(node.dependencies);
  return { report, nextAt: outlook.nextAt < NEVER ? new Date(outlook.nextAt) : undefined };
}
