import type { StrategyStatus } from '@sync/core';
import { html } from 'hono/html';
import type { Address } from '../address.ts';
import { badge, strategyLinks } from '../parts/basics.ts';
import { factsOf } from '../parts/facts.ts';
import { trouble } from '../parts/trouble.ts';
import { healthOf } from '../verdict.ts';
import type { Html, Page, View } from '../view.ts';

const entry = (label: string, value: Html | Html[] | string) =>
  html`<div><dt>${label}</dt><dd>${value}</dd></div>`;

function definition(view: View, { source, sink, dependsOn, schedule }: StrategyStatus): Html {
  const { strategy: words, modes } = view.words;
  const crons = (['incremental', 'full'] as const).flatMap((mode) =>
    (schedule?.[mode] ?? []).map((cron) => html`<span>${modes[mode]} <code>${cron}</code></span> `),
  );
  return html`<dl class="definition">
    ${entry(words.source, html`<code>${source}</code>`)}
    ${entry(words.sink, sink === undefined ? words.queryOnly : html`<code>${sink}</code>`)}
    ${crons.length > 0 && entry(words.schedule, crons)}
    ${dependsOn.length > 0 && entry(words.dependsOn, strategyLinks(view, dependsOn))}
  </dl>`;
}

/** What every tab of a strategy has above it. */
export function strategyPage(view: View, strategy: StrategyStatus, content: Html): Page {
  const { words, format, link, address, mayAct, now } = view;
  const { name, rejected } = strategy;
  const health = healthOf(strategy, now);
  const button = (action: 'run' | 'full') =>
    html`<button data-action="${link({ strategy: name, action })}">${words.actions[action]}</button>`;
  const tab = (to: Address['view'], label: string) =>
    html`<a href="${link({ strategy: name, view: to })}" aria-current="${String(to === address.view)}">${label}</a>`;
  const body = html`
    <div class="heading">
      <h1>${name}</h1>${badge(health, words.health[health])}
      ${mayAct && html`<div class="buttons">${button('run')}${button('full')}</div>`}
    </div>
    ${definition(view, strategy)}
    ${trouble(view, strategy)}
    <dl class="card facts">${factsOf(view).map(([label, cell]) => entry(label, cell(strategy)))}</dl>
    <nav class="tabs">
      ${tab(undefined, words.runs.title)}
      ${tab('set-aside', `${words.setAside.title} (${format.number(rejected)})`)}
      ${tab('record', words.record.title)}
    </nav>
    ${content}`;
  return { view, title: name, body };
}
