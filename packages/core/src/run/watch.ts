import type { AbortScope } from '../base/abort.ts';
import { SyncError } from '../base/errors.ts';
import { memoOf } from '../dataset/memo.ts';
import type { Run } from './host.ts';

const LOOK_MS = 10_000;

export const paused = (name: string): SyncError =>
  new SyncError('PAUSED', `"${name}" is paused. Call sync.resume() to let it run.`);

/** Stops a run, through its scope, when a blackout begins, when someone pauses its strategy, or when it is stuck. */
export function watch(run: Run, scope: AbortScope): void {
  for (const stopping of [atBlackout(run, scope), whenPausedOrStuck(run, scope)])
    stopping.then(scope.abort, () => {});
}

async function atBlackout(
  { host: { clock }, node: { timetable } }: Run,
  { signal }: AbortScope,
): Promise<SyncError> {
  const now = clock.now();
  const at = timetable.clear(now) > now ? now : timetable.nextBlackout(now);
  await (Number.isFinite(at) ? clock.sleep(at - now, signal) : new Promise(() => {}));
  return new SyncError('BLACKOUT', 'A blackout began. The run goes on from its checkpoint afterwards.');
}

async function whenPausedOrStuck(
  { host, node, head, writer, reporter }: Run,
  scope: AbortScope,
): Promise<SyncError> {
  const { clock, stuckMs } = host;
  const stepMs = Math.min(LOOK_MS, stuckMs / 2);
  // Checks are counted, not time, so that a process that was only suspended is not taken for stuck.
  for (let [quietMs, activity] = [0, 0]; quietMs < stuckMs; ) {
    await clock.sleep(stepMs, scope.signal);
    const now = writer.activity + reporter.report.requests;
    [quietMs, activity] = [now === activity ? quietMs + stepMs : 0, now];
    // Not awaited: the store may be what is stuck.
    node.stored.head().then(
      (fresh) =>
        (memoOf(fresh).pausedAt ?? 0) > (memoOf(head).pausedAt ?? 0) && scope.abort(paused(node.name)),
      () => {},
    );
  }
  return new SyncError(
    'STUCK',
    `The run has had no answer from its source, its "map", its store or its sink for ${Math.round(stuckMs / 1000)} s, and was given up. If one of them needs longer, raise "stuckMs".`,
  );
}
