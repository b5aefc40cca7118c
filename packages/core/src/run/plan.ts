import { DAY_MS, HOUR_MS, MINUTE_MS } from '../base/clock.ts';
import type { RunMode } from '../base/report.ts';
import type { Snapshot } from '../dataset/snapshot.ts';
import type { DraftState, Published, State } from '../dataset/state.ts';
import { fingerprint } from '../idempotency/fingerprint.ts';
import type { ReadContext } from '../source/source.ts';
import { NO_SIZES } from '../staging/draft.ts';
import { typingOf } from '../staging/draft-fields.ts';
import type { Definition } from '../strategy/define-strategy.ts';

/** What the caller, or the schedule, asks of a run. */
export interface Request {
  full?: boolean;
  range?: ReadContext['range'];
  allowMassDelete?: boolean;
  resend?: boolean;
}

// Long enough to outlast a spent daily quota. Past it, the pages already read are too old to publish as current.
const RESUMABLE_MS = DAY_MS + 2 * HOUR_MS;

/** When the daily full run falls due. The slack keeps it on the same tick each day. */
export const dailyFullAt = ({ schedule }: Definition, { lastFull }: Published): number =>
  schedule?.dailyFull === false ? Number.POSITIVE_INFINITY : (lastFull?.startedAt ?? 0) + DAY_MS - MINUTE_MS;

/** Whether the published records were made from another source, or by other code. */
export function isRedefined({ digests }: Definition, published: Published | undefined): boolean {
  return published?.baseline?.source !== digests.source || published.baseline.code !== digests.code;
}

/** Whether the dataset cannot go on from its cursor until a full run has rebuilt it. */
export function needsRebuild(strategy: Definition, published: Published): boolean {
  // Incremental runs go on while a mass delete waits for consent, unless they would mix in another source.
  const { source, code } = strategy.digests;
  const waiting = published.lastFull?.refusedWith === code && published.baseline?.source === source;
  return isRedefined(strategy, published) && !waiting;
}

/** Whether every change to these dependencies since the last publish can still be read. */
export const canFollow = (
  dependencies: readonly Snapshot[],
  consumed: Record<string, number> = {},
): boolean => dependencies.every(({ uid, horizon }) => (consumed[uid] ?? -1) >= horizon);

export function modeOf(
  strategy: Definition,
  published: Published | undefined,
  request: Request,
  now: number,
): RunMode {
  if (request.range) return 'backfill';
  const hasCursor = strategy.source.incremental && published?.cursor !== undefined;
  if (request.full || !hasCursor || needsRebuild(strategy, published)) return 'full';
  return now >= dailyFullAt(strategy, published) ? 'full' : 'incremental';
}

/** The draft that a run works on: the one that an earlier attempt left, if it fits, or a new one. */
export function planDraft(
  strategy: Definition,
  { published, draft }: State,
  dependencies: readonly Snapshot[],
  request: Request,
  now: number,
): DraftState {
  let mode = modeOf(strategy, published, request, now);
  if (mode === 'incremental' && !canFollow(dependencies, published?.consumed)) mode = 'full';
  const typing = typingOf(strategy, dependencies);
  if (mode === 'incremental' && published?.typing !== typing) mode = 'full';

  const { digests, indexes, onMissing, declared } = strategy;
  const work = fingerprint([
    digests,
    typing,
    indexes,
    onMissing,
    request.range,
    dependencies.map(({ uid }) => uid),
  ]);
  const fresh =
    draft?.checkpoint && now - draft.checkpoint.at < RESUMABLE_MS && canFollow(dependencies, draft.consumed);
  // An unfinished full run covers an incremental one.
  if (fresh && draft.work === work && (draft.mode === mode || draft.mode === 'full')) return draft;

  const followed = (snapshot: Snapshot) =>
    canFollow([snapshot], published?.consumed) ? published?.consumed[snapshot.uid] : undefined;
  return {
    mode,
    work,
    startedAt: now,
    journal: 0,
    written: false,
    tally: {
      fetched: 0,
      created: 0,
      updated: 0,
      unchanged: 0,
      deleted: 0,
      newProblems: 0,
      swept: 0,
      metRecords: 0,
      metOrigins: 0,
      moves: 0,
    },
    sizes: { ...(published?.sizes ?? NO_SIZES) },
    fields: mode === 'full' ? [] : (published?.fields ?? []),
    typing: mode === 'full' ? typing : published?.typing,
    absent: mode === 'full' ? declared.map(({ name }) => name) : [],
    consumed: Object.fromEntries(
      dependencies.map((snapshot) => [snapshot.uid, followed(snapshot) ?? snapshot.version]),
    ),
    lookedUp: published?.lookedUp ?? [],
  };
}
