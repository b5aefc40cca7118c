import { decodeKey, type Sync } from '@sync/core';
import { html } from 'hono/html';
import { awaitedConsent } from '../actions.ts';
import { folded, nothing } from '../parts/basics.ts';
import { recordLink } from '../parts/record.ts';
import { isKey } from '../records/search.ts';
import type { Judged } from '../verdict.ts';
import type { Html, Page, View } from '../view.ts';

async function aboutDeletes(
  view: View,
  sync: Sync,
  strategy: Judged,
  held: NonNullable<Judged['held']>,
): Promise<Html> {
  const words = view.words.consent;
  const examples: Html[] = [];
  for (const key of held.keys) {
    const record = isKey(key) ? await sync.dataset(strategy.name).get(decodeKey(key)) : undefined;
    examples.push(html`<li>${record ? recordLink(view, strategy, key, record) : key}</li>`);
  }
  const filter = held.serverFilter !== undefined && folded('filter', words.newFilter, held.serverFilter);
  return html`<p>${words.causes[held.cause]}</p>${filter}<div><h3>${words.examples}</h3><ul>${examples}</ul></div>`;
}

/** Asks a person to agree to a number of deletes or writes. It does not refresh, so they agree to what they have read. */
export async function consentPage(
  view: View,
  sync: Sync,
  strategy: Judged,
  to: 'delete' | 'write',
): Promise<Page> {
  const { link, mayAct, format } = view;
  const { name, held } = strategy;
  const words = view.words.consent[to];
  const awaited = awaitedConsent(strategy, to);
  if (!awaited) return { view, title: words.review, body: nothing(view.words.consent.nothing) };

  const count = format.number(awaited.count);
  const back = link({ strategy: name });
  const accept = link({ strategy: name, action: `accept-${to}`, confirm: awaited.confirm });
  const body = html`<div class="card prompt">
    <h1>${words.figures(count, format.number(held?.of ?? 0))}</h1>
    ${to === 'delete' && held && (await aboutDeletes(view, sync, strategy, held))}
    <p>${words.consequence(count)}</p>
    <div class="buttons">
      <a class="button" href="${back}">${words.cancel}</a>
      ${mayAct && html`<a class="button" href="${link({ strategy: name, view: 'plan' })}">${view.words.plan.title}</a>`}
      ${mayAct && html`<button class="danger" data-action="${accept}" data-then="${back}">${words.accept(count)}</button>`}
    </div>
  </div>`;
  return { view, title: words.review, body };
}
