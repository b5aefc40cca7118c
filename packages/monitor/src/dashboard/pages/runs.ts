import type { RunReport, Sync } from '@sync/core';
import { html } from 'hono/html';
import { badge, type Column, folded, nothing, OUTCOME_HEALTH, pager, table } from '../parts/basics.ts';
import { barChart, CHARTED_RUNS, runId } from '../parts/chart.ts';
import { explained } from '../parts/why.ts';
import type { Judged } from '../verdict.ts';
import type { Html, View } from '../view.ts';

const COUNTS = ['created', 'updated', 'deleted', 'rejected', 'delivered', 'requests'] as const;

/**
 * For each run, newest first, a position that newer runs do not move: when it started, and how many older runs
 * started in the same millisecond.
 */
function positionsOf(runs: RunReport[]): string[] {
  const older = new Map<number, number>();
  const positions = runs.toReversed().map(({ startedAt }) => {
    const at = startedAt.getTime();
    older.set(at, (older.get(at) ?? -1) + 1);
    return `${at}-${older.get(at)}`;
  });
  return positions.reverse();
}

function noteOf(view: View, run: RunReport): Html | undefined {
  const { error, warnings } = run;
  if (!error && !warnings.length) return undefined;
  const warned = warnings.length > 0 && folded('warnings', view.words.runs.warned, warnings.join('\n'));
  return html`${error && explained(view, 'error', error)}${warned}`;
}

/** A page of a strategy's runs, under the charts of those runs. */
export async function runsTab(view: View, sync: Sync, { name }: Judged): Promise<Html> {
  const { words, format, address } = view;
  const kept = await sync.runs(name);
  const positions = positionsOf(kept);
  // A run that is no longer kept has none after it.
  const start = address.after === undefined ? 0 : positions.indexOf(address.after) + 1 || kept.length;
  const runs = kept.slice(start, start + CHARTED_RUNS);
  const end = start + runs.length;
  const pages = pager(view, end < kept.length ? positions[end - 1] : undefined);
  if (!runs.length) return html`${nothing(start ? words.frame.noMore : words.runs.none)}${pages}`;

  const count = (field: (typeof COUNTS)[number]): Column<RunReport> => [
    words.runs[field],
    (run) => (run[field] ? format.number(run[field]) : html`<span class="zero">0</span>`),
    'figure',
  ];
  const read = ({ fetched, sourceTotal = fetched }: RunReport) =>
    [...new Set([fetched, sourceTotal])].map(format.number).join(' / ');
  const outcome = ({ status, rejected }: RunReport) =>
    status === 'succeeded' && rejected > 0
      ? badge('warning', words.runs.partly)
      : badge(OUTCOME_HEALTH[status], words.outcomes[status]);
  const columns: Column<RunReport>[] = [
    [words.runs.started, ({ startedAt }) => html`<time>${format.time(startedAt)}</time>`, 'lead'],
    [words.runs.outcome, outcome],
    [words.runs.mode, ({ mode }) => words.modes[mode]],
    [words.runs.duration, ({ durationMs }) => format.duration(durationMs), 'figure'],
    [words.runs.rows, read, 'figure'],
    ...COUNTS.map(count),
  ];
  return html`
    <div class="charts">
      ${barChart(view, runs, words.runs.duration, (run) => run.durationMs, format.duration)}
      ${barChart(view, runs, words.runs.rows, (run) => run.fetched, format.number)}
      ${barChart(view, runs, words.runs.latency, (run) => run.meanRequestMs, format.duration)}
    </div>
    <p class="hint">${words.runs.legend}</p>
    ${table(runs, columns, { idOf: runId, noteOf: (run) => noteOf(view, run) })}
    ${pages}`;
}
