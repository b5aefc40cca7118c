import type { AlertData, AlertKind, HeldDeletes } from '../base/alert-data.ts';
import type { RunMode, RunReport } from '../base/report.ts';
import { heldDeletes } from '../dataset/held.ts';
import { stateOf } from '../dataset/state-of.ts';
import { reportOf } from '../run/conclude.ts';
import type { Host, Node } from '../run/host.ts';
import { modeOf } from '../run/mode.ts';
import type { Heads } from '../run/turn.ts';
import { behindSince, STALE_GRACE_MS } from '../schedule/due.ts';
import { dueFor, standingOf } from '../schedule/tick.ts';
import { setAsideCount } from './operate.ts';
import { type WaitingDocument, waitingCounts } from './waiting.ts';

/** How one strategy is doing, according to the store. */
export interface StrategyStatus {
  name: string;
  /** What people call it, if the strategy says. */
  label: string | undefined;
  /**
   * `failing`: its last run failed. `pending`: it has not published. `warning`: an alert is open, deletes are held,
   * or it is paused, or behind with no schedule or for an hour.
   */
  health: 'healthy' | 'warning' | 'failing' | 'pending';
  source: string;
  sink: string | undefined;
  dependsOn: string[];
  indexes: string[];
  /** The zone of its schedule and its source, if either has one. */
  timeZone: string | undefined;
  /** None if it is manual. No crons if it only follows its upstream. */
  schedule: { incremental: string[]; full: string[] } | undefined;
  /** Set while any process is running it. */
  running: { mode: RunMode | undefined; fetched: number; total: number | undefined } | undefined;
  /** The published version; 0 before the first publish. */
  version: number;
  /** Published records. */
  count: number;
  /** Records that are set aside. */
  rejected: number;
  /** A dependency has published since it last ran. */
  behind: boolean;
  pausedAt: Date | undefined;
  /** A mass delete that waits for `allowMassDelete: count`. */
  held: (HeldDeletes & { since: Date }) | undefined;
  /** How many documents `sync.waitingDocuments` would give, by state. None if the sink takes no documents. */
  waiting: Record<WaitingDocument<unknown>['state'], number> | undefined;
  /** What the last published full run read, beside the source's own figure. */
  lastFull: { fetched: number; sourceTotal: number | undefined } | undefined;
  lastSuccessAt: Date | undefined;
  lastRun: RunReport | undefined;
  /** The next run that its schedule owes. It is in the past if the run is waiting or overdue. */
  nextRun: { at: Date; mode: RunMode } | undefined;
  /** Failed runs in a row. */
  failures: number;
  alerts: { kind: AlertKind; message: string; data?: AlertData; since: Date }[];
}

/** The result of `sync.status()`. */
export interface SyncStatus {
  namespace: string;
  /** When this was true, by the sync's clock. */
  at: Date;
  /** In dependency order. */
  strategies: StrategyStatus[];
  /** Stored datasets that no strategy owns. See `sync.rename` and `sync.drop`. */
  orphans: { name: string; count: number }[];
}

async function strategyStatus(node: Node, heads: Heads, now: number): Promise<StrategyStatus> {
  const { name, strategy, timetable } = node;
  const standing = standingOf(node, heads);
  const { state, memo } = standing;
  const { published, draft } = state ?? {};
  const alerts = Object.entries(memo.incidents ?? {}).map(([kind, { message, data, since }]) => ({
    kind: kind as AlertKind,
    message,
    data,
    since: new Date(since),
  }));
  const due = dueFor(node, heads, now);
  const { incremental = [], full = [] } = strategy.schedule ?? {};
  const leased = (heads.get(name)?.leasedUntil ?? 0) > now;
  const behind = !!published && behindSince(standing) < Number.POSITIVE_INFINITY;
  const overdue = behindSince(standing) + STALE_GRACE_MS <= now;
  const held = heldDeletes(state, !!strategy.sink);
  const troubled =
    alerts.length > 0 || held || memo.pausedAt !== undefined || (behind && (!timetable.automatic || overdue));
  return {
    name,
    label: strategy.label,
    health: memo.failure ? 'failing' : troubled ? 'warning' : published ? 'healthy' : 'pending',
    source: strategy.source.id,
    sink: strategy.sink?.id,
    dependsOn: [...node.needs],
    indexes: [...strategy.indexes],
    timeZone: timetable.timeZone,
    schedule: timetable.automatic ? { incremental, full } : undefined,
    running: leased
      ? { mode: draft?.mode, fetched: draft?.tally.fetched ?? 0, total: draft?.sourceTotal }
      : undefined,
    version: published?.changedIn ?? 0,
    count: published?.sizes.records ?? 0,
    rejected: setAsideCount(node, state),
    behind,
    pausedAt: memo.pausedAt === undefined ? undefined : new Date(memo.pausedAt),
    held: held && { ...held.deletes, since: new Date(held.since) },
    waiting: waitingCounts(node, state),
    lastFull: published?.baseline && {
      fetched: published.baseline.fetched,
      sourceTotal: published.baseline.sourceTotal,
    },
    lastSuccessAt: memo.succeededAt === undefined ? undefined : new Date(memo.succeededAt),
    lastRun: (await node.stored.runs(1)).map(reportOf)[0],
    nextRun: Number.isFinite(due.at)
      ? { at: new Date(due.at), mode: modeOf(strategy, state, due, Math.max(due.at, now)) }
      : undefined,
    failures: memo.failure?.count ?? 0,
    alerts,
  };
}

export async function statusOf(
  { store, namespace, clock }: Host,
  nodes: readonly Node[],
): Promise<SyncStatus> {
  const heads = await store.heads(namespace);
  const now = clock.now();
  const unowned = [...heads].filter(
    ([name, head]) => head.state && !nodes.some((node) => node.name === name),
  );
  return {
    namespace,
    at: new Date(now),
    strategies: await Promise.all(nodes.map((node) => strategyStatus(node, heads, now))),
    orphans: unowned.map(([name, head]) => ({ name, count: stateOf(head)?.published?.sizes.records ?? 0 })),
  };
}
