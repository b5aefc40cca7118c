import { pagedSource, readAll } from '@sync/core';
import { describe, expect, test } from 'vitest';
import { type BusyListOptions, busyList, EVERY_CHANGE, type Item } from './busy-list.ts';
import { type Ask, contextOf, numbered, pagesOf, recordsIn, serve } from './paging.ts';

// PAGING_SEEDS=1000 gives the figures in docs/paging.md.
const SEEDS = Number(process.env.PAGING_SEEDS ?? 8);
const byName = { sortKey: (row: Item) => row.name };
const busy = { changes: EVERY_CHANGE };

async function scans(seeds: number, options: BusyListOptions, paging = {}) {
  const sum = { lost: 0, doubled: 0, requests: 0, mostRequests: 0 };
  for (let seed = 0; seed < seeds; seed++) {
    const list = busyList({ ...options, seed });
    const read = await readAll(
      pagedSource({ id: 'items', fetchPage: list.fetchPage, key: (row) => row.id, ...paging }),
    );
    sum.lost += list.lost(read).length;
    sum.doubled += read.length - new Set(read.map((row) => row.id)).size;
    sum.requests += list.requests / seeds;
    sum.mostRequests = Math.max(sum.mostRequests, list.requests);
  }
  return sum;
}

test.for([
  ['without', {}],
  ['with', byName],
] as const)(
  '10,000 rows with a change at every request lose none, within the request budget, %s a sort key',
  { timeout: 30_000 + SEEDS * 1000 },
  async ([, paging], { annotate }) => {
    const result = await scans(SEEDS, { rows: 10_000, ...busy }, paging);
    await annotate(JSON.stringify(result));
    expect(result).toMatchObject({ lost: 0, doubled: 0 });
    expect(result.mostRequests).toBeLessThanOrEqual(1.25 * 100 + 15);
  },
);

test('the same list does lose rows to a plain loop', async () => {
  const list = busyList({ rows: 10_000, ...busy });
  const read: Item[] = [];
  for (let page = 1; page <= 101; page++)
    read.push(...(await list.fetchPage({ page, pageSize: 100 })).records);
  expect(list.lost(read).length).toBeGreaterThan(10);
});

describe('no row that stands still is lost', () => {
  const shuffled = { rows: 500, shuffleTies: true };
  const cases: [string, BusyListOptions, object?][] = [
    ['with no total', { rows: 1000, total: false, ...busy }],
    ['with 32 requests in flight and only deletes', { rows: 3000, changes: ['delete'] }, { concurrency: 32 }],
    ['with 32 requests in flight and only inserts', { rows: 3000, changes: ['insert'] }, { concurrency: 32 }],
    ['in pages of a fixed size', { rows: 1000, ...busy }, { fixedPageSize: true }],
    [
      'in pages of a fixed size, with shuffled ties',
      { ...shuffled, tie: 4 },
      { fixedPageSize: true, pageSize: 20 },
    ],
    ['in pages of 3', { rows: 60, ...busy }, { pageSize: 3 }],
    ['in long stable ties', { rows: 1000, tie: 300, ...busy }, byName],
    ['in short shuffled ties', { ...shuffled, tie: 4, ...busy }],
    ['in short shuffled ties, with a sort key', { ...shuffled, tie: 4, ...busy }, byName],
    ['in ties longer than a page', { ...shuffled, tie: 250 }],
    ['in ties longer than a page, with a sort key', { ...shuffled, tie: 250 }, byName],
    ['in ties longer than a page that also change', { ...shuffled, tie: 250, ...busy }, byName],
    ['with only renames, which leave the total alone', { rows: 3000, changes: ['rename'] }],
    ['in short ties that start at another row each time', { rows: 500, tie: 8, rotateTies: true }],
    ['in long ties that start at another row each time', { rows: 500, tie: 250, rotateTies: true }],
    [
      'in such ties that also change, with a sort key',
      { rows: 500, tie: 20, rotateTies: true, ...busy },
      byName,
    ],
    ['in a list with no order at all', { ...shuffled, tie: 500 }],
    ['in a list with no order and a fixed page size', { ...shuffled, tie: 500 }, { fixedPageSize: true }],
  ];
  test.each(cases)('%s', async (_, options, paging = {}) => {
    expect(await scans(4, options, paging)).toMatchObject({ lost: 0, doubled: 0 });
  });
});

test('a still list costs little more than its pages, even when every row ties', async () => {
  expect((await scans(1, { rows: 10_000 })).requests).toBeLessThanOrEqual(116);
  expect((await scans(1, { rows: 10_000, tie: 10_000 }, byName)).requests).toBeLessThanOrEqual(120);
});

test('a row that a varying order never shows fails the read', async () => {
  const list = busyList({ rows: 300, tie: 300, shuffleTies: true });
  const hidden = list.rows[170];
  const fetchPage = async (ask: Ask) => {
    const { records, total } = await list.fetchPage(ask);
    const standIn = list.rows.find((row) => row !== hidden && !records.includes(row));
    return { records: records.map((row) => (row === hidden ? (standIn ?? row) : row)), total };
  };
  const source = pagedSource({ id: 'items', fetchPage, key: (row) => row.id });
  await expect(readAll(source)).rejects.toMatchObject({ code: 'INCOMPLETE_READ' });
});

test.each([
  ['deleted', (rows: { id: number }[]) => rows.splice(0, 700)],
  ['inserted', (rows: { id: number }[]) => rows.unshift(...numbered(700).map(({ id }) => ({ id: -1 - id })))],
  [
    'rewritten',
    (rows: object[]) => rows.splice(700, 400, ...rows.slice(700, 1100).map((row) => ({ ...row, new: true }))),
  ],
])('hundreds of rows %s at once lose no other', async (_, change) => {
  const rows = numbered(2000);
  let requests = 0;
  const fetchPage = (ask: Ask) => {
    if (++requests === 11) change(rows);
    return serve(rows)(ask);
  };
  const read = await readAll(pagedSource({ id: 'rows', fetchPage, key: (row) => row.id, concurrency: 1 }));
  expect(new Set(read.map((row) => row.id).filter((id) => id >= 0)).size).toBe(2000);
});

test('resuming from any checkpoint of a busy read loses nothing', async () => {
  for (let stop = 1; stop <= 10; stop++) {
    const list = busyList({ rows: 1000, seed: stop, ...busy });
    const source = pagedSource({ id: 'items', fetchPage: list.fetchPage, key: (row) => row.id });
    const first = (await pagesOf(source)).slice(0, stop);
    const rest = await pagesOf(source, { checkpoint: first.at(-1)?.checkpoint });
    expect(list.lost(recordsIn([...first, ...rest]))).toEqual([]);
  }
});

test('a second look by scanning finds the records that a read missed because they were renamed', async () => {
  let missedInAll = 0;
  for (let seed = 0; seed < 10; seed++) {
    const list = busyList({ rows: 1000, seed, changes: ['rename'] });
    const source = pagedSource({ id: 'items', fetchPage: list.fetchPage, key: (row) => row.id });
    const read = new Set((await readAll(source)).map((row) => row.id));
    const missed = list.rows.map((row) => row.id).filter((id) => !read.has(id));
    missedInAll += missed.length;
    expect(new Set(await source.recheck?.([...missed, 'gone'], contextOf()))).toEqual(new Set(missed));
  }
  expect(missedInAll).toBeGreaterThan(5);
});

test('a read that resumes after a short first page asks for whole pages again', async () => {
  const rows = numbered(1);
  const sizes: number[] = [];
  const fetchPage = (ask: Ask) => {
    sizes.push(ask.pageSize);
    return { records: serve(rows)(ask).records };
  };
  const source = pagedSource({ id: 'rows', fetchPage, key: (row) => row.id });
  const [first] = await pagesOf(source);
  rows.push(...numbered(50).slice(1));
  sizes.length = 0;
  expect(recordsIn(await pagesOf(source, { checkpoint: first?.checkpoint }))).toEqual(rows.slice(1));
  expect(sizes[0]).toBe(100);
});

test('passes over a stretch of ties that keeps growing leave its settled part behind', async () => {
  const changes = [...Array(6).fill('edit'), 'insert', 'delete'];
  const result = await scans(1, { rows: 400, tie: 3, shuffleTies: true, changes }, { pageSize: 10 });
  expect(result.lost).toBe(0);
  expect(result.requests).toBeLessThan(3100);
});

test('shared rows with strangers between them prove no seam, though they are in order', async () => {
  const lists = ['abcdefghTUV', 'abcdefgh0XTWYUV'].map((ids) => [...ids].map((id) => ({ id })));
  let requests = 0;
  // The tie T to Y is shuffled between the first two requests, and a row is added before it.
  const fetchPage = (ask: Ask) =>
    requests++ ? serve(lists[1] ?? [])(ask) : { records: lists[0] ?? [], total: 14 };
  const read = await readAll(pagedSource({ id: 'rows', pageSize: 11, fetchPage, key: (row) => row.id }));
  expect(read).toContainEqual({ id: 'X' });
});

test('one row that two fixed pages share proves no seam in a list that has not grown', async () => {
  const [tied, hidden] = [
    { id: 'T', edits: 1 },
    { id: 'X', edits: 0 },
  ];
  const rows = (ids: string) => [...ids].map((id) => ({ id, edits: 0 }));
  const lists = [
    [...rows('abcdefgT'), hidden, ...rows('uvw')],
    [...rows('abcdefg'), hidden, tied, ...rows('uv')],
    [...rows('abcdefg'), tied, hidden, ...rows('uv')],
  ];
  let requests = 0;
  const fetchPage = (ask: Ask) => serve(lists[Math.min(requests++, 2)] ?? [])(ask);
  const source = pagedSource({
    id: 'rows',
    pageSize: 8,
    fixedPageSize: true,
    fetchPage,
    key: (row) => row.id,
  });
  expect(await readAll(source)).toContainEqual(hidden);
});

test.each([{}, { sortKey: (row) => row.name }])(
  'a row is not hidden when a shift and a swap within its tie put the last row back in its place (%o)',
  async (options) => {
    let rows = [...'abcdefghijklln'].map((name, id) => ({ id, name }));
    const source = pagedSource({
      id: 'rows',
      fetchPage: ({ page, pageSize }) => {
        const records = rows.slice((page - 1) * pageSize, page * pageSize);
        if (rows[0].id === 0)
          rows = [...rows.slice(1, 11), rows[12], rows[11], rows[13], { id: 0, name: 'z' }];
        return { records, total: rows.length };
      },
      key: (row) => row.id,
      pageSize: 12,
      ...options,
    });
    expect((await readAll(source)).map(({ id }) => id)).toContain(12);
  },
);

test('a second look scans again if the list moved, and so finds a record that dodged it too', async () => {
  let ids = Array.from({ length: 300 }, (_, id) => id);
  function fetchPage({ page, pageSize }) {
    const records = ids.slice((page - 1) * pageSize, page * pageSize).map((id) => ({ id }));
    ids = [299, ...ids.filter((id) => id !== 299)];
    return { records, total: ids.length };
  }
  const source = pagedSource({ id: 'rows', fetchPage, key: (row) => row.id });
  expect(await source.recheck?.(['299', 'gone'], contextOf())).toEqual(['299']);
});
