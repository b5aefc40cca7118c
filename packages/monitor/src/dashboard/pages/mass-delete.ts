import type { StrategyStatus, Sync } from '@sync/core';
import { html } from 'hono/html';
import { refusedDelete } from '../actions.ts';
import { folded, nothing } from '../parts/basics.ts';
import { Refusal } from '../refusal.ts';
import type { Page, View } from '../view.ts';

/** Asks a person to confirm a mass delete. It does not refresh, so what they accept is what they have read. */
export async function massDeletePage(view: View, sync: Sync, strategy: StrategyStatus): Promise<Page> {
  const { format, link, mayAct } = view;
  const words = view.words.actions;
  if (!mayAct) throw new Refusal('readOnly');
  const refused = await refusedDelete(sync, strategy);
  if (!refused) return { view, title: words.review, body: nothing(words.nothing) };

  const { run, confirm } = refused;
  const back = link({ strategy: strategy.name });
  const accept = link({ strategy: strategy.name, action: 'accept-delete', confirm });
  const body = html`<div class="card prompt">
    <h1>${words.question}</h1>
    <p><b>${words.figures(format.number(run.fetched), format.number(strategy.count))}</b></p>
    <p>${words.consequence}</p>
    ${folded('refusal', `${view.words.frame.detail} · ${format.time(run.startedAt)}`, run.error?.message ?? '')}
    <div class="buttons">
      <a class="button" href="${back}">${words.cancel}</a>
      <button class="danger" data-action="${accept}" data-then="${back}">${words.accept}</button>
    </div>
  </div>`;
  return { view, title: words.review, body };
}
