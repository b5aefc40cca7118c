import { HOUR_MS } from '../base/clock.ts';
import type { Memo } from '../dataset/memo.ts';
import type { State } from '../dataset/state.ts';
import { isUndelivered } from '../delivery/deliver.ts';
import { dailyFullAt, needsRebuild } from '../run/plan.ts';
import type { Definition } from '../strategy/define-strategy.ts';
import { NEVER } from '../timetable/cron.ts';
import type { Timetable } from '../timetable/timetable.ts';

/** What the store says of a strategy and of its dependencies. The rules below read nothing else. */
export interface Standing {
  state: State | undefined;
  memo: Memo;
  dependencies: (State | undefined)[];
}

/** The next run that a strategy is owed. */
export interface Due {
  /** When it may start. It is overdue if this has passed; infinity if none is owed. */
  at: number;
  full: boolean;
}

const FIRST_RETRY_MS = 10_000;
const LONGEST_RETRY_MS = HOUR_MS;
const STALE_GRACE_MS = HOUR_MS;

/** When work turned up that no tick has to wait for: a dependency published, or the sink fell behind. */
function wokenAt(
  strategy: Definition,
  { follower }: Timetable,
  { state, memo, dependencies }: Standing,
): number {
  const published = state?.published;
  let at = NEVER;
  for (const dependency of dependencies) {
    if (!dependency?.published) return NEVER;
    const { changedIn, changedAt } = dependency.published;
    if (published?.consumed[dependency.uid] !== changedIn) at = Math.min(at, changedAt);
  }
  if (!published) return at;
  const behind = isUndelivered(strategy.sink, state) || (strategy.sink && memo.resend);
  if (behind || (follower && needsRebuild(strategy, published))) return Math.min(at, published.at);
  return follower ? Math.min(at, dailyFullAt(strategy, published)) : at;
}

function retryAt({ at, count, code }: NonNullable<Memo['failure']>): number {
  // A few wrong passwords lock an account.
  const doublings = code === 'AUTH_FAILED' ? NEVER : count - 1;
  return at + Math.min(FIRST_RETRY_MS * 2 ** doublings, LONGEST_RETRY_MS);
}

/** Ticks that were missed, however many, come to one run, since only the last served time is kept. */
export function dueOf(strategy: Definition, timetable: Timetable, standing: Standing, now: number): Due {
  if (!timetable.automatic) return { at: NEVER, full: false };
  const { state, memo, dependencies } = standing;
  const { failure, servedAt = now } = memo;
  const ready = dependencies.every((dependency) => dependency?.published);
  // Only a full run serves a full tick.
  const fullTick = timetable.full(ready ? (state?.published?.lastFull?.endedAt ?? servedAt) : servedAt);
  const woken = wokenAt(strategy, timetable, standing);

  let at = Math.min(timetable.incremental(servedAt), fullTick, woken);
  if (failure && ready) {
    // Trying again cannot settle a mass delete; a person has to.
    const retry = failure.code !== 'MASS_DELETE' || woken < NEVER ? retryAt(failure) : NEVER;
    at = Math.min(timetable.any(servedAt), failure.code === 'MASS_DELETE' ? Math.max(retry, woken) : retry);
  }
  const start = timetable.clear(Math.max(at, now));
  return { at: start > now ? start : at, full: fullTick <= start };
}

/** When the data counts as stale if no run has succeeded by then. */
export function staleAt(strategy: Definition, timetable: Timetable, standing: Standing, now: number): number {
  const { staleAfterMs } = strategy.alerts;
  const { succeededAt, watchedAt = now } = standing.memo;
  const since = succeededAt ?? watchedAt;
  if (staleAfterMs !== undefined) return staleAfterMs === false ? NEVER : since + staleAfterMs;
  if (!timetable.automatic) return NEVER;
  const owed = Math.min(timetable.any(since), Math.max(wokenAt(strategy, timetable, standing), since));
  return timetable.clear(Math.max(owed, watchedAt)) + STALE_GRACE_MS;
}
