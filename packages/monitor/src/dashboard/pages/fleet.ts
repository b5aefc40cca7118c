import { html } from 'hono/html';
import type { Census } from '../census.ts';
import { badge, type Column, icon, searchForm, strategyLinks, table } from '../parts/basics.ts';
import { HEALTHS } from '../verdict.ts';
import type { Page, View } from '../view.ts';
import { whatHappened } from './error.ts';

type Standing = Census['standings'][number];

const PAGE_SIZE = 100;

const healthOf = ({ verdict }: Standing) => verdict?.health ?? 'failing';

function columnsOf(view: View): Column<Standing>[] {
  const { words, format, link } = view;
  const health = ({ verdict }: Standing) =>
    verdict ? badge(verdict.health, words.health[verdict.health]) : badge('failing', words.fleet.unreachable);
  const concerns = ({ namespace, verdict, error }: Standing) =>
    verdict
      ? strategyLinks(view, verdict.affected, { tenant: namespace })
      : whatHappened(view, namespace, error);
  return [
    [
      words.fleet.tenant,
      ({ namespace }) => html`<a href="${link({ tenant: namespace })}">${namespace}</a>`,
      'lead',
    ],
    [words.fleet.health, health],
    [words.fleet.concern, concerns],
    [words.strategy.records, ({ verdict }) => (verdict ? format.number(verdict.records) : '–'), 'figure'],
    [
      words.fleet.oldest,
      ({ verdict }) => (verdict?.oldestSuccess ? format.fromNow(verdict.oldestSuccess) : '–'),
      'figure',
    ],
    [words.fleet.checked, ({ checkedAt }) => format.fromNow(checkedAt), 'figure'],
  ];
}

export function fleetPage(view: View, { standings, listed }: Census): Page {
  const { words, format, address } = view;
  const { q = '', page = 1 } = address;
  const countOf = (health: string) => standings.filter((one) => healthOf(one) === health).length;
  const checking = standings.length < listed;
  const unwell = standings.length - countOf('healthy');
  const worst = HEALTHS.find((health) => countOf(health) || (checking && health === 'pending')) ?? 'pending';
  const allWell = listed ? words.fleet.allWell(listed) : words.fleet.none;
  const result = unwell ? words.fleet.unwell(unwell, listed) : allWell;
  const title = checking ? words.fleet.checking(standings.length, listed) : result;
  const tally = HEALTHS.filter(countOf).map((health) =>
    badge(health, `${words.health[health]} ${format.number(countOf(health))}`),
  );
  const matches = standings.filter(({ namespace }) =>
    namespace.toLowerCase().includes(q.trim().toLowerCase()),
  );
  const to = (other: number, label: string) =>
    html`<a class="button" href="${view.link({ ...address, page: other })}">${label}</a>`;
  const body = html`
    <div class="verdict ${worst}"><h1>${icon(worst)}${title}</h1><p class="buttons">${tally}</p></div>
    ${searchForm(view, words.fleet.tenant)}
    ${table(matches.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE), columnsOf(view), { idOf: ({ namespace }) => namespace })}
    <nav class="buttons">${page > 1 && to(page - 1, words.frame.previous)}${matches.length > page * PAGE_SIZE && to(page + 1, words.frame.next)}</nav>`;
  return { view, title, body, refreshMs: checking ? 1000 : 5000 };
}
