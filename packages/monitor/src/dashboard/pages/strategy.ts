import { html } from 'hono/html';
import type { Address } from '../address.ts';
import { actionButton, entry, folded, healthBadge, strategyLinks } from '../parts/basics.ts';
import { factsOf } from '../parts/facts.ts';
import { trouble } from '../parts/trouble.ts';
import type { Judged } from '../verdict.ts';
import type { Html, Page, View } from '../view.ts';

function definition(view: View, { name, source, sink, dependsOn, schedule }: Judged): Html {
  const { strategy: words, modes, frame } = view.words;
  const crons = (['incremental', 'full'] as const).flatMap((mode) =>
    (schedule?.[mode] ?? []).map(
      (cron) => html`<div title="${cron}">${modes[mode]} · ${view.format.cron(cron)}</div>`,
    ),
  );
  const needed = view.strategies.filter((other) => dependsOn.includes(other.name));
  const ids = [
    `${words.name}: ${name}`,
    `${words.source}: ${source}`,
    `${words.sink}: ${sink ?? words.queryOnly}`,
  ];
  return html`<div class="definition"><dl>
    ${crons.length > 0 && entry(words.schedule, crons)}
    ${needed.length > 0 && entry(words.dependsOn, strategyLinks(view, needed))}
  </dl>${folded('definition', frame.detail, ids.join('\n'))}</div>`;
}

/** What every tab of a strategy has above it. */
export function strategyPage(view: View, strategy: Judged, content: Html): Page {
  const { words, format, link, address, mayAct } = view;
  const { name, title, rejected, waiting, pausedAt } = strategy;
  const actions = pausedAt ? (['resume'] as const) : (['run', 'full', 'pause'] as const);
  const tab = (to: Address['view'], label: string, count?: number) =>
    html`<a href="${link({ strategy: name, view: to })}" aria-current="${String(to === address.view)}">${label}${count !== undefined && ` (${format.number(count)})`}</a>`;
  const documents = Object.values(waiting ?? {}).reduce((sum, count) => sum + count, 0);
  const body = html`
    <div class="heading">
      <h1>${title}</h1>${healthBadge(view, strategy)}
      <div class="buttons">${actions.map((action) => actionButton(view, { strategy: name, action }))}</div>
    </div>
    ${address.view === undefined && definition(view, strategy)}
    ${trouble(view, strategy)}
    <dl class="card facts">${factsOf(view).map(([label, cell]) => entry(label, cell(strategy)))}</dl>
    <nav class="tabs" id="tabs">
      ${tab(undefined, words.runs.title)}
      ${tab('set-aside', words.setAside.title, rejected)}
      ${waiting && tab('documents', words.documents.title, documents)}
      ${tab('record', words.record.title)}
      ${mayAct && tab('plan', words.plan.title)}
    </nav>
    ${content}`;
  return { view, title, body };
}
