import { type BusyListOptions, blocks, busy, byName, noDeletes, scans, withWindow } from './busy-list.ts';

// Gives the figures in docs/paging.md. Usage: measure:paging [seeds] [words in a case's name]
const [seeds = '2000', only = ''] = process.argv.slice(2);

type Case = [name: string, list: Partial<BusyListOptions>, paging?: object];
const fixed = { fixedPageSize: true };

const costs: Case[] = [
  ['no ties', {}],
  ['a change window', {}, withWindow],
  ['no total', { total: false }],
  ['shuffled ties of 20', { tie: 20, order: 'shuffled' }],
  ['one shuffled tie of 1,000', { loneTie: 1000, order: 'shuffled' }],
  ['stable ties of 300, with sortKey', { tie: 300 }, byName],
  ['fixed pages', {}, fixed],
];

const losses: Case[] = [
  ['ties of 3, shuffled', { ...busy, tie: 3, order: 'shuffled' }],
  ['ties of 30, shuffled, hidden', { ...busy, tie: 30, order: 'shuffled', hidden: true }],
  ['ties of 30, rotated, shown', { ...busy, tie: 30, order: 'rotated' }],
  ['ties of 30, rotated, fixed pages', { ...busy, rows: 300, tie: 30, order: 'rotated' }, fixed],
  ['a tie of 60, rotated, with sortKey', { ...busy, loneTie: 60, order: 'rotated' }, byName],
  [
    'a tie of 60, rotated, with a window and no deletes',
    { ...noDeletes, loneTie: 60, order: 'rotated' },
    withWindow,
  ],
  ['ties of 30, shuffled, two fixed pages', { ...busy, rows: 150, tie: 30, order: 'shuffled' }, fixed],
  ['a tie of 150, rotated, with sortKey', { ...busy, loneTie: 150, order: 'rotated' }, byName],
  [
    'a tie of 200, shuffled, fixed pages of 20, with sortKey',
    { ...busy, rows: 220, loneTie: 200, order: 'shuffled' },
    { ...fixed, ...byName, pageSize: 20 },
  ],
  ['blocks and a rotated tie of 60, with sortKey', { ...blocks, loneTie: 60, order: 'rotated' }, byName],
  ['a tie of 60, rotated', { ...busy, loneTie: 60, order: 'rotated' }],
  ['a tie of 60, shuffled', { ...busy, loneTie: 60, order: 'shuffled' }],
  ['a tie of 150, rotated', { ...busy, loneTie: 150, order: 'rotated' }],
  ['blocks added and removed', { ...blocks, rows: 1000 }],
];

async function report(name: string, count: number, list: BusyListOptions, paging?: object) {
  if (name.includes(only)) console.log(name, JSON.stringify(await scans(count, list, paging)));
}

for (const [name, list, paging] of costs) {
  const count = Math.ceil(Number(seeds) / 200);
  await report(`cost, still: ${name}`, 1, { rows: 10_000, ...list }, paging);
  await report(`cost, busy: ${name}`, count, { rows: 10_000, ...busy, ...list }, paging);
}
for (const [name, list, paging] of losses)
  await report(`loss: ${name}`, Number(seeds), { rows: 500, ...list }, paging);
