import { SyncError } from '../base/errors.ts';
import type { RunReport } from '../base/report.ts';
import { traverse } from '../graph/traverse.ts';
import type { Host, Node } from './host.ts';
import type { Request } from './plan.ts';
import { BLACKOUT, blankReport, type Ended, headsOf, isBusy, stopped, takeTurn } from './turn.ts';

// A caller is waiting, so look more often than a schedule would.
const WAITING_POLL_MS = 250;

/** Tries until `go` gives something, waiting in between for a run here to end or for the next look at the store. */
export async function whenFree<T>(
  host: Host,
  signal: AbortSignal,
  go: () => Promise<T | undefined>,
): Promise<T> {
  for (;;) {
    signal.throwIfAborted();
    const heard = host.bell.rings;
    const result = await go();
    if (result !== undefined) return result;
    await host.bell.wait(heard, Math.min(host.pollMs, WAITING_POLL_MS), signal);
  }
}

/** Runs a strategy as soon as it is its turn, sitting out blackouts. It does not throw. */
export async function runNow(host: Host, node: Node, request: Request, signal: AbortSignal): Promise<Ended> {
  const { clock } = host;
  node.active++;
  try {
    return await whenFree(host, signal, async () => {
      const blackoutMs = node.timetable.clear(clock.now()) - clock.now();
      if (blackoutMs > 0) await clock.sleep(blackoutMs, signal);
      if (isBusy(node, await headsOf(node), clock.now())) return undefined;
      const ended = await takeTurn(host, node, signal, () => request);
      return ended?.error?.message === BLACKOUT.message ? undefined : ended;
    });
  } catch (error) {
    const report = blankReport(node, request, undefined, clock.now());
    return { report, error: stopped(report, error, signal) };
  } finally {
    node.active--;
    host.bell.ring();
  }
}

/** Runs every strategy once, each after its dependencies. A failure skips its dependents, and nothing else. */
export async function runInOrder(
  host: Host,
  nodes: readonly Node[],
  requestFor: (node: Node) => Request,
  signal: AbortSignal,
): Promise<RunReport[]> {
  const all = await traverse<Node, Ended>(nodes, async (node, needed) => {
    const unmet = needed.find(({ report }) => report.status !== 'succeeded')?.report;
    if (!unmet) return runNow(host, node, requestFor(node), signal);
    const error = {
      code: unmet.error?.code ?? 'NOT_PUBLISHED',
      message: `It depends on "${unmet.strategy}", whose run did not succeed.`,
    };
    const report = blankReport(
      node,
      requestFor(node),
      await node.stored.head().catch(() => undefined),
      host.clock.now(),
    );
    host.events.emit('skipped', { strategy: node.name, reason: 'dependency', at: report.startedAt });
    return { report: { ...report, status: 'skipped', error } };
  });
  const reports = all.map(({ report }) => report);
  const errors = all.flatMap(({ error }) => error ?? []);
  const [first] = errors;
  if (!first) return reports;
  throw new SyncError(first.code, describeAll(errors), {
    cause: first,
    vendorCode: first.vendorCode,
    report: first.report,
    reports,
  });
}

/** A line for each cause, after the strategies that it stopped. */
function describeAll(errors: readonly SyncError[]): string {
  const stopped = new Map<string, string[]>();
  for (const { message, report } of errors)
    stopped.set(message, [...(stopped.get(message) ?? []), `"${report?.strategy}"`]);
  return [...stopped].map(([message, names]) => `${names.join(', ')}: ${message}`).join('\n');
}
