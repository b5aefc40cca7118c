import type { AlertKind } from '@sync/core';
import { html } from 'hono/html';
import { alertDetail, alertHeadline } from '../../words/alerts.ts';
import { awaitedConsent } from '../actions.ts';
import type { Address } from '../address.ts';
import type { Judged } from '../verdict.ts';
import type { Html, View } from '../view.ts';
import { actionButton, folded, icon, strategyLinks } from './basics.ts';
import { explained } from './why.ts';

/** Alerts that an incremental run leaves open, however right things are again. */
const UNTIL_FULL_RUN: AlertKind[] = ['mass-delete', 'count-mismatch', 'schema-drift', 'destination-drift'];

const HOLDS = { MASS_DELETE: 'mass-delete', MASS_WRITE: 'mass-write' } as Record<
  string,
  AlertKind | undefined
>;

/** The last failure and the open alerts, each told once. */
function faultsOf(view: View, { name, lastRun, failures, alerts, held }: Judged): Html[] {
  const { words, format, language } = view;
  const failure = failures > 0 && lastRun?.status === 'failed' ? lastRun.error : undefined;
  const told: (AlertKind | false | undefined)[] = ['set-aside', failure && 'failures', held && 'mass-delete'];
  const faults = alerts
    .filter(({ kind }) => !told.includes(kind))
    .map(({ kind, message, data, since }) => {
      const text = alertDetail(data, language, format) ?? words.frame.sentence(alertHeadline(kind, language));
      const label = `${words.frame.detail} · ${words.strategy.since(format.fromNow(since))}`;
      const hint = UNTIL_FULL_RUN.includes(kind) && words.strategy.untilFullRun;
      return html`<p>${text} ${hint}</p>${folded(`${name}/${kind}`, label, message)}`;
    });
  if (held) {
    const hint = held.cause === 'definition' ? words.consent.causes.definition : words.strategy.ifReturned;
    faults.unshift(html`<p>${alertDetail({ kind: 'mass-delete', ...held }, language, format)} ${hint}</p>`);
  }
  const isHold = failure && alerts.some(({ kind }) => kind === HOLDS[failure.code]);
  if (failure && !isHold) faults.unshift(explained(view, name, failure));
  else if (failures > 0 && !faults.length) faults.push(html`<p>${words.strategy.unrecovered}</p>`);
  return faults;
}

function problemsOf(view: View, strategy: Judged): Html[] {
  const { words, format, link } = view;
  const { name, pausedAt, heldUpBy, overdue, behind, schedule, rejected, waiting } = strategy;
  const to = (tab: Address['view'], label: string) =>
    html`<a href="${link({ strategy: name, view: tab })}">${label}</a>`;
  const documents = waiting ? waiting['needs-person'] + waiting.refused : 0;
  const setAside = html`${words.strategy.setAside(rejected - documents)} ${to('set-aside', `${words.setAside.title} (${format.number(rejected)})`)}`;
  const states = [
    pausedAt && words.strategy.pausedSince(format.time(pausedAt)),
    heldUpBy.length > 0 && html`${words.strategy.heldUpBy}${strategyLinks(view, heldUpBy)}`,
    overdue && !heldUpBy.length && words.strategy.late,
    behind && !schedule && words.strategy.behind,
    rejected > documents && setAside,
    documents > 0 && html`${words.documents.count(documents)} ${to('documents', words.documents.title)}`,
  ];
  return [...faultsOf(view, strategy), ...states.flatMap((state) => (state ? html`<p>${state}</p>` : []))];
}

/** What is wrong with a strategy, and what a person can do. Nothing, if all is well. */
export function trouble(view: View, strategy: Judged): Html[] {
  const { words, link, format } = view;
  const problems = problemsOf(view, strategy);
  if (!problems.length) return [];
  const { name, title, health, failures, lastSuccessAt, pausedAt } = strategy;
  const lastSuccess = lastSuccessAt && ` · ${words.strategy.lastSuccess(format.fromNow(lastSuccessAt))}`;
  const to = (tab: Address['view'], label: string) =>
    html`<a class="button" href="${link({ strategy: name, view: tab })}">${label}</a>`;
  const buttons = [
    awaitedConsent(strategy, 'delete') && to('mass-delete', words.consent.delete.review),
    awaitedConsent(strategy, 'write') && to('mass-write', words.consent.write.review),
    pausedAt &&
      view.address.strategy === undefined &&
      actionButton(view, { strategy: name, action: 'resume' }),
  ];
  return [
    html`<article class="card trouble ${health}" data-id="${name}">${icon(health)}<div>
      <h3><a href="${link({ strategy: name })}">${title}</a> <small>${failures > 0 && [words.strategy.failures(failures), lastSuccess]}</small></h3>
      ${problems.map((problem) => html`<div>${problem}</div>`)}
      <div class="buttons">${buttons}</div>
    </div></article>`,
  ];
}
