import { trackIncidents } from '../alerts/incidents.ts';
import { abortScope } from '../base/abort.ts';
import { MINUTE_MS } from '../base/clock.ts';
import { messageOf, SyncError } from '../base/errors.ts';
import type { Memo } from '../dataset/memo.ts';
import { raise } from '../run/conclude.ts';
import { announce, type Host, type Node } from '../run/host.ts';
import { withGrace } from '../run/turn.ts';
import { review, runTick, standingOf } from './tick.ts';

const STORE_RETRY_MS = 10_000;

/** Runs every strategy's schedule in this process until the signal aborts. */
export async function runSchedules(host: Host, nodes: readonly Node[], signal: AbortSignal): Promise<void> {
  const { clock, notifier } = host;
  const outage = watchOutage(host);
  const running = new Set<Promise<unknown>>();
  let polled = false;

  async function poll(): Promise<number> {
    const heads = await host.store.heads(host.namespace);
    let nextAt = clock.now() + host.pollMs;
    for (const node of nodes) {
      const standing = standingOf(node, heads);
      const { uid = '', published } = standing.state ?? {};
      // What was published before the start is not news.
      if (published && !polled) node.announced ??= { uid, version: published.changedIn };
      if (published) announce(host, node, uid, published);

      const outlook = await review(host, node, heads, standing);
      nextAt = Math.min(nextAt, outlook.nextAt);
      if (!outlook.ready || node.active > 0 || signal.aborted) continue;
      const run = runTick(host, node, signal).then(outage.over, outage.failed);
      running.add(run);
      void run.then(() => running.delete(run));
    }
    polled = true;
    return nextAt;
  }

  while (!signal.aborted) {
    const seen = notifier.count;
    const nextAt = await withGrace(host, signal, inTime(host, poll())).then(
      (at) => {
        if (running.size === 0) outage.over();
        return at;
      },
      (error) => (signal.aborted ? undefined : outage.failed(error)),
    );
    await notifier.wait(seen, (nextAt ?? 0) - clock.now(), signal);
    const restMs = outage.restMs();
    if (restMs > 0) await clock.sleep(restMs, signal).catch(() => {});
  }
  await Promise.all(running);
}

/** A store that has gone silent must be reported like one that fails. */
async function inTime<T>({ clock }: Host, work: Promise<T>): Promise<T> {
  const waiting = abortScope();
  const silence = clock.sleep(MINUTE_MS, waiting.signal).then(() => {
    throw new SyncError(
      'STORE_FAILED',
      'It has not answered for a minute. Check the database and the network.',
    );
  });
  return Promise.race([work, silence]).finally(waiting.end);
}

/** The store keeps every other alert, so the one about the store itself is kept in memory. */
function watchOutage(host: Host) {
  const memo: Memo = {};
  let failing: { since: number; at: number } | undefined;
  const tell = (finding: { reason: string } | false) =>
    raise(host, undefined, trackIncidents(memo, { 'store-unreachable': finding }, host.clock.now()));
  return {
    /** How long to leave a failing store alone. */
    restMs: () => (failing ? failing.at + STORE_RETRY_MS - host.clock.now() : 0),
    failed(error: unknown): undefined {
      const at = host.clock.now();
      failing = { since: failing?.since ?? at, at };
      host.events.log('error', `The schedules cannot use the store: ${messageOf(error)}`);
      if (at - failing.since >= MINUTE_MS) tell({ reason: messageOf(error) });
    },
    over(): void {
      // One strategy's success says nothing while another has only just failed.
      if (!failing || host.clock.now() < failing.at + STORE_RETRY_MS) return;
      failing = undefined;
      tell(false);
    },
  };
}
