import { memoOf, updateMemo } from '../dataset/memo.ts';
import type { Host, Node } from '../run/host.ts';
import { WAKE_DELAY_MS } from './due.ts';
import { runDue } from './tick.ts';

/** Notes in the store that a strategy is to run soon. */
export async function noteWake({ clock, bell }: Host, { stored }: Node): Promise<void> {
  const head = await stored.head();
  // A run that has yet to begin will see whatever this call is about. One that is under way may not.
  if (memoOf(head).wake && head.leasedUntil <= clock.now()) return;
  await updateMemo(stored, (memo) => {
    memo.wake = { at: memo.wake?.at ?? clock.now(), id: crypto.randomUUID() };
  });
  bell.ring();
}

/** For a process with no schedules going: runs the strategy itself, unless another process does so first. */
export async function serveWake(host: Host, node: Node, signal: AbortSignal): Promise<void> {
  for (;;) {
    await host.clock.sleep(WAKE_DELAY_MS, signal);
    await runDue(host, node, signal);
    const { wake, pausedAt } = memoOf(await node.stored.head());
    if (!wake || pausedAt !== undefined) return;
  }
}
