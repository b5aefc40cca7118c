import { trackIncidents } from '../alerts/incidents.ts';
import { chunks } from '../base/chunks.ts';
import { setDismissed } from '../dataset/dismiss.ts';
import { setAsideAtSink } from '../dataset/ledger.ts';
import { updateMemo } from '../dataset/memo.ts';
import { troubledAt } from '../dataset/set-aside.ts';
import type { State } from '../dataset/state.ts';
import { stateOf } from '../dataset/state-of.ts';
import { Writer } from '../dataset/writer.ts';
import { attach } from '../delivery/attach.ts';
import { excuse } from '../delivery/documents/excuses.ts';
import { isDerived } from '../derived/derived-source.ts';
import { isDocumentSink } from '../documents/document-sink.ts';
import type { Ended } from '../run/attempt.ts';
import { raise } from '../run/conclude.ts';
import type { Host, Node } from '../run/host.ts';
import { runNow } from '../run/run-now.ts';
import { underLease, whenFree, withGrace } from '../run/turn.ts';
import { paused } from '../run/watch.ts';
import type { Sink } from '../sink/sink.ts';

/** How many records are set aside, on the source's side and the sink's. */
export const setAsideCount = ({ strategy }: Node, state: State | undefined): number =>
  (state?.allRefused ?? state?.published?.sizes.problems ?? 0) +
  (strategy.sink ? setAsideAtSink(state?.delivery) : 0);

/** A person may enter such a record's document by hand, so it must get none once it can be mapped. */
async function excuseSetAside(
  sink: Sink<unknown>,
  writer: Writer,
  keys: readonly string[],
  signal: AbortSignal,
): Promise<void> {
  for (const some of chunks(writer.state.published ? keys : [], 500)) {
    const origins = [...(await troubledAt(writer.stored, writer.version, some)).keys()];
    if (!origins.length) continue;
    await writer.discardDraft();
    const ledger = await attach(sink, writer, signal);
    await excuse(
      ledger,
      'dismissed',
      new Map(origins.map((origin) => [origin, undefined])),
      writer.clock.now(),
    );
  }
}

/** Dismisses set-aside records, or takes that back, and gives how many it changed. */
export function dismiss(
  host: Host,
  node: Node,
  keys: readonly string[],
  dismissed: boolean,
  signal: AbortSignal,
): Promise<number> {
  const { stored } = node;
  return whenFree(host, signal, () =>
    underLease(host, stored, signal, ({ lease, scope }) => {
      const work = async () => {
        const writer = new Writer(stored, lease, await stored.head(), host.clock);
        const { sink } = node.strategy;
        if (dismissed && isDocumentSink(sink)) await excuseSetAside(sink, writer, keys, scope.signal);
        const changed = await setDismissed(writer, keys, dismissed);
        if (changed && setAsideCount(node, writer.state) === 0)
          raise(
            host,
            node,
            await updateMemo(stored, (memo) =>
              trackIncidents(memo, { 'set-aside': false }, host.clock.now()),
            ),
          );
        return changed;
      };
      return withGrace(host, scope.signal, work());
    }),
  );
}

/** Whether any of these keys, or any at all, is set aside on the source's side. */
async function isStillRefused({ stored }: Node, keys: readonly string[] | undefined): Promise<boolean> {
  const head = await stored.head();
  if (!stateOf(head)?.published?.sizes.problems) return false;
  for (const some of chunks(keys ?? [], 500))
    if ((await troubledAt(stored, head.version, some)).size) return true;
  return !keys;
}

/** Tries set-aside records with what the store has, and reads the source again only if some still fail. */
export async function retry(
  host: Host,
  node: Node,
  keys: readonly string[] | undefined,
  signal: AbortSignal,
): Promise<Ended> {
  if (keys) await dismiss(host, node, keys, false, signal);
  const first = await runNow(host, node, { skipRead: true, retry: { keys } }, signal);
  const hasRead = first.report.mode === 'full' || isDerived(node.strategy.source);
  if (
    first.report.status !== 'succeeded' ||
    hasRead ||
    !(await withGrace(host, signal, isStillRefused(node, keys)))
  )
    return first;

  // The cure may be an edit that the source does not stamp.
  const second = await runNow(host, node, { full: true }, signal);
  for (const count of ['created', 'updated', 'deleted', 'delivered', 'requests'] as const)
    second.report[count] += first.report[count];
  return second;
}

/** Pauses or resumes a strategy in every process. A run that is under way stops at its checkpoint. */
export async function setPaused(host: Host, node: Node, pause: boolean): Promise<void> {
  await updateMemo(node.stored, (memo) => {
    memo.pausedAt = pause ? (memo.pausedAt ?? host.clock.now()) : undefined;
  });
  // Other processes find out at their next look.
  if (pause)
    for (const leased of host.leases)
      if (leased.stored === node.stored) leased.scope.abort(paused(node.name));
  host.notifier.notify();
}
