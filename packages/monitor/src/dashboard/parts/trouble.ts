import type { ErrorCode, StrategyStatus } from '@sync/core';
import { html } from 'hono/html';
import { awaitsConsent, healthOf, isOverdue } from '../verdict.ts';
import type { Html, View } from '../view.ts';
import { ALERTS } from '../words/alerts.ts';
import { ERRORS } from '../words/errors.ts';
import { folded, icon } from './basics.ts';

/** What a code means. A custom source may bring one that we do not know. */
export const plainly = ({ language, words }: View, code: ErrorCode): string =>
  ERRORS[code]?.[language] ?? words.unexpected;

/** An error in the reader's language, with the engine's own message beneath it. */
export function explained(view: View, id: string, error: { code: ErrorCode; message: string }): Html {
  return html`<p>${plainly(view, error.code)}</p>${folded(id, `${view.words.frame.detail} · ${error.code}`, error.message)}`;
}

function problemsOf(view: View, strategy: StrategyStatus): Html[] {
  const { words, format, language, link, now } = view;
  const { name, lastRun, failures, alerts } = strategy;
  const failure = failures > 0 && lastRun?.status === 'failed' ? lastRun.error : undefined;
  const alreadyTold =
    failure?.code === 'MASS_DELETE' ? ['failures', 'mass-delete'] : failure ? ['failures'] : [];
  const problems = alerts
    .filter(({ kind }) => kind !== 'set-aside' && !alreadyTold.includes(kind))
    .map(({ kind, message, since }) => {
      const label = `${words.frame.detail} · ${words.strategy.since(format.fromNow(since))}`;
      return html`<p>${ALERTS[kind][language]}</p>${folded(`${name}/${kind}`, label, message)}`;
    });
  if (failure) problems.unshift(explained(view, name, failure));
  else if (failures > 0 && !problems.length) problems.push(html`<p>${words.strategy.unrecovered}</p>`);
  if (isOverdue(strategy, now)) problems.push(html`<p>${words.strategy.late}</p>`);
  if (strategy.rejected > 0) {
    const href = link({ strategy: name, view: 'set-aside' });
    const label = `${words.setAside.title} (${format.number(strategy.rejected)})`;
    problems.push(html`<p>${ALERTS['set-aside'][language]} <a href="${href}">${label}</a></p>`);
  }
  return problems;
}

/** What is wrong with a strategy, and what a person can do. Nothing, if all is well. */
export function trouble(view: View, strategy: StrategyStatus): Html[] {
  const { words, link, mayAct, now } = view;
  const problems = problemsOf(view, strategy);
  if (!problems.length) return [];
  const { name, failures, lastSuccessAt } = strategy;
  const lastSuccess = lastSuccessAt && ` · ${words.strategy.lastSuccess(view.format.fromNow(lastSuccessAt))}`;
  const health = healthOf(strategy, now);
  const review = link({ strategy: name, view: 'mass-delete' });
  return [
    html`<article class="card trouble ${health}">${icon(health)}<div>
      <h3><a href="${link({ strategy: name })}">${name}</a> <small>${failures > 0 && [words.strategy.failures(failures), lastSuccess]}</small></h3>
      ${problems.map((problem) => html`<div>${problem}</div>`)}
      ${mayAct && awaitsConsent(strategy) && html`<a class="button" href="${review}">${words.actions.review}</a>`}
    </div></article>`,
  ];
}
