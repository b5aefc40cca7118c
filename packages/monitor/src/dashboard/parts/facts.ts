import { html } from 'hono/html';
import type { Judged } from '../verdict.ts';
import type { Html, View } from '../view.ts';
import { type Column, moment } from './basics.ts';

const stacked = (main: Html | string, aside: string): Html => html`${main}<small>${aside}</small>`;

function lastFull({ words, format }: View, { lastFull, lastRun }: Judged): Html | string {
  // A full run that failed with `MASS_DELETE` may have published nothing, but its counts are the latest of the whole
  // source.
  const read = lastRun?.mode === 'full' && lastRun.error?.code === 'MASS_DELETE' ? lastRun : lastFull;
  if (!read) return '–';
  const { fetched, sourceTotal } = read;
  if (sourceTotal === undefined) return stacked(`${format.number(fetched)} / –`, words.strategy.noTotal);
  return stacked(`${format.number(fetched)} / ${format.number(sourceTotal)}`, words.strategy.lastFullHint);
}

function lastRun(view: View, { lastRun }: Judged): Html | string {
  const { words } = view;
  if (!lastRun) return words.strategy.never;
  return stacked(
    moment(view, lastRun.startedAt),
    `${words.modes[lastRun.mode]} · ${words.outcomes[lastRun.status]}`,
  );
}

function progress(
  { words, format }: View,
  { mode, fetched, total }: NonNullable<Judged['running']>,
  lastRead = 0,
): Html {
  const { running, about } = words.strategy;
  // Until the source has given its whole total, the last full run is the best guess.
  const guess = !total && mode === 'full' && lastRead >= fetched ? lastRead : 0;
  const share = total || guess ? html`max="${total || guess}" value="${fetched}"` : '';
  const of = total ? [format.number(total)] : guess ? [about(format.number(guess))] : [];
  const figures = [format.number(fetched), ...of].join(' / ');
  return stacked(html`<progress aria-label="${running}" ${share}></progress>`, `${running} · ${figures}`);
}

function nextRun(view: View, strategy: Judged): Html | string {
  const { words, format, now } = view;
  const { running, nextRun, schedule } = strategy;
  if (running) return progress(view, running, strategy.lastFull?.fetched);
  if (strategy.pausedAt) return words.outcomes.paused;
  if (!nextRun) return schedule ? words.strategy.follows : words.strategy.manual;
  if (strategy.overdue) {
    return stacked(html`<b class="warning">${words.strategy.overdue}</b>`, format.fromNow(nextRun.at));
  }
  // A follower owes only its daily full run, but will run as soon as its upstream publishes.
  const follows = !schedule?.incremental.length && !schedule?.full.length && strategy.failures === 0;
  const when =
    nextRun.at <= now ? words.strategy.due : follows ? words.strategy.follows : moment(view, nextRun.at);
  return stacked(when, `${words.modes[nextRun.mode]} · ${format.time(nextRun.at).slice(5, -3)}`);
}

/** The figures that both the overview and a strategy's own page give. */
export const factsOf = (view: View): Column<Judged>[] => [
  [
    view.words.strategy.records,
    ({ version, count }) => (version ? view.format.number(count) : '–'),
    'figure',
  ],
  [view.words.strategy.lastFull, (strategy) => lastFull(view, strategy), 'figure'],
  [view.words.strategy.lastRun, (strategy) => lastRun(view, strategy)],
  [view.words.strategy.nextRun, (strategy) => nextRun(view, strategy)],
];
