import { html } from 'hono/html';
import type { Judged } from '../verdict.ts';
import type { Html, View } from '../view.ts';
import { type Column, moment } from './basics.ts';

const stacked = (main: Html | string, aside: string): Html => html`${main}<small>${aside}</small>`;

function lastFull({ words, format }: View, { lastFull, lastRun }: Judged): Html | string {
  // A run that a new definition's deletes held has published nothing, yet it is the last to have read everything.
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

function progress({ words, format }: View, { fetched, total }: NonNullable<Judged['running']>): Html {
  const { running } = words.strategy;
  const share = total ? html`max="${total}" value="${fetched}"` : '';
  const figures = total ? `${format.number(fetched)} / ${format.number(total)}` : format.number(fetched);
  return stacked(html`<progress aria-label="${running}" ${share}></progress>`, `${running} · ${figures}`);
}

function nextRun(view: View, strategy: Judged): Html | string {
  const { words, format, now } = view;
  const { running, nextRun, schedule } = strategy;
  if (running) return progress(view, running);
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
