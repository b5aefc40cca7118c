import { type Field, type Revision, type Sync, SyncError, type Trace } from '@sync/core';
import { html } from 'hono/html';
import { badge, nothing, searchForm, section } from '../parts/basics.ts';
import { deliveryLine } from '../parts/delivery.ts';
import { changeTable, fieldTable, recordButtons, titleOf } from '../parts/record.ts';
import { plainly, why } from '../parts/why.ts';
import { exactHits } from '../records/search.ts';
import { type Fields, fieldsOf } from '../records/title.ts';
import type { Judged } from '../verdict.ts';
import type { Html, View } from '../view.ts';
import { searchResults } from './search.ts';

const MOST_REVISIONS = 50;

function historyOf(view: View, fields: Field[], history: Revision<Fields>[]): Html {
  const words = view.words.record;
  const items = history
    .slice(-MOST_REVISIONS)
    .reverse()
    .map(({ op, stagedAt, version, record }, age) => {
      const before = history.at(-age - 2);
      const upsert = !before ? 'first' : before.op === 'delete' ? 'restored' : 'changed';
      return html`<li data-id="${version}">
        <h3>${words[op === 'delete' ? 'deleted' : upsert]} <small>${view.format.time(stagedAt)} · ${words.version(version)}</small></h3>
        ${before && changeTable(view, fields, before.record, record)}
      </li>`;
    });
  const hint = history.length > items.length ? words.latest(items.length) : '';
  return section(words.history, html`<ol class="card items">${items}</ol>`, hint);
}

/** What has happened to a record, and what a person can do about it. */
function standing(view: View, strategy: Judged, key: string, trace: Trace<Fields>, fields: Field[]): Html {
  const words = view.words.record;
  const { history, setAside, dismissed, delivery } = trace;
  const problem = setAside ?? dismissed;
  const latest = history.at(-1);
  const mark = problem
    ? badge(
        setAside ? 'warning' : 'pending',
        setAside ? view.words.setAside.one : view.words.delivery.dismissed,
      )
    : latest?.op === 'delete' && badge('pending', words.deleted);
  const earlier = problem && stoppedBeforeDataset(problem.code) && delivery?.state === 'delivered';
  const undelivered = strategy.sink === undefined ? words.noSink : words.neverSent;
  const excused =
    !!dismissed || delivery?.state === 'dismissed' || (!!strategy.waiting && delivery?.state === 'baselined');
  return html`<div class="card standing">
    <div class="row">
      <h2>${titleOf(strategy, key, problem?.record ?? latest?.record)} ${mark}</h2>
      ${(setAside || excused) && recordButtons(view, strategy, key, { dismissable: !!setAside })}
    </div>
    <p class="hint">${words.key} <code>${key}</code></p>
    ${problem && html`<div>${why(view, 'why', problem, fields)}</div>`}
    <div>${delivery ? deliveryLine(view, delivery, { withReason: !problem }) : html`<p class="hint">${undelivered}</p>`}
      ${earlier && html`<p class="hint">${words.earlierDelivered}</p>`}</div>
  </div>`;
}

const stoppedBeforeDataset = (code: string) => code !== 'SINK_REJECTED' && code !== 'NEEDS_PERSON';

async function recordOf(view: View, sync: Sync, strategy: Judged, key: string): Promise<Html> {
  const words = view.words.record;
  const trace = await sync.trace(strategy.name, key).catch((error) => {
    // No record has a key that is blank or too long.
    if (error instanceof SyncError && ['INVALID_KEY', 'LIMIT_EXCEEDED'].includes(error.code))
      return undefined;
    throw error;
  });
  const problem = trace?.setAside ?? trace?.dismissed;
  const latest = trace?.history.at(-1);
  if (!trace || !(latest || problem || trace.delivery)) return nothing(words.none);

  const fields = await fieldsOf(sync, strategy);
  const values = (title: string, record: unknown) =>
    section(title, html`<div class="card">${fieldTable(view, fields, record)}</div>`);
  const early = problem && stoppedBeforeDataset(problem.code);
  const kept =
    latest?.op === 'delete'
      ? words.gone
      : early
        ? words.lastGood
        : problem
          ? words.undelivered
          : words.current;
  return html`${standing(view, strategy, key, trace, fields)}<div class="record">
    ${(early || !latest) && problem?.record !== undefined && values(words.refused, problem.record)}
    ${latest && [values(kept, latest.record), historyOf(view, fields, trace.history)]}
  </div>`;
}

/** Finds a strategy's records, and shows all that is known of one. */
export async function recordTab(view: View, sync: Sync, strategy: Judged): Promise<Html> {
  const { words, address, link } = view;
  const { key, q, partial } = address;
  if (!strategy.version && !strategy.rejected) return nothing(plainly(view, 'NOT_PUBLISHED'));
  const form = searchForm(view, words.record.label);
  if (key) return html`${form}${await recordOf(view, sync, strategy, key)}`;
  if (!q) return html`${form}<p class="hint">${words.record.hint}</p>`;

  const [only, another] = partial ? [] : await exactHits(sync, strategy, q, 2);
  if (!only || another) return html`${form}${await searchResults(view, sync, [strategy])}`;
  return html`${form}<p class="hint"><a href="${link({ ...address, partial: 'yes' })}">${words.record.others}</a></p>
    ${await recordOf(view, sync, strategy, only.key)}`;
}
