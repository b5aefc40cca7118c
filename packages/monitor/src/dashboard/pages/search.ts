import type { Sync } from '@sync/core';
import { html } from 'hono/html';
import { badge, clip, nothing, searchForm, section, untilChanged } from '../parts/basics.ts';
import { recordLink } from '../parts/record.ts';
import { type Hit, MOST_MATCHES, MOST_SEARCHED, type Searched, search } from '../records/search.ts';
import type { Judged } from '../verdict.ts';
import type { Html, Page, View } from '../view.ts';

function resultsIn(view: View, { strategy, hits, read, next, moreSetAside }: Searched): Html {
  const { words, link, address } = view;
  const here = { strategy: strategy.name, q: address.q };
  const item = ({ key, record, deleted, setAside }: Hit) =>
    html`<li data-id="${key}"><h3>${recordLink(view, strategy, key, record)}
      ${setAside && badge('warning', words.setAside.one)} ${deleted && badge('pending', words.record.deleted)}
      <small>${words.record.key} ${clip(key, 100)}</small></h3></li>`;
  const further = link({ ...here, view: 'record', partial: 'yes', after: next });
  const body = html`
    ${hits.length > 0 && html`<ul class="card items">${hits.slice(0, MOST_MATCHES).map(item)}</ul>`}
    ${next !== undefined && html`<p>${words.record.stopped(read)} <a href="${further}">${words.record.further}</a></p>`}
    ${moreSetAside && html`<p><a href="${link({ ...here, view: 'set-aside' })}">${words.record.inSetAside}</a></p>`}`;
  return section(strategy.title, body, hits.length > MOST_MATCHES ? words.record.tooMany(MOST_MATCHES) : '');
}

/** The records of these strategies that hold the text that the address asks for, and how far the search went. */
export async function searchResults(view: View, sync: Sync, strategies: Judged[]): Promise<Html> {
  const { words, address } = view;
  const results = await search(
    sync,
    strategies,
    address.q ?? '',
    strategies.length === 1 ? address.after : undefined,
  );
  const telling = results.filter(({ hits, next, moreSetAside }) => hits.length || next || moreSetAside);
  return html`${telling.length ? telling.map((result) => resultsIn(view, result)) : nothing(words.record.none)}
    <p class="hint">${words.record.bound(MOST_SEARCHED)}</p>`;
}

/** A search of every strategy. */
export async function searchPage(view: View, sync: Sync): Promise<Page> {
  const { title, label } = view.words.record;
  const results = await untilChanged(view, view.strategies, () => searchResults(view, sync, view.strategies));
  return { view, title, body: html`<h1>${title}</h1>${searchForm(view, label)}${results}` };
}
