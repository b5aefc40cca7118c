import { HOUR_MS } from '../base/clock.ts';
import type { Memo } from '../dataset/memo.ts';
import type { State } from '../dataset/state.ts';
import { documentsDueAt } from '../delivery/documents/deliver-documents.ts';
import { isUndelivered } from '../delivery/position.ts';
import { refusalsDueAt } from '../delivery/refusals.ts';
import { isDerived } from '../derived/derived-source.ts';
import { isDocumentSink } from '../documents/document-sink.ts';
import { dailyFullAt, heldAs, needsFullRun } from '../run/mode.ts';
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
  /** Only the sink is owed something. */
  skipRead?: boolean;
}

const FIRST_RETRY_MS = 10_000;
const LONGEST_RETRY_MS = HOUR_MS;
/** How long a run may be overdue before the data counts as stale. */
export const STALE_GRACE_MS = HOUR_MS;
/** How long a call to `wake` waits for others to share its run. */
export const WAKE_DELAY_MS = 1000;

/** When a dependency published something that the strategy has not taken in. Never, until all have published. */
export function behindSince({ state, dependencies }: Standing): number {
  let at = NEVER;
  for (const dependency of dependencies) {
    if (!dependency?.published) return NEVER;
    const { changedIn, changedAt } = dependency.published;
    if (state?.published?.consumed[dependency.uid] !== changedIn) at = Math.min(at, changedAt);
  }
  return at;
}

/** When a read fell due for a reason other than a cron, such as a dependency's publish. */
function wokenAt(strategy: Definition, { follower, followsReads }: Timetable, standing: Standing): number {
  const published = standing.state?.published;
  const at = behindSince(standing);
  if (!published || !follower) return at;
  const upstream = standing.dependencies[0]?.published;
  if (followsReads && upstream && upstream.readAt !== published.readAt) return Math.min(at, upstream.at);
  return Math.min(at, needsFullRun(strategy, published) ? published.at : dailyFullAt(strategy, published));
}

/** When the sink fell behind. */
function undeliveredAt({ sink }: Definition, { state, memo }: Standing): number {
  const behind = state && sink && (isUndelivered(sink, state) || memo.resend);
  return behind ? (state.published?.at ?? NEVER) : NEVER;
}

function retryAt({ at, count, code }: NonNullable<Memo['failure']>): number {
  // A few wrong passwords lock an account.
  const doublings = code === 'AUTH_FAILED' ? NEVER : count - 1;
  return at + Math.min(FIRST_RETRY_MS * 2 ** doublings, LONGEST_RETRY_MS);
}

/** Ticks that were missed, however many, come to one run, since only the last served time is kept. */
function scheduled(strategy: Definition, timetable: Timetable, standing: Standing, now: number) {
  const { state, memo, dependencies } = standing;
  const { published, delivery } = state ?? {};
  const { failure, servedAt = now } = memo;
  const ready = dependencies.every((dependency) => dependency?.published);
  // The `full` cron is counted from the last full run, since an incremental one does not satisfy it.
  const fullTick = timetable.full(ready ? (published?.lastFull?.endedAt ?? servedAt) : servedAt);
  const tick = Math.min(timetable.incremental(servedAt), fullTick);
  // Until every dependency has published, runs are skipped. Only a cron tick is cleared by a skipped run; any other
  // cause would stay due, and make a busy loop.
  if (!ready) return { read: tick, send: NEVER, fullTick };

  let read = Math.min(tick, wokenAt(strategy, timetable, standing));
  const takesChanges = strategy.sink && !('replace' in strategy.sink);
  const openAt = isDocumentSink(strategy.sink) ? documentsDueAt : refusalsDueAt;
  let send = Math.min(undeliveredAt(strategy, standing), takesChanges ? openAt(delivery) : NEVER);

  if (failure?.onlyRetry) send = retryAt(failure);
  // Trying again cannot settle a mass delete; a person has to.
  else if (failure && failure.code !== 'MASS_DELETE')
    [read, send] = [Math.min(timetable.any(servedAt), retryAt(failure)), NEVER];
  return { read, send, fullTick };
}

/** Each run of a definition that is held reads everything and publishes nothing, so the next waits until this time. */
function heldUntil(strategy: Definition, { state, dependencies }: Standing): number | undefined {
  const { held, lastFull } = state?.published ?? {};
  const upstream = isDerived(strategy.source) ? dependencies[0]?.published : undefined;
  if (!held?.definition || held.definition !== heldAs(strategy, upstream)) return undefined;
  return (lastFull?.endedAt ?? 0) + LONGEST_RETRY_MS;
}

/** The next run that the schedule, a dependency, the sink or a call to `wake` asks for. */
export function dueOf(strategy: Definition, timetable: Timetable, standing: Standing, now: number): Due {
  const { pausedAt, wake } = standing.memo;
  if (pausedAt !== undefined) return { at: NEVER, full: false };
  const owed = timetable.automatic
    ? scheduled(strategy, timetable, standing, now)
    : { read: NEVER, send: NEVER, fullTick: NEVER };
  const read = Math.min(owed.read, (wake?.at ?? NEVER) + WAKE_DELAY_MS);
  const notBefore = heldUntil(strategy, standing);
  const at = notBefore === undefined ? Math.min(read, owed.send) : Math.max(read, notBefore);
  if (at === NEVER) return { at, full: false };
  const start = timetable.clear(Math.max(at, now));
  return { at: start > now ? start : at, full: owed.fullTick <= start, skipRead: read > start };
}

/** When the data counts as stale if no run has succeeded by then. */
export function staleAt(strategy: Definition, timetable: Timetable, standing: Standing, now: number): number {
  const { staleAfterMs } = strategy.alerts;
  const { succeededAt, watchedAt = now } = standing.memo;
  const since = succeededAt ?? watchedAt;
  if (staleAfterMs !== undefined) return staleAfterMs === false ? NEVER : since + staleAfterMs;
  // One that is run by hand is owed a run only when it has fallen behind what it was made from.
  if (!timetable.automatic) return standing.state?.published ? behindSince(standing) + STALE_GRACE_MS : NEVER;
  const woken = Math.min(wokenAt(strategy, timetable, standing), undeliveredAt(strategy, standing));
  const owed = Math.min(timetable.any(since), Math.max(woken, since));
  return timetable.clear(Math.max(owed, watchedAt)) + STALE_GRACE_MS;
}
