import type { RunReport, StrategyStatus, Sync } from '@sync/core';
import { html } from 'hono/html';
import { badge, type Column, folded, nothing, OUTCOME_HEALTH, pager, table } from '../parts/basics.ts';
import { barChart, CHARTED_RUNS } from '../parts/chart.ts';
import { explained } from '../parts/trouble.ts';
import type { Html, View } from '../view.ts';

function noteOf(view: View, { error, warnings, startedAt }: RunReport): Html | undefined {
  const id = startedAt.toISOString();
  if (!error && !warnings.length) return undefined;
  const warned = warnings.length > 0 && folded(`${id}/warnings`, view.words.runs.warned, warnings.join('\n'));
  return html`${error && explained(view, id, error)}${warned}`;
}

/** A page of a strategy's runs, under the charts of those runs. */
export async function runsTab(view: View, sync: Sync, { name }: StrategyStatus): Promise<Html> {
  const { words, format, address } = view;
  const end = (address.page ?? 1) * CHARTED_RUNS;
  const kept = await sync.runs(name, { limit: end + 1 });
  const runs = kept.slice(end - CHARTED_RUNS, end);
  if (!runs.length) return nothing(words.runs.none);

  const count = (field: 'created' | 'updated' | 'deleted' | 'delivered' | 'requests'): Column<RunReport> => [
    words.runs[field],
    (run) => (run[field] ? format.number(run[field]) : html`<span class="zero">0</span>`),
    'figure',
  ];
  const read = ({ fetched, sourceTotal = fetched }: RunReport) =>
    [...new Set([fetched, sourceTotal])].map(format.number).join(' / ');
  const columns: Column<RunReport>[] = [
    [words.runs.started, ({ startedAt }) => html`<time>${format.time(startedAt)}</time>`, 'lead'],
    [words.runs.outcome, ({ status }) => badge(OUTCOME_HEALTH[status], words.outcomes[status])],
    [words.runs.mode, ({ mode }) => words.modes[mode]],
    [words.runs.duration, ({ durationMs }) => format.duration(durationMs), 'figure'],
    [words.runs.rows, read, 'figure'],
    ...(['created', 'updated', 'deleted', 'delivered', 'requests'] as const).map(count),
  ];
  return html`
    <div class="charts">
      ${barChart(view, runs, words.runs.duration, (run) => run.durationMs, format.duration)}
      ${barChart(view, runs, words.runs.rows, (run) => run.fetched, format.number)}
      ${barChart(view, runs, words.runs.latency, (run) => run.meanRequestMs, format.duration)}
    </div>
    ${table(runs, columns, (run) => noteOf(view, run))}
    ${pager(view, kept.length > end)}`;
}
