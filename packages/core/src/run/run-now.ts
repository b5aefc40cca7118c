import { SyncError } from '../base/errors.ts';
import type { RunReport } from '../base/report.ts';
import { stateOf } from '../dataset/state-of.ts';
import { traverse } from '../graph/traverse.ts';
import { attempt, type Ended } from './attempt.ts';
import type { Host, Node } from './host.ts';
import { blankReport, stopped } from './reporter.ts';
import type { Request } from './request.ts';
import { headsOf, isBusy, whenFree, withGrace } from './turn.ts';

/** Tries `go` whenever the strategy is free to run, sitting out blackouts, until it gives something. */
export function inTurn<T>(
  host: Host,
  node: Node,
  signal: AbortSignal,
  go: () => Promise<T | undefined>,
): Promise<T> {
  const { clock } = host;
  return whenFree(host, signal, async () => {
    const blackoutMs = node.timetable.clear(clock.now()) - clock.now();
    if (blackoutMs > 0) await clock.sleep(blackoutMs, signal);
    return isBusy(node, await withGrace(host, signal, headsOf(node)), clock.now()) ? undefined : go();
  });
}

/** Runs a strategy as soon as it is its turn. It does not throw. */
export async function runNow(host: Host, node: Node, request: Request, signal: AbortSignal): Promise<Ended> {
  node.active++;
  try {
    return await inTurn(host, node, signal, async () => {
      const ended = await attempt(host, node, signal, () => request);
      return ended?.error?.code === 'BLACKOUT' ? undefined : ended;
    });
  } catch (error) {
    const report = blankReport(node.strategy, request, undefined, host.clock.now());
    return { report, error: stopped(report, error, signal) };
  } finally {
    node.active--;
    host.notifier.notify();
  }
}

/** Held deletes stop nothing else, and a dependency that another process has taken over has not failed. */
const letsDependentsRun = ({ report: { status, error }, published }: Ended): boolean =>
  status === 'succeeded' || (error?.code === 'MASS_DELETE' && !!published) || error?.code === 'SUPERSEDED';

/** Runs every strategy once, each after its dependencies. A failure skips its dependents, and nothing else. */
export async function runInOrder(
  host: Host,
  nodes: readonly Node[],
  requestFor: (node: Node) => Request,
  signal: AbortSignal,
): Promise<RunReport[]> {
  const all = await traverse<Node, Ended>(nodes, async (node, needed) => {
    const unmet = needed.find((ended) => !letsDependentsRun(ended))?.report;
    if (!unmet) return runNow(host, node, requestFor(node), signal);
    const error = {
      code: unmet.error?.code ?? 'NOT_PUBLISHED',
      message: `It depends on "${unmet.strategy}", whose run did not succeed.`,
    };
    const head = await withGrace(host, signal, node.stored.head()).catch(() => undefined);
    const report = blankReport(node.strategy, requestFor(node), stateOf(head), host.clock.now());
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
    status: first.status,
    reply: first.reply,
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
