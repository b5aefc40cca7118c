import { pagedSource, readAll, timeWindow } from '@sync/core';
import { seededRandom } from '@sync/testing';
import { expect, test, vi } from 'vitest';
import { blocks, busy, busyList, byName } from './busy-list.ts';
import { type Ask, numbered, pagesOf, recordsIn, serve, sliceOf } from './paging.ts';

const sourceOver = ({ fetchPage }, paging = {}) =>
  pagedSource({ id: 'items', fetchPage, key: (row) => row.id, ...paging });

test('resuming a busy read of hidden ties from any checkpoint loses no row', async () => {
  for (let stop = 1; stop <= 8; stop++) {
    const list = busyList({ rows: 400, tie: 30, order: 'rotated', hidden: true, seed: stop, ...busy });
    const source = sourceOver(list);
    const first = (await pagesOf(source)).slice(0, stop);
    const rest = await pagesOf(source, { checkpoint: first.at(-1)?.checkpoint });
    expect(list.lost(recordsIn([...first, ...rest]))).toEqual([]);
  }
});

/** Rows 410 to 529 tie, and a row is added at once. The tie's last row hides at its front from a read that never looks back. */
function turningOnce() {
  const rows = numbered(700).map(({ id }) => ({ id, name: id >= 410 && id < 530 ? 410 : id }));
  const added = { id: 700, name: 700 };
  let [before, lookedBack] = [0, false];
  function fetchPage({ window, ...ask }) {
    if (window) return serve([added])(ask);
    const offset = (ask.page - 1) * ask.pageSize;
    lookedBack ||= before > 410 && offset <= before;
    before = offset;
    const reply = serve(
      offset > 410 && !lookedBack ? rows.toSpliced(529, 1).toSpliced(410, 0, rows[529]) : rows,
    )(ask);
    if (rows.length === 700) rows.push(added);
    return reply;
  }
  return { fetchPage };
}

test.each([
  ['its sort key', byName],
  ['the count through its change window', { cursor: timeWindow() }],
])('a row that the turn of a long tie hides in a list that moves is found by %s', async (_, paging) => {
  const read = (options) => readAll(sourceOver(turningOnce(), { concurrency: 1, ...options }));
  expect(await read({})).toHaveLength(700);
  expect(await read(paging)).toHaveLength(701);
});

test('a list that refuses its change window is read without that count, with a warning', async () => {
  const list = busyList({ rows: 500, changes: ['insert'] });
  const fetchPage = (ask) =>
    ask.window ? Promise.reject(new Error('No such filter.')) : list.fetchPage(ask);
  const warn = vi.fn();
  const pages = await pagesOf(sourceOver({ fetchPage }, { cursor: timeWindow() }), { warn });
  expect(list.lost(recordsIn(pages))).toEqual([]);
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('No such filter.'));
});

test.each([
  ['turns round on every other page', (rows, { page }) => (page % 2 ? rows : rows.toReversed())],
  ['follows from the page number', (rows, { page }) => seededRandom(page).shuffle([...rows])],
  [
    'follows from the last row asked for',
    (rows, ask) => seededRandom(ask.page * ask.pageSize).shuffle([...rows]),
  ],
])('a still list whose order %s gives every row, or fails', async (_, order) => {
  for (const paging of [{}, { fixedPageSize: true }, { pageSize: 40, uniqueIds: true }]) {
    const fetchPage = (ask: Ask) => serve(order(numbered(250), ask))(ask);
    const outcome = await readAll(sourceOver({ fetchPage }, paging)).then(
      (rows) => new Set(rows.map((row) => row.id)).size,
      (error) => error.code,
    );
    expect([250, 'INCOMPLETE_READ']).toContain(outcome);
  }
});

test('once something is out of place, the pages just before it are read again', async () => {
  let ids = Array.from({ length: 400 }, (_, id) => id);
  function fetchPage(ask: Ask) {
    const reply = serve(ids.map((id) => ({ id })))(ask);
    // The first overlap lines up and hides row 109. The second shows rows 194 and 195 trading places.
    if (ids[0] === 0) ids = [...ids.slice(1, 90), 109, ...ids.slice(90, 109), ...ids.slice(110), 400];
    else if (ids[194] === 195) ids = ids.with(194, 196).with(195, 195);
    return reply;
  }
  const read = await readAll(pagedSource({ id: 'rows', fetchPage, key: (row) => row.id, concurrency: 1 }));
  expect(read).toContainEqual({ id: 109 });
});

test('a shuffled tie that fills the first page, and so shows only in the second, loses no row', async () => {
  for (let seed = 0; seed < 10; seed++) {
    const dice = seededRandom(seed);
    const rows = Array.from({ length: 17 }, (_, id) => ({ id, stamp: Math.max(id, 9) }));
    const fetchPage = (ask: Ask) => serve(dice.shuffle([...rows]).sort((a, b) => a.stamp - b.stamp))(ask);
    const read = await readAll(pagedSource({ id: 'rows', fetchPage, key: (row) => row.id, pageSize: 8 }));
    expect(read, `seed ${seed}`).toEqual(expect.arrayContaining(rows));
  }
});

test.each([
  ['that is all one rotating tie', { rows: 8, tie: 8, order: 'rotated', seed: 4001 }, 6],
  ['that starts with a rotating tie', { rows: 23, tie: 15, order: 'rotated', seed: 10_992 }, 6],
  [
    'that ends in a shuffled tie and states no total',
    { rows: 27, tie: 15, order: 'shuffled', total: false, seed: 7472 },
    8,
  ],
])('a still list in small pages %s is read whole', async (_, options, pageSize) => {
  const list = busyList(options);
  const source = sourceOver(list, {
    pageSize,
    concurrency: 3,
    uniqueIds: true,
    sortKey: options.total === false ? (row) => row.name : undefined,
  });
  expect(list.lost(await readAll(source))).toEqual([]);
});

test('a still list whose ties keep their order gives each row once, with no sign of movement', async () => {
  for (let seed = 0; seed < 100; seed++) {
    const dice = seededRandom(seed);
    const [tie, total] = [dice.pick([2, 4, 10, 40]), dice.pick([true, false])];
    let name = 0;
    const rows = Array.from({ length: dice.int(1, 60) }, (_, id) => ({
      id,
      name: dice.int(1, tie) > 1 ? name : ++name,
    }));
    const source = pagedSource({
      id: 'rows',
      fetchPage: (ask) => ({ records: sliceOf(rows, ask), total: total ? rows.length : undefined }),
      key: (row) => row.id,
      pageSize: dice.int(2, 12),
      sortKey: seed % 2 ? (row) => row.name : undefined,
    });
    const pages = await pagesOf(source);
    expect([recordsIn(pages), pages.some((page) => page.moved)], `seed ${seed}`).toEqual([rows, false]);
  }
});

test('resuming from any checkpoint in or after a shuffled tie longer than a page loses no row', async () => {
  const dice = seededRandom(1);
  const rows = Array.from({ length: 80 }, (_, id) => ({ id, stamp: id < 10 || id >= 35 ? id : 10 }));
  const fetchPage = (ask: Ask) => serve(dice.shuffle([...rows]).sort((a, b) => a.stamp - b.stamp))(ask);
  const source = pagedSource({ id: 'rows', fetchPage, key: (row) => row.id, pageSize: 10 });
  const pages = await pagesOf(source);
  for (const [index, { checkpoint }] of pages.entries()) {
    const read = recordsIn([...pages.slice(0, index + 1), ...(await pagesOf(source, { checkpoint }))]);
    expect(new Set(read.map((row) => row.id)).size, `page ${index}`).toBe(80);
  }
});

test.each([
  ['a short tie between the only two', { rows: 40, tie: 30 }, { pageSize: 25 }, [945, 1465]],
  [
    'a tie that fills ten, with a sort key',
    { rows: 220, loneTie: 200 },
    { pageSize: 20, ...byName },
    [57, 122],
  ],
])('a busy list in fixed pages loses no row of %s', async (_, options, paging, unluckySeeds) => {
  for (const seed of unluckySeeds) {
    const list = busyList({ ...options, ...busy, order: 'shuffled', seed });
    expect(list.lost(await readAll(sourceOver(list, { ...paging, fixedPageSize: true })))).toEqual([]);
  }
});

test.each([1, 2, 3, 4, 5, 6])(
  'fixed pages lose no row to a delete and an insert that keep the total, after request %i',
  async (moment) => {
    let [rows, requests] = [numbered(500), 0];
    function fetchPage(ask: Ask) {
      if (requests++ === moment) rows = [...rows.slice(1), { id: 500 }];
      return serve(rows)(ask);
    }
    const read = await readAll(sourceOver({ fetchPage }, { fixedPageSize: true }));
    expect(read).toEqual(expect.arrayContaining(numbered(500).slice(1)));
  },
);

test.each([
  ['the read steps back into it', [672, 1979]],
  ['it slips away while it is read over', [906, 1659, 1773]],
])('a sort key finds every row of a long tie that blocks of rows move, when %s', async (_, unluckySeeds) => {
  for (const seed of unluckySeeds) {
    const list = busyList({ rows: 500, loneTie: 60, order: 'rotated', ...blocks, seed });
    const fetchPage = async (ask: Ask) => await list.fetchPage(ask);
    expect(list.lost(await readAll(sourceOver({ fetchPage }, byName))), `seed ${seed}`).toEqual([]);
  }
});
