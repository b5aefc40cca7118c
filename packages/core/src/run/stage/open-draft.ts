import { DAY_MS, HOUR_MS } from '../../base/clock.ts';
import type { Snapshot } from '../../dataset/snapshot.ts';
import type { DraftState, State } from '../../dataset/state.ts';
import { fingerprint } from '../../idempotency/fingerprint.ts';
import { NO_SIZES } from '../../staging/draft.ts';
import { typingOf } from '../../staging/draft-fields.ts';
import type { Definition } from '../../strategy/define-strategy.ts';
import { canFollow, modeOf } from '../mode.ts';
import type { Request } from '../request.ts';

// Long enough to outlast a spent daily quota. Past it, the pages already read are too old to publish as current.
const RESUMABLE_MS = DAY_MS + 2 * HOUR_MS;

/** The draft that a run works on: the one that an earlier attempt left, if it fits, or a new one. */
export function openDraft(
  strategy: Definition,
  state: State,
  dependencies: readonly Snapshot[],
  request: Request,
  now: number,
): DraftState {
  const { published, draft } = state;
  let mode = modeOf(strategy, state, request, now);
  const typing = typingOf(strategy, dependencies);
  const canGoOn = canFollow(dependencies, published?.consumed) && published?.typing === typing;
  if (mode === 'incremental' && !canGoOn) mode = 'full';

  const { digests, indexes, onMissing, declared } = strategy;
  const uids = dependencies.map(({ uid }) => uid);
  // What is not set adds nothing to the digest, so that a draft of format 1 can be resumed.
  const work = fingerprint([
    digests,
    indexes,
    onMissing,
    request.range,
    uids,
    ...[typing, request.trial].filter(Boolean),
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
