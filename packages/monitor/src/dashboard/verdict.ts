import type { AlertKind, StrategyStatus, SyncStatus } from '@sync/core';

export type Health = StrategyStatus['health'];

/** Worst first. */
export const HEALTHS = ['failing', 'warning', 'pending', 'healthy'] as const satisfies Health[];

const OVERDUE_MS = 15 * 60_000;

/** A strategy as a link shows it. */
export interface Named {
  name: string;
  /** Its label, or else its name. */
  title: string;
}

/** A strategy, judged beside the others. Its row, its page, the graph and the verdict all go by this. */
export interface Judged extends StrategyStatus, Named {
  /** A scheduler that has died raises no alert, so lateness is judged here too. */
  overdue: boolean;
  /** Its data is not being kept current, whatever its dependencies do. */
  stalled: boolean;
  /** The stalled strategies that it depends on, near or far. */
  heldUpBy: Named[];
}

export const has = ({ alerts }: StrategyStatus, ...kinds: AlertKind[]): boolean =>
  alerts.some(({ kind }) => kinds.includes(kind));

const named = ({ name, title }: Named): Named => ({ name, title });

export function judge({ strategies, at }: SyncStatus): Judged[] {
  const judged = new Map<string, Judged>();
  for (const strategy of strategies) {
    const { name, label, nextRun, running, pausedAt, behind, schedule } = strategy;
    const overdue = !running && !!nextRun && at.getTime() - nextRun.at.getTime() > OVERDUE_MS;
    const failing = strategy.health === 'failing';
    const stalled = failing || overdue || !!pausedAt || has(strategy, 'stale') || (behind && !schedule);
    const causes = strategy.dependsOn
      .flatMap((needed) => judged.get(needed) ?? [])
      .flatMap((needed) => (needed.stalled ? [named(needed), ...needed.heldUpBy] : needed.heldUpBy));
    const heldUpBy = [...new Map(causes.map((cause) => [cause.name, cause])).values()];
    const troubled = stalled || heldUpBy.length > 0 || strategy.rejected > 0;
    const health = troubled && !failing ? 'warning' : strategy.health;
    judged.set(name, { ...strategy, title: label ?? name, health, overdue, stalled, heldUpBy });
  }
  return [...judged.values()];
}

/** The answer to "is my data fresh and whole?", with the strategies that say no. */
export interface Verdict {
  health: Health;
  /** The strategies that have that health, unless all is well. */
  affected: Named[];
  strategies: number;
  records: number;
  unpublished: Named[];
  /** Behind the source, themselves or through a dependency. */
  stale: Named[];
  /** Known to hold more or fewer records than the source, or to have passed on fewer. */
  partial: Named[];
  /** The least recent of the strategies' last successes. */
  oldestSuccess: Date | undefined;
}

export function verdictOf(strategies: Judged[]): Verdict {
  const those = (test: (strategy: Judged) => boolean) => strategies.filter(test).map(named);
  const health = HEALTHS.find((one) => strategies.some((strategy) => strategy.health === one)) ?? 'pending';
  const successes = strategies.flatMap(({ lastSuccessAt }) => lastSuccessAt?.getTime() ?? []);
  return {
    health,
    affected: those((strategy) => health !== 'healthy' && strategy.health === health),
    strategies: strategies.length,
    records: strategies.reduce((sum, { count }) => sum + count, 0),
    unpublished: those(({ version }) => version === 0),
    stale: those(({ stalled, heldUpBy }) => stalled || heldUpBy.length > 0),
    partial: those(
      (strategy) =>
        strategy.rejected > 0 ||
        !!strategy.held ||
        has(strategy, 'count-mismatch', 'mass-delete', 'mass-write', 'empty-first-run'),
    ),
    oldestSuccess: successes.length ? new Date(Math.min(...successes)) : undefined,
  };
}
