import { messageOf } from '../base/errors.ts';
import { memoOf, updateMemo } from '../dataset/memo.ts';
import type { Host, Node } from '../run/host.ts';
import { headsOf } from '../run/turn.ts';
import { WAKE_DELAY_MS } from './due.ts';
import { dueFor, RECHECK_MS, runDue } from './tick.ts';

/** Notes in the store that a strategy is to run soon. */
async function noteWake({ clock, notifier }: Host, { stored }: Node): Promise<void> {
  const head = await stored.head();
  // A run that has yet to begin will see whatever this call is about. One that is under way may not.
  if (memoOf(head).wake && head.leasedUntil <= clock.now()) return;
  await updateMemo(stored, (memo) => {
    memo.wake = { at: memo.wake?.at ?? clock.now(), id: crypto.randomUUID() };
  });
  notifier.notify();
}

/** Runs the strategy once it is due, unless another process does so first. */
async function serveWake(host: Host, node: Node, signal: AbortSignal): Promise<void> {
  const { clock } = host;
  for (let waitMs = WAKE_DELAY_MS; ; ) {
    await clock.sleep(waitMs, signal);
    await runDue(host, node, signal);
    const heads = await headsOf(node);
    const { wake, pausedAt } = memoOf(heads.get(node.name));
    if (!wake || pausedAt !== undefined) return;
    const dueInMs = dueFor(node, heads, clock.now()).at - clock.now();
    waitMs = Math.min(Math.max(dueInMs, WAKE_DELAY_MS), RECHECK_MS);
  }
}

/** Gives the function behind `sync.wake`. A process with no schedules going runs the strategy in the `background`. */
export function wakerOf(
  host: Host,
  background: (work: (signal: AbortSignal) => Promise<void>) => Promise<void>,
) {
  const serving = new Set<Node>();
  // A call may come just after `serveWake` has looked for the last time.
  const called = new Set<Node>();

  async function serve(node: Node, signal: AbortSignal): Promise<void> {
    serving.add(node);
    try {
      while (called.delete(node)) await serveWake(host, node, signal);
    } catch (error) {
      if (!signal.aborted) host.events.log('error', `${node.name} could not be woken: ${messageOf(error)}`);
    } finally {
      serving.delete(node);
    }
  }

  return async (node: Node): Promise<void> => {
    await noteWake(host, node);
    if (host.scheduling) return;
    called.add(node);
    // It is refused only if the sync has been closed meanwhile.
    if (!serving.has(node)) background((signal) => serve(node, signal)).catch(() => {});
  };
}
