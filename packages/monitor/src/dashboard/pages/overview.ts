import type { Sync, SyncStatus } from '@sync/core';
import { html } from 'hono/html';
import { badge, healthBadge, icon, searchForm, section, strategyLinks, table } from '../parts/basics.ts';
import { STRIP_RUNS, strip } from '../parts/chart.ts';
import { factsOf } from '../parts/facts.ts';
import { graph } from '../parts/graph.ts';
import { trouble } from '../parts/trouble.ts';
import { type Judged, type Named, type Verdict, verdictOf } from '../verdict.ts';
import type { Html, Page, View } from '../view.ts';

function answers(view: View, verdict: Verdict): Html {
  const words = view.words.verdict;
  const { health, unpublished, stale, partial, records, oldestSuccess = view.now } = verdict;
  if (health === 'pending' && unpublished.length === verdict.strategies) return html`<p>${words.begin}</p>`;

  function answer(question: string, against: Named[], why: string, fine: string): Html {
    const [mark, names, lead] = against.length
      ? [badge(health === 'failing' ? health : 'warning', words.no), against, why]
      : unpublished.length
        ? [badge('pending', words.notYet), unpublished, words.unpublished]
        : [badge('healthy', words.yes), [], fine];
    return html`<div><dt>${question} ${mark}</dt><dd>${lead}${strategyLinks(view, names)}</dd></div>`;
  }
  return html`<dl>
    ${answer(words.fresh, stale, words.stale, words.onTime(view.format.fromNow(oldestSuccess)))}
    ${answer(words.whole, partial, words.partial, words.complete(records))}
  </dl>`;
}

async function strategyTable(view: View, sync: Sync, strategies: Judged[]): Promise<Html> {
  const { words, link } = view;
  const rows = await Promise.all(
    strategies.map(async (one) => ({ ...one, runs: await sync.runs(one.name, { limit: STRIP_RUNS }) })),
  );
  const title = (strategy: Judged) =>
    html`<a href="${link({ strategy: strategy.name })}">${strategy.title}</a>${healthBadge(view, strategy)}`;
  return table(
    rows,
    [
      [words.strategy.name, title, 'lead'],
      ...factsOf(view),
      [words.strategy.recent, ({ runs }) => strip(view, runs), 'figure'],
    ],
    { idOf: ({ name }) => name },
  );
}

export async function overviewPage(view: View, sync: Sync, status: SyncStatus): Promise<Page> {
  const { words, format, strategies } = view;
  const { orphans } = status;
  const verdict = verdictOf(strategies);
  const title = words.verdict[verdict.health](verdict.affected.length);
  const troubles = strategies
    .toSorted((a, b) => Number(b.health === 'failing') - Number(a.health === 'failing'))
    .flatMap((strategy) => trouble(view, strategy));
  const orphanTable = table(orphans, [
    [words.strategy.name, ({ name }) => name, 'lead'],
    [words.strategy.records, ({ count }) => format.number(count), 'figure'],
  ]);
  const body = html`
    <div class="verdict ${verdict.health}"><h1>${icon(verdict.health)}${title}</h1>${answers(view, verdict)}</div>
    ${strategies.length > 0 && searchForm(view, words.record.everywhere)}
    ${troubles.length > 0 && section(words.overview.attention, troubles)}
    ${
      strategies.length > 0 && [
        section(words.overview.strategies, await strategyTable(view, sync, strategies)),
        section(words.overview.graph, graph(view, strategies)),
      ]
    }
    ${orphans.length > 0 && section(words.overview.orphans, orphanTable, words.overview.orphansHint)}`;
  return { view, title, body };
}
