import type { Revision, StrategyStatus, Sync } from '@sync/core';
import { html } from 'hono/html';
import { clip, json, nothing, searchForm, section } from '../parts/basics.ts';
import { type Fields, findKey, type History, MOST_MATCHES, search } from '../search.ts';
import type { Html, View } from '../view.ts';
import { ERRORS } from '../words/errors.ts';

const MOST_REVISIONS = 50;

const fieldTable = (rows: [field: string, value: Html][]): Html =>
  html`<table class="fields">${rows.map(([field, value]) => html`<tr><th scope="row">${field}</th><td>${value}</td></tr>`)}</table>`;

function changesBetween(before: Fields, after: Fields): Html {
  const fields = [...new Set([...Object.keys(before), ...Object.keys(after)])];
  return fieldTable(
    fields.flatMap((field): [string, Html][] => {
      const [was, is] = [json(before[field]), json(after[field])];
      if (was === is) return [];
      return [[field, html`<del>${clip(was, 5000) || '–'}</del> → <ins>${clip(is, 5000) || '–'}</ins>`]];
    }),
  );
}

function revisionItem({ words, format }: View, revision: Revision<Fields>, before?: Revision<Fields>): Html {
  const { op, stagedAt, version, record } = revision;
  const upsert = !before ? 'first' : before.op === 'delete' ? 'restored' : 'changed';
  return html`<li>
    <h3>${words.record[op === 'delete' ? 'deleted' : upsert]} <small>${format.time(stagedAt)} · ${words.record.version(version)}</small></h3>
    ${before && changesBetween(before.record, record)}
  </li>`;
}

const latestOf = (history: History) => history.at(-1) as Revision<Fields>;

function recordAndHistory(view: View, history: History): Html {
  const words = view.words.record;
  const { op, key, record } = latestOf(history);
  const values = fieldTable(Object.entries(record).map(([field, value]) => [field, html`${json(value, 2)}`]));
  const items = history
    .slice(-MOST_REVISIONS)
    .reverse()
    .map((revision, age) => revisionItem(view, revision, history.at(-age - 2)));
  return html`<div class="record">
    ${section(op === 'delete' ? words.gone : words.current, html`<div class="card">${values}</div>`, key)}
    ${section(words.history, html`<ol class="card items">${items}</ol>`, history.length > items.length ? words.latest(items.length) : '')}
  </div>`;
}

function choices({ words, link }: View, strategy: string, histories: History[]): Html {
  const items = histories
    .slice(0, MOST_MATCHES)
    .map(latestOf)
    .map(
      ({ key, record }) =>
        html`<li><h3><a href="${link({ strategy, view: 'record', key })}">${key}</a></h3><code>${clip(json(record), 200)}</code></li>`,
    );
  const lead = histories.length > items.length ? words.record.tooMany(items.length) : words.record.several;
  return html`<p class="hint">${lead}</p><ul class="card items">${items}</ul>`;
}

/** Finds records by key or by an indexed field, and shows the value and the history of one. */
export async function recordTab(
  view: View,
  sync: Sync,
  { name, indexes, version }: StrategyStatus,
): Promise<Html> {
  const { words, address, language } = view;
  if (version === 0) return nothing(ERRORS.NOT_PUBLISHED[language]);
  const form = html`${searchForm(view, words.record.label(indexes))}<p class="hint">${words.record.hint}</p>`;
  const { key, q = '' } = address;
  if (!key && !q) return form;

  const dataset = sync.dataset(name);
  const histories = await (key ? findKey(dataset, key) : search(dataset, indexes, q));
  const [only, another] = histories;
  if (!only) return html`${form}${nothing(words.record.none)}`;
  return html`${form}${another ? choices(view, name, histories) : recordAndHistory(view, only)}`;
}
