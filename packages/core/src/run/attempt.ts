import { messageOf, SyncError } from '../base/errors.ts';
import type { RunReport } from '../base/report.ts';
import { memoOf } from '../dataset/memo.ts';
import { Snapshot } from '../dataset/snapshot.ts';
import { stateOf } from '../dataset/state-of.ts';
import { Writer } from '../dataset/writer.ts';
import type { Head } from '../store/store.ts';
import { conclude, tell } from './conclude.ts';
import { claim, isSuperseded, superseded } from './deployment.ts';
import type { Host, Node, Run } from './host.ts';
import type { ActiveLease } from './lease.ts';
import { blankReport, Reporter, stopped } from './reporter.ts';
import type { Request } from './request.ts';
import { takeSteps } from './steps.ts';
import { type Heads, headsOf, underLease, withGrace } from './turn.ts';
import { paused, watch } from './watch.ts';

/** How a run ended. */
export interface Ended {
  report: RunReport;
  error?: SyncError;
  /** Whether it published, even if it then failed. */
  published?: boolean;
  /** Why the store has no record of it. */
  unrecorded?: unknown;
}

/**
 * Takes the lease and runs what `decide` asks for, given the heads as they are under the lease. Gives nothing if
 * the lease is taken, or if `decide` asks for nothing.
 */
export async function attempt(
  host: Host,
  node: Node,
  signal: AbortSignal,
  decide: (heads: Heads) => Request | undefined,
): Promise<Ended | undefined> {
  const ended = await underLease(host, node.stored, signal, async (leased) => {
    const heads = await withGrace(host, leased.scope.signal, headsOf(node));
    const request = decide(heads);
    return request && runUnderLease(host, node, leased, heads, request);
  });
  if (ended) tell(host, node, ended.report);
  return ended;
}

/** Why a run must not begin, if there is a reason. */
function obstacle(host: Host, node: Node, heads: Heads, request: Request): SyncError | undefined {
  const head = heads.get(node.name);
  // A baseline sends nothing, and is best taken while nothing else runs.
  if (memoOf(head).pausedAt !== undefined && !request.baseline) return paused(node.name);
  if (isSuperseded(host, node, memoOf(head), stateOf(head))) return superseded(node.name);
  const unpublished = node.dependencies.find(({ name }) => !stateOf(heads.get(name))?.published);
  if (!unpublished) return undefined;
  return new SyncError(
    'NOT_PUBLISHED',
    `It depends on "${unpublished.name}", which has not published yet. Run that first.`,
  );
}

/** Puts together what the steps of a run share. Every dependency must have published. */
export function openRun(
  host: Host,
  node: Node,
  leased: ActiveLease,
  heads: Heads,
  request: Request,
  reporter: Reporter,
): Run {
  const head = heads.get(node.name) as Head;
  const writer = new Writer(node.stored, leased.lease, head, host.clock);
  const dependencies = node.dependencies.map(
    (dependency) => new Snapshot(dependency, heads.get(dependency.name)),
  );
  const run = { host, node, head, request, writer, reporter, dependencies };
  watch(run, leased.scope);
  return run;
}

async function runUnderLease(
  host: Host,
  node: Node,
  leased: ActiveLease,
  heads: Heads,
  request: Request,
): Promise<Ended> {
  const { clock } = host;
  const { signal } = leased.scope;
  const head = heads.get(node.name);
  const [memo, state] = [memoOf(head), stateOf(head)];
  const report = blankReport(node.strategy, request, state, clock.now());
  const reporter = new Reporter(host.events, report, signal);
  const ended: Ended = { report };

  const reason = obstacle(host, node, heads, request);
  if (reason) {
    Object.assign(report, { status: 'skipped', error: { code: reason.code, message: reason.message } });
    // A skipped baseline is an error: a caller who took it for done would go live and post every bill again.
    if (request.baseline) ended.error = new SyncError(reason.code, reason.message, { report });
    // Nothing is recorded, so the scheduled run stays due, for another process or for later.
    if (reason.code !== 'NOT_PUBLISHED') return ended;
  } else {
    const run = openRun(host, node, leased, heads, request, reporter);
    await withGrace(
      host,
      signal,
      claim(host, node, memo, state).then(() => takeSteps(run)),
    ).catch((error) => {
      ended.error = stopped(report, error, signal);
    });
  }

  ended.published = reporter.observed !== undefined;
  report.durationMs = clock.now() - report.startedAt.getTime();
  report.meanRequestMs = Math.round(report.meanRequestMs);
  // Still under the lease, so that the next holder does not repeat this scheduled run.
  await withGrace(host, signal, conclude(host, node, reporter, memo, state)).catch((error) => {
    ended.unrecorded = error;
    report.warnings.push(`The run could not be recorded: ${messageOf(error)}`);
  });
  return ended;
}
