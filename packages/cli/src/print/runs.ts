import type { RunReport, StrategyStatus, SyncStatus } from '@sync/core';
import { printable, table } from './table.ts';

const about = (name: string, notes: readonly (string | false | undefined)[]) =>
  notes.flatMap((note) => (note ? printable(`${name}: ${note}`) : []));

export function printReports(reports: readonly RunReport[], { heading = true, errors = true } = {}): string {
  const head = [
    'Strategy',
    'Status',
    'Mode',
    'Read',
    'Created',
    'Updated',
    'Deleted',
    'Set aside',
    'Delivered',
    'Requests',
    'Time',
  ];
  const rows = reports.map((run) => [
    ...[run.strategy, run.status, run.mode, run.fetched, run.created, run.updated, run.deleted],
    ...[run.rejected, run.delivered, run.requests, `${(run.durationMs / 1000).toFixed(1)} s`],
  ]);
  const notes = reports.flatMap(({ strategy, warnings, error }) =>
    about(strategy, [...warnings, errors && error?.message]),
  );
  // With no heading row, each figure needs its own label.
  const lines = heading
    ? [head, ...rows]
    : rows.map((row) => row.map((cell, at) => (at < 3 ? cell : `${head[at]?.toLowerCase()} ${cell}`)));
  return [table(lines), ...notes].join('\n');
}

const stateOf = ({ running, pausedAt, behind, health }: StrategyStatus) =>
  [health, running && 'running', pausedAt && 'paused', behind && 'behind'].filter(Boolean).join(', ');

export function printStatus({ strategies, orphans }: SyncStatus): string {
  const head = ['Strategy', 'State', 'Records', 'Set aside', 'Last success', 'Next run'];
  const rows = strategies.map((each) => [
    each.name,
    stateOf(each),
    each.count,
    each.rejected,
    each.lastSuccessAt,
    each.nextRun?.at,
  ]);
  const notes = strategies.flatMap(({ name, alerts, health, lastRun }) =>
    about(name, [
      ...new Set([health === 'failing' && lastRun?.error?.message, ...alerts.map(({ message }) => message)]),
    ]),
  );
  const unowned = orphans.flatMap(({ name, count }) =>
    about(name, [`${count} records that no strategy owns.`]),
  );
  return [table([head, ...rows]), ...notes, ...unowned].join('\n');
}
