import type { Plan, Sync } from '@sync/core';
import { html } from 'hono/html';
import type { AskedPlan } from '../actions.ts';
import { actionButton, entry, nothing, section } from '../parts/basics.ts';
import { changeTable, titleOf } from '../parts/record.ts';
import { type Fields, fieldsOf } from '../records/title.ts';
import type { Judged } from '../verdict.ts';
import type { Html, View } from '../view.ts';
import { whatHappened } from './error.ts';

async function outcomeOf(view: View, sync: Sync, strategy: Judged, plan: Plan<Fields>): Promise<Html> {
  const { words, format } = view;
  const fields = await fieldsOf(sync, strategy);
  const counts = (['created', 'updated', 'deleted', 'rejected'] as const).map((count) =>
    entry(words.runs[count], format.number(plan[count])),
  );
  const items = plan.changes.map(
    ({ key, before, after }) => html`<li>
      <h3>${titleOf(strategy, key, after ?? before)} <small>${words.runs[!before ? 'created' : after ? 'updated' : 'deleted']}</small></h3>
      ${before && after && changeTable(view, fields, before, after)}
    </li>`,
  );
  return html`<dl class="card facts plan">${counts}${entry(words.plan.toSend, format.number(plan.toSend))}</dl>
    ${plan.massDelete !== undefined && html`<p>${words.plan.needsConsent}</p>`}
    ${items.length > 0 && section(words.consent.examples, html`<ul class="card items">${items}</ul>`)}`;
}

/** What a full run would do, as of the last time that someone asked. */
export async function planTab(
  view: View,
  sync: Sync,
  strategy: Judged,
  asked: AskedPlan | undefined,
): Promise<Html> {
  const { words, format } = view;
  const top = html`<div class="row"><p class="hint">${words.plan.hint} ${asked && words.plan.asOf(format.time(asked.askedAt))}</p>
    ${actionButton(view, { strategy: strategy.name, action: 'plan' })}</div>`;
  if (!asked) return top;
  if (asked.error)
    return html`${top}<div class="card standing">${whatHappened(view, 'plan', asked.error)}</div>`;
  return html`${top}${asked.plan ? await outcomeOf(view, sync, strategy, asked.plan) : nothing(words.plan.making)}`;
}
