import type { RejectedRecord, StrategyStatus, Sync } from '@sync/core';
import { html } from 'hono/html';
import { clip, folded, json, nothing } from '../parts/basics.ts';
import { plainly } from '../parts/trouble.ts';
import type { Html, View } from '../view.ts';

const MOST_SHOWN = 100;

export async function setAsideTab(view: View, sync: Sync, strategy: StrategyStatus): Promise<Html> {
  const { words, format, link } = view;
  const records = await sync.rejectedRecords(strategy.name, { limit: MOST_SHOWN });
  if (!records.length) return nothing(words.setAside.none);

  const item = ({ key, code, reason, since, sourceId, record }: RejectedRecord) => {
    const id = `${key}/${sourceId}`;
    return html`<li>
      <h3><a href="${link({ strategy: strategy.name, view: 'record', key })}">${key}</a> <small>${format.time(since)}</small></h3>
      <p>${plainly(view, code)}</p>
      <p class="hint" lang="en">${code} · ${clip(reason, 1000)}</p>
      ${record !== undefined && folded(`${id}/record`, words.setAside.record, json(record, 2))}
    </li>`;
  };
  const shown = strategy.rejected > records.length && words.setAside.shown(records.length, strategy.rejected);
  return html`<p class="hint">${words.setAside.hint} ${shown}</p><ul class="card items">${records.map(item)}</ul>`;
}
