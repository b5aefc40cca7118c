import { HOUR_MS, MINUTE_MS } from '../base/clock.ts';
import { SyncError } from '../base/errors.ts';
import { type Memo, updateMemo } from '../dataset/memo.ts';
import type { State } from '../dataset/state.ts';
import { fingerprint } from '../idempotency/fingerprint.ts';
import type { Host, Node } from './host.ts';

// Two programs that define a strategy differently would each undo what the other did. So the one that was started
// last claims the strategy, and older ones stand aside for as long as it shows signs of life.

/** How long a claim outlasts a program that has closed, or whose schedules would have renewed it. */
const SHORT_CLAIM_MS = 5 * MINUTE_MS;
/** How long it outlasts a run of a program that has no schedules going. */
const LONG_CLAIM_MS = HOUR_MS;

const definitionOf = ({ strategy: { digests, indexes, onMissing, maxDeletes }, needs }: Node): string =>
  fingerprint([digests, indexes, onMissing, maxDeletes, needs]);

/** Above 0 if the first started later. */
const byStart = (a: Host['started'], b: Host['started']) => a[0] - b[0] || a[1] - b[1];

function isSame(node: Node, { deployment }: Memo, state: State | undefined): boolean {
  const sinks = [deployment?.sink, node.strategy.sink?.id];
  const sameSink = sinks[0] === sinks[1] || sinks.every((id) => id && state?.delivery?.ids.includes(id));
  return sameSink && deployment?.definition === definitionOf(node);
}

/** Whether a program that was started later, and is still alive, defines the strategy differently. */
export function isSuperseded(host: Host, node: Node, memo: Memo, state: State | undefined): boolean {
  const { deployment } = memo;
  if (!deployment || deployment.until <= host.clock.now()) return false;
  return byStart(deployment.started, host.started) > 0 && !isSame(node, memo, state);
}

export const superseded = (name: string): SyncError =>
  new SyncError(
    'SUPERSEDED',
    `A process that was started later runs another version of "${name}", so this one leaves it alone. To go back to this version, start it again.`,
  );

/** Makes or renews this program's claim in the memo, if that is due, and says whether it did. */
export function renewClaim(host: Host, node: Node, memo: Memo, state: State | undefined): boolean {
  if (isSuperseded(host, node, memo, state)) return false;
  const now = host.clock.now();
  const lastsMs = host.scheduling ? SHORT_CLAIM_MS : LONG_CLAIM_MS;
  const standing =
    memo.deployment && memo.deployment.until > now && isSame(node, memo, state) ? memo.deployment : undefined;
  const started = standing && byStart(standing.started, host.started) >= 0 ? standing.started : host.started;
  // A claim made before `start()` has the long term. It is shortened, or after a crash it would block older programs
  // for an hour.
  const isTooLong =
    !!standing && byStart(standing.started, host.started) === 0 && standing.until > now + lastsMs;
  if (standing?.started === started && standing.until > now + lastsMs / 2 && !isTooLong) return false;
  memo.deployment = {
    definition: definitionOf(node),
    sink: node.strategy.sink?.id,
    started,
    until: now + lastsMs,
  };
  node.claimed = true;
  return true;
}

/** Stores this program's claim, unless `memo` shows that there is no need. */
export async function claim(host: Host, node: Node, memo: Memo, state: State | undefined): Promise<void> {
  if (renewClaim(host, node, { ...memo }, state))
    await updateMemo(node.stored, (fresh) => renewClaim(host, node, fresh, state));
}

/** On closing: cuts this program's claim short, so that an older one that is still running soon takes over. */
export async function shortenClaim(host: Host, node: Node): Promise<void> {
  if (!node.claimed) return;
  await updateMemo(node.stored, ({ deployment }) => {
    if (deployment && byStart(deployment.started, host.started) === 0)
      deployment.until = Math.min(deployment.until, host.clock.now() + SHORT_CLAIM_MS);
  });
}
