import type { RunReport } from '@sync/core';
import { html } from 'hono/html';
import type { Html, View } from '../view.ts';
import { OUTCOME_HEALTH } from './basics.ts';

export const CHARTED_RUNS = 40;
export const STRIP_RUNS = 16;

const STEP = 8;
const HEIGHT = 60;

/** One run's place in a chart, newest on the right. A failed run carries a cross as well as a colour. */
function column({ words, format }: View, run: RunReport, x: number, bar: Html, value: string): Html {
  const cross = run.status === 'failed' && html`<path d="M${x + 1} 1l4 4m0-4l-4 4"/>`;
  const title = `${format.time(run.startedAt)} · ${words.outcomes[run.status]} · ${value}`;
  return html`<g class="${OUTCOME_HEALTH[run.status]}"><title>${title}</title>${bar}${cross}</g>`;
}

/** How the latest runs ended. `runs` are newest first, here and below. */
export function strip(view: View, runs: RunReport[]): Html {
  const columns = runs.map((run, age) => {
    const x = (STRIP_RUNS - 1 - age) * STEP;
    const bar = html`<rect x="${x + 0.5}" y="8" width="5" height="16" rx="1.5"/>`;
    return column(view, run, x, bar, view.format.duration(run.durationMs));
  });
  const label = runs.map(({ status }) => view.words.outcomes[status]).join(view.words.frame.comma);
  return html`<svg class="strip" width="${STRIP_RUNS * STEP}" height="30" role="img" aria-label="${label}"><path class="slots" d="M0.5 23.5h${(STRIP_RUNS - runs.length) * STEP}"/>${columns}</svg>`;
}

export function barChart(
  view: View,
  runs: RunReport[],
  title: string,
  measure: (run: RunReport) => number,
  show: (value: number) => string,
): Html {
  const values = runs.map(measure);
  const peak = Math.max(...values);
  const columns = runs.map((run, age) => {
    const x = (CHARTED_RUNS - 1 - age) * STEP;
    const height = Math.max(1, Math.round((measure(run) / (peak || 1)) * HEIGHT));
    const bar = html`<rect x="${x}" y="${HEIGHT + STEP - height}" width="6" height="${height}" rx="1"/>`;
    return column(view, run, x, bar, show(measure(run)));
  });
  const width = CHARTED_RUNS * STEP;
  return html`<figure class="card chart">
    <figcaption><span>${title}</span><b>${show(values[0] ?? 0)}</b><small>${view.words.runs.peak(show(peak))}</small></figcaption>
    <svg viewBox="0 0 ${width} ${HEIGHT + STEP + 1}" role="img" aria-label="${title}">
      <path class="rule" d="M0 ${STEP}h${width}M0 ${HEIGHT + STEP}h${width}"/>${columns}
    </svg></figure>`;
}
