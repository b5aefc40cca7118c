import { pagedSource, readAll } from '@sync/core';
import { describe, expect, test } from 'vitest';
import {
  type BusyListOptions,
  blocks,
  busy,
  busyList,
  byName,
  type Item,
  scans,
  withWindow,
} from './busy-list.ts';
import { type Ask, contextOf, numbered, pagesOf, recordsIn, serve } from './paging.ts';

// These run a few seeds. `measure.ts` runs thousands.
const WHOLE = { scansWithLoss: 0, failed: 0, doubled: 0 };

test.each([
  ['still', {}, {}, 120],
  ['still and all one tie', { tie: 10_000 }, byName, 120],
  ['still, with no total', { total: false }, {}, 124],
  ['still, in fixed pages', {}, { fixedPageSize: true }, 199],
  ['busy', busy, {}, 250],
  ['busy, with a change window', busy, withWindow, 250],
  ['busy, with shuffled ties of 30', { ...busy, tie: 30, order: 'shuffled' }, {}, 250],
  ['busy, in fixed pages', busy, { fixedPageSize: true }, 1200],
] as const)('10,000 rows that are %s are read whole within their budget', async (_, list, paging, budget) => {
  const result = await scans(1, { rows: 10_000, ...list }, paging);
  expect(result).toMatchObject(WHOLE);
  expect(result.requests).toBeLessThanOrEqual(budget);
});

test('a busy list does lose rows to a plain loop', async () => {
  const list = busyList({ rows: 10_000, ...busy });
  const read: Item[] = [];
  for (let page = 1; page <= 101; page++)
    read.push(...(await list.fetchPage({ page, pageSize: 100 })).records);
  expect(list.lost(read).length).toBeGreaterThan(10);
});

describe('no row that stands still is lost', () => {
  const shuffled = { rows: 500, order: 'shuffled' } as const;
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
    ['in short ties that start at another row each time', { rows: 500, tie: 8, order: 'rotated' }],
    ['in long ties that start at another row each time', { rows: 500, tie: 250, order: 'rotated' }],
    [
      'in such ties that also change, with a sort key',
      { rows: 500, tie: 20, order: 'rotated', ...busy },
      byName,
    ],
    ['in hidden ties of 30', { rows: 500, tie: 30, order: 'rotated', hidden: true, ...busy }],
    ['in one rotating tie of 1,000', { rows: 1500, loneTie: 1000, order: 'rotated', ...busy }],
    ['when blocks of rows come and go', { rows: 1000, ...blocks }],
    ['in a list with no order at all', { ...shuffled, tie: 500 }],
    ['in a list with no order and a fixed page size', { ...shuffled, tie: 500 }, { fixedPageSize: true }],
  ];
  test.each(cases)('%s', async (_, options, paging = {}) => {
    expect(await scans(2, options, paging)).toMatchObject(WHOLE);
  });
});

test('a row that a varying order never shows fails the read', async () => {
  const list = busyList({ rows: 300, tie: 300, order: 'shuffled' });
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
    const list = busyList({ rows: 1000, seed, changes: ['rename'], total: false });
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
