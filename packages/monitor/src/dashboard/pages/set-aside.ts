import type { Field, RejectedRecord, Sync } from '@sync/core';
import { html } from 'hono/html';
import type { Address } from '../address.ts';
import { actionButton, clip, nothing, pager, searchForm } from '../parts/basics.ts';
import { recordButtons, recordLink } from '../parts/record.ts';
import { plainly, why, whyOf } from '../parts/why.ts';
import { grouped, MOST_READ, readSetAside, reasonId } from '../records/set-aside.ts';
import { fieldsOf } from '../records/title.ts';
import type { Judged } from '../verdict.ts';
import type { Html, View } from '../view.ts';

const PAGE_SIZE = 50;
const MOST_REASONS = 10;

/** How many records have each kind of problem, and each of its commonest reasons. Each is a link that picks them. */
function summary(view: View, records: RejectedRecord[], fields: Field[]): Html {
  const { address, link, format } = view;
  function row(text: string, count: number, filter: Pick<Address, 'code' | 'reason'>): Html {
    const current = filter.code === address.code && filter.reason === address.reason;
    const href = link({ strategy: address.strategy, view: 'set-aside', q: address.q, ...filter });
    return html`<a href="${href}#tabs" class="${filter.reason && 'reason'}" aria-current="${String(current)}"><span>${clip(text, 200)}</span> <b>${format.number(count)}</b></a>`;
  }
  const kinds = grouped(records, ({ code }) => code).map((kind) => {
    const { code } = kind[0];
    const reasons = grouped(kind, reasonId).flatMap(([first, ...others]) => {
      const worded = whyOf(view, first, fields);
      const text = worded === plainly(view, code) ? first.reason : worded;
      return others.length ? row(text, others.length + 1, { reason: reasonId(first) }) : [];
    });
    return [row(plainly(view, code), kind.length, { code }), reasons.slice(0, MOST_REASONS)];
  });
  return html`<nav class="card reasons">${row(view.words.setAside.all, records.length, {})}${kinds}</nav>`;
}

function group(
  view: View,
  strategy: Judged,
  records: [RejectedRecord, ...RejectedRecord[]],
  fields: Field[],
): Html {
  const id = reasonId(records[0]);
  const item = ({ key, sourceId, since, record }: RejectedRecord) =>
    html`<li data-id="${key}/${sourceId}" class="row">
      <h3>${recordLink(view, strategy, key, record)} <small>${view.format.time(since)}</small></h3>
      ${recordButtons(view, strategy, key)}
    </li>`;
  return html`<div class="card group" data-id="${id}">
    <header>${why(view, id, records[0], fields)}</header><ul class="items">${records.map(item)}</ul>
  </div>`;
}

/** A page of the set-aside records, by reason, under the count of each reason. */
export async function setAsideTab(view: View, sync: Sync, strategy: Judged): Promise<Html> {
  const { link, address } = view;
  const words = view.words.setAside;
  const { name } = strategy;
  const counted = await readSetAside(sync, name, { q: address.q }, { enough: MOST_READ });
  const { records, next } = await readSetAside(sync, name, address, { enough: PAGE_SIZE });
  if (!strategy.rejected && !records.length) return nothing(words.none);

  const fields = await fieldsOf(sync, strategy);
  const groups = grouped(records, reasonId).map((some) => group(view, strategy, some, fields));
  return html`
    <p class="hint">${words.hint}</p>
    <div class="buttons tools">
      ${searchForm(view, words.search)}
      ${actionButton(view, { strategy: name, action: 'retry' }, undefined, words.retryAll)}
      <a class="button" href="${link({ ...address, export: 'csv', after: undefined })}">${words.export}</a>
    </div>
    ${counted.records.length > 0 && summary(view, counted.records, fields)}
    ${counted.next !== undefined && html`<p class="hint">${words.counted(MOST_READ)}</p>`}
    ${groups.length ? groups : nothing(next === undefined ? view.words.record.none : words.noneYet(MOST_READ))}
    ${pager(view, next)}`;
}
