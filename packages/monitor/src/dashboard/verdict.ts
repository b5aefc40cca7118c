import type { AlertKind, StrategyStatus, SyncStatus } from '@sync/core';

export type Health = StrategyStatus['health'];

/** Worst first. */
export const HEALTHS = ['failing', 'warning', 'pending', 'healthy'] as const satisfies Health[];

const OVERDUE_MS = 15 * 60_000;

const has = ({ alerts }: StrategyStatus, ...kinds: AlertKind[]) =>
  alerts.some(({ kind }) => kinds.includes(kind));

export const awaitsConsent = (strategy: StrategyStatus): boolean => has(strategy, 'mass-delete');

/** A scheduler that has died raises no alert, so lateness is judged here too. */
export const isOverdue = ({ nextRun, running }: StrategyStatus, now: Date): boolean =>
  !running && nextRun !== undefined && now.getTime() - nextRun.at.getTime() > OVERDUE_MS;

export function healthOf(strategy: StrategyStatus, now: Date): Health {
  const troubled = isOverdue(strategy, now) || strategy.rejected > 0;
  return troubled && strategy.health !== 'failing' ? 'warning' : strategy.health;
}

/** The answer to "is my data fresh and whole?", with the names of the strategies that say no. */
export interface Verdict {
  health: Health;
  /** The strategies that have that health, unless all is well. */
  affected: string[];
  strategies: number;
  records: number;
  unpublished: string[];
  /** Behind the source, themselves or through a dependency. */
  stale: string[];
  /** Known to hold more or fewer records than the source. */
  partial: string[];
  /** The least recent of the strategies' last successes. */
  oldestSuccess: Date | undefined;
}

export function verdictOf({ strategies, at }: SyncStatus): Verdict {
  const namesOf = (test: (strategy: StrategyStatus) => boolean) =>
    strategies.filter(test).map(({ name }) => name);
  const healths = strategies.map((strategy) => healthOf(strategy, at));
  const health = HEALTHS.find((one) => healths.includes(one)) ?? 'pending';
  const stale = new Set<string>();
  for (const strategy of strategies) {
    const behind = strategy.health === 'failing' || has(strategy, 'stale') || isOverdue(strategy, at);
    if (behind || strategy.dependsOn.some((name) => stale.has(name))) stale.add(strategy.name);
  }
  const successes = strategies.flatMap(({ lastSuccessAt }) => lastSuccessAt?.getTime() ?? []);
  return {
    health,
    affected: namesOf((strategy) => health !== 'healthy' && healthOf(strategy, at) === health),
    strategies: strategies.length,
    records: strategies.reduce((sum, { count }) => sum + count, 0),
    unpublished: namesOf(({ version }) => version === 0),
    stale: [...stale],
    partial: namesOf(
      (strategy) =>
        strategy.rejected > 0 || has(strategy, 'count-mismatch', 'mass-delete', 'empty-first-run'),
    ),
    oldestSuccess: successes.length ? new Date(Math.min(...successes)) : undefined,
  };
}
