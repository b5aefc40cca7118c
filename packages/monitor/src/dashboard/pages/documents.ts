import type { Sync, WaitingDocument } from '@sync/core';
import { html } from 'hono/html';
import { nothing, pager } from '../parts/basics.ts';
import { deliveryLine } from '../parts/delivery.ts';
import { recordButtons, recordLink } from '../parts/record.ts';
import { why } from '../parts/why.ts';
import type { Fields } from '../records/title.ts';
import type { Judged } from '../verdict.ts';
import type { Html, View } from '../view.ts';

/** A page of the documents that wait for a person, each with what the ERP said and its id there. */
export async function documentsTab(view: View, sync: Sync, strategy: Judged): Promise<Html> {
  const { words, address } = view;
  const { documents, next } = await sync.waitingDocuments(strategy.name, { after: address.after, limit: 50 });

  function item(document: WaitingDocument<Fields>): Html {
    const { key, state, record, reason = '', need } = document;
    const setAside = state === 'needs-person' || state === 'refused';
    const code = state === 'refused' ? 'SINK_REJECTED' : 'NEEDS_PERSON';
    return html`<li data-id="${key}">
      <div class="row"><h3>${recordLink(view, strategy, key, record)}</h3>${setAside && recordButtons(view, strategy, key)}</div>
      ${deliveryLine(view, document, { withReason: !setAside })}
      ${setAside && why(view, key, { code, reason, need }, [])}
    </li>`;
  }
  const list = html`<p class="hint">${words.documents.hint}</p><ul class="card items">${documents.map(item)}</ul>`;
  const none = nothing(address.after || next ? words.frame.noMore : words.documents.none);
  return html`${documents.length ? list : none}${pager(view, next)}`;
}
