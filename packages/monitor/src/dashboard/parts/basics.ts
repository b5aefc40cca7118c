import { hash } from 'node:crypto';
import type { RunReport } from '@sync/core';
import { html } from 'hono/html';
import { type Action, type Address, fieldsOf } from '../address.ts';
import type { Health, Judged, Named } from '../verdict.ts';
import type { Html, View } from '../view.ts';

/** Each health has a shape of its own, so that none is told by colour alone. */
const SHAPES: Record<Health, [outline: string, sign: string]> = {
  healthy: ['M8 .5a7.5 7.5 0 100 15 7.5 7.5 0 000-15z', 'M4.8 8.2l2.2 2.2 4.2-4.6'],
  warning: [
    'M6.9 1.4a1.3 1.3 0 012.2 0l6.6 11.8a1.3 1.3 0 01-1.1 1.8H1.4a1.3 1.3 0 01-1.1-1.8z',
    'M8 5.6v3.8M8 12.1v.1',
  ],
  failing: [
    'M3 1h10a2 2 0 012 2v10a2 2 0 01-2 2H3a2 2 0 01-2-2V3a2 2 0 012-2z',
    'M5.4 5.4l5.2 5.2M10.6 5.4l-5.2 5.2',
  ],
  pending: ['M8 .5a7.5 7.5 0 100 15 7.5 7.5 0 000-15z', 'M8 4.4V8l2.4 1.6'],
};

export const OUTCOME_HEALTH: Record<RunReport['status'], Health> = {
  succeeded: 'healthy',
  failed: 'failing',
  paused: 'pending',
  skipped: 'pending',
};

export function shape(health: Health): Html {
  const [outline, sign] = SHAPES[health];
  return html`<path class="outline" d="${outline}"/><path class="sign" d="${sign}"/>`;
}

export const icon = (health: Health): Html =>
  html`<svg class="icon ${health}" viewBox="0 0 16 16" aria-hidden="true">${shape(health)}</svg>`;

export const badge = (health: Health, label: string): Html =>
  html`<span class="badge ${health}">${icon(health)}${label}</span>`;

/** A strategy's health, in the most telling word. */
export function healthWord({ words }: View, { health, pausedAt, heldUpBy }: Judged): string {
  if (pausedAt) return words.outcomes.paused;
  return heldUpBy.length && health !== 'failing' ? words.strategy.heldUp : words.health[health];
}

export const healthBadge = (view: View, strategy: Judged): Html =>
  badge(strategy.health, healthWord(view, strategy));

export const entry = (label: string, value: Html | Html[] | string): Html =>
  html`<div><dt>${label}</dt><dd>${value}</dd></div>`;

/** Nothing, for a reader who may not act. The browser asks the `question` first, if there is one. */
export function actionButton(
  { mayAct, link, words }: View,
  to: Address & { action: Exclude<Action, `accept-${string}`> },
  question?: string,
  label = words.actions[to.action],
): Html {
  return html`${mayAct && html`<button data-action="${link(to)}" data-question="${question}">${label}</button>`}`;
}

/** Lists that take work to draw. A page that refreshes itself gets them again only once these strategies have changed. */
export async function untilChanged(
  view: View,
  strategies: Judged[],
  draw: () => Promise<Html>,
): Promise<Html> {
  const facts = strategies.map(({ version, rejected, waiting, lastRun }) => [
    version,
    rejected,
    waiting,
    lastRun,
  ]);
  const stamp = hash('sha256', json([facts, view.mayAct]), 'base64url');
  if (stamp === view.stamp) return html`<div class="lists" data-unchanged></div>`;
  return html`<div class="lists" data-stamp="${stamp}">${await draw()}</div>`;
}

export const moment = ({ format }: View, at: Date): Html =>
  html`<time datetime="${at.toISOString()}" title="${format.time(at)}">${format.fromNow(at)}</time>`;

export const clip = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most)}…` : text;

export const json = (value: unknown): string =>
  JSON.stringify(value, (_, part) => (typeof part === 'bigint' ? String(part) : part)) ?? '';

/** Text that opens on request. It stays open through a refresh, for as long as its `id` does. */
export const folded = (id: string, label: string, text: string): Html =>
  html`<details data-id="${id}"><summary>${label}</summary><pre lang="en">${clip(text, 5000)}</pre></details>`;

/** The first few of some strategies, as links. */
export function strategyLinks({ link, words }: View, names: Named[], where: Address = {}): Html {
  const links = names
    .slice(0, 4)
    .map(
      ({ name, title }, index) =>
        html`${index > 0 && words.frame.comma}<a href="${link({ ...where, strategy: name })}">${title}</a>`,
    );
  return html`${links}${names.length > links.length && words.frame.more(names.length - links.length)}`;
}

export const section = (title: string, body: Html | Html[], hint = ''): Html =>
  html`<section><header><h2>${title}</h2><p>${hint}</p></header>${body}</section>`;

export const nothing = (text: string): Html => html`<p class="card nothing">${text}</p>`;

/** One column of a table. On a phone each row becomes a card, and each cell carries its label. */
export type Column<Row> = [label: string, cell: (row: Row) => Html | string, kind?: 'lead' | 'figure'];

export function table<Row>(
  rows: Row[],
  columns: Column<Row>[],
  { idOf, noteOf }: { idOf?: (row: Row) => string; noteOf?: (row: Row) => Html | undefined } = {},
): Html {
  const heads = columns.map(([label, , kind]) => html`<th scope="col" class="${kind}">${label}</th>`);
  const bodies = rows.map((row) => {
    const cells = columns.map(
      ([label, cell, kind]) => html`<td class="${kind}" data-label="${label}">${cell(row)}</td>`,
    );
    const note = noteOf?.(row);
    return html`<tbody data-id="${idOf?.(row)}"><tr>${cells}</tr>${note && html`<tr class="note"><td colspan="${columns.length}">${note}</td></tr>`}</tbody>`;
  });
  return html`<div class="card scroll"><table class="list"><thead><tr>${heads}</tr></thead>${bodies}</table></div>`;
}

/** Links on through a list by its positions. The browser's own Back goes the other way. */
export function pager({ address, link, words }: View, next: string | undefined): Html {
  const to = (after: string | undefined, label: string) =>
    html`<a class="button" href="${link({ ...address, after })}#tabs">${label}</a>`;
  return html`<nav class="buttons">${address.after !== undefined && to(undefined, words.frame.first)}${next !== undefined && to(next, words.frame.next)}</nav>`;
}

export function searchForm({ address, words }: View, label: string): Html {
  const { tenant, strategy, view, lang, q } = address;
  const kept = fieldsOf({ tenant, strategy, view, lang }).map(
    ([name, value]) => html`<input type="hidden" name="${name}" value="${value}">`,
  );
  return html`<form role="search">${kept}
    <input type="search" name="q" value="${q}" aria-label="${label}" placeholder="${label}" maxlength="1000" autocomplete="off">
    <button>${words.record.find}</button></form>`;
}
