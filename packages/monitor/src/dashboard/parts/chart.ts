import type { RunReport } from '@sync/core';
import { html } from 'hono/html';
import type { Html, View } from '../view.ts';
import { OUTCOME_HEALTH } from './basics.ts';

export const CHARTED_RUNS = 40;
export const STRIP_RUNS = 16;

const STEP = 8;
const WIDTH = 320;
const HEIGHT = 60;
/** Above the bars stands the reading of the one that is tapped. */
const TOP = 24;

/** How the latest runs ended. `runs` are newest first, here and below. */
export function strip(view: View, runs: RunReport[]): Html {
  const columns = runs.map((run, age) => {
    const x = (STRIP_RUNS - 1 - age) * STEP;
    // A failed run carries a cross as well as a colour.
    const cross = run.status === 'failed' && html`<path d="M${x + 1} 1l4 4m0-4l-4 4"/>`;
    const tone = run.status === 'succeeded' && run.rejected > 0 ? 'warning' : OUTCOME_HEALTH[run.status];
    return html`<g class="${tone}"><title>${shortTime(view, run)} · ${view.words.outcomes[run.status]}</title>
      <rect x="${x + 0.5}" y="8" width="5" height="16" rx="1.5"/>${cross}</g>`;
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
  const { words } = view;
  const values = runs.map(measure);
  const peak = Math.max(...values);
  // A few runs get wide bars, which are easier to tap.
  const step = Math.min(WIDTH / runs.length, 32);
  const columns = runs.map((run, age) => {
    const x = WIDTH - (age + 1) * step;
    const height = Math.max(1, Math.round((measure(run) / (peak || 1)) * HEIGHT));
    const cross = run.status === 'failed' && html`<path d="M${x + step / 2 - 3} ${TOP - 7}l4 4m0-4l-4 4"/>`;
    const reading = [
      shortTime(view, run),
      words.modes[run.mode],
      words.outcomes[run.status],
      show(measure(run)),
    ];
    return html`<g class="${OUTCOME_HEALTH[run.status]} ${run.mode}" tabindex="-1" data-id="${runId(run)}">
      <rect class="target" x="${x}" y="${TOP - 8}" width="${step}" height="${HEIGHT + 8}"/>
      <rect class="bar" x="${x}" y="${TOP + HEIGHT - height}" width="${step - 2}" height="${height}" rx="1"/>${cross}
      <text class="reading" y="11">${reading.join(' · ')}</text></g>`;
  });
  const [newest, oldest] = [runs[0], runs.at(-1)] as [RunReport, RunReport];
  const axis = TOP + HEIGHT + 14;
  return html`<figure class="card chart">
    <figcaption><span>${title}</span><b>${show(values[0] ?? 0)}</b><small>${words.runs.peak(show(peak))}</small></figcaption>
    <svg viewBox="0 0 ${WIDTH} ${axis + 4}" role="img" aria-label="${title}">
      <path class="rule" d="M0 ${TOP}h${WIDTH}M0 ${TOP + HEIGHT}h${WIDTH}"/>${columns}
      <text x="${Math.min(WIDTH - runs.length * step, WIDTH / 2 - 30)}" y="${axis}">${runs.length > 1 && shortTime(view, oldest)}</text>
      <text x="${WIDTH}" y="${axis}" text-anchor="end">${shortTime(view, newest)}</text>
    </svg></figure>`;
}

const shortTime = ({ format }: View, { startedAt }: RunReport) => format.time(startedAt).slice(5, -3);

export const runId = ({ startedAt, version }: RunReport): string => `${startedAt.getTime()}/${version}`;
