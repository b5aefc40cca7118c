import { pagedSource, readAll } from '@sync/core';
import { seededRandom } from '@sync/testing';
import { describe, expect, test } from 'vitest';
import { type BusyListOptions, busyList, EVERY_CHANGE, type Item } from './busy-list.ts';
import { type Ask, pagesOf, recordsIn, serve, sliceOf } from './paging.ts';

// PAGING_SEEDS=500 gives the figures in docs/paging.md.
const SEEDS = Number(process.env.PAGING_SEEDS ?? 0);
const busy = { changes: EVERY_CHANGE };

/** What a reader is told of a list that is sorted by name. */
const orders = {
  'no sort key': {},
  'the right sort key': { sortKey: (row) => row.name },
  'a wrong sort key': { sortKey: (row) => row.id },
  'rows that lack the sort field': { hidden: true },
};

function sourceOver(list: ReturnType<typeof busyList>, { hidden = false, ...paging }) {
  async function fetchPage(ask: Ask) {
    const { records, total } = await list.fetchPage(ask);
    return { records: hidden ? records.map((row) => ({ ...row, name: '' })) : records, total };
  }
  return pagedSource({ id: 'items', fetchPage, key: (row: Item) => row.id, ...paging });
}

async function scans(seeds: number, options: BusyListOptions, paging = {}) {
  const sum = { scansWithLoss: 0, requests: 0 };
  for (let seed = 0; seed < seeds; seed++) {
    const list = busyList({ ...options, seed });
    sum.scansWithLoss += Math.sign(list.lost(await readAll(sourceOver(list, paging))).length);
    sum.requests += list.requests / seeds;
  }
  return sum;
}

describe.each(Object.entries(orders))('with %s', (_, paging) => {
  test.for([3, 8, 20])(
    'a busy list loses no row to ties of about %i that start at another row each time',
    { timeout: 60_000 + SEEDS * 1000 },
    async (tie, { annotate }) => {
      const seeds = SEEDS || ('hidden' in paging ? Math.floor(60 / Math.max(tie, 5)) : 30);
      const result = await scans(seeds, { rows: 600, tie, rotateTies: true, ...busy }, paging);
      await annotate(JSON.stringify(result));
      expect(result.scansWithLoss).toBe(0);
    },
  );

  test('resuming a busy read of such ties from any checkpoint loses no row', async () => {
    for (let stop = 1; stop <= 8; stop++) {
      const list = busyList({ rows: 400, tie: 4, rotateTies: true, seed: stop, ...busy });
      const source = sourceOver(list, paging);
      const first = (await pagesOf(source)).slice(0, stop);
      const rest = await pagesOf(source, { checkpoint: first.at(-1)?.checkpoint });
      expect(list.lost(recordsIn([...first, ...rest]))).toEqual([]);
    }
  });
});

test.for([
  [20, 'no sort key', 400, 0],
  [150, 'no sort key', 200, 0],
  [20, 'rows that lack the sort field', 400, 0.02],
  [150, 'rows that lack the sort field', 200, 0.02],
] as const)(
  'a lone tie of %i rows in a long busy list, with %s, hides rows no more often than is documented',
  { timeout: 60_000 + SEEDS * 1000 },
  async ([length, order, documentedScans, share], { annotate }) => {
    const seeds = SEEDS ? documentedScans : 2;
    let scansWithLoss = 0;
    for (let seed = 0; seed < seeds; seed++) {
      const list = busyList({ rows: 3000, rotateTies: true, seed, ...busy });
      const tie = list.rows.slice(1500 + ((seed * 7) % 1200)).slice(0, length);
      for (const row of tie) row.name = tie[0]?.name ?? '';
      scansWithLoss += Math.sign(list.lost(await readAll(sourceOver(list, orders[order]))).length);
    }
    await annotate(JSON.stringify({ seeds, scansWithLoss }));
    expect(scansWithLoss).toBeLessThanOrEqual(share * seeds);
  },
);

test.each([
  ['a field', (tie: number) => tie, undefined],
  ['a date', (tie: number) => new Date(tie), undefined],
  ['a field that they leave out', (tie: number) => (tie === 90 ? undefined : tie), undefined],
  ['a sort key', (tie: number) => ({ tie }), (row) => row.rank],
])('a shift that the turn of a tie in %s cancels hides no row', async (_, rankOf, sortKey) => {
  // Rows 90 to 109 tie. After the first page row 0 moves to the end, and the tie's last row to its front.
  let ids = Array.from({ length: 250 }, (_, id) => id);
  const rowOf = (id: number) => ({ id, rank: rankOf(id >= 90 && id < 110 ? 90 : id) });
  function fetchPage(ask: Ask) {
    const reply = serve(ids.map(rowOf))(ask);
    if (ids[0] === 0) ids = [...ids.slice(1, 90), 109, ...ids.slice(90, 109), ...ids.slice(110), 250];
    return reply;
  }
  const read = await readAll(pagedSource({ id: 'rows', fetchPage, key: (row) => row.id, sortKey }));
  expect(read.map((row) => row.id)).toEqual(expect.arrayContaining(ids));
});

test('a row that turns to the front of a tie longer than a page is taken when a step back shows it', async () => {
  // Rows 50 to 229 tie. After the second page row 0 goes, and the tie's last row moves to its front.
  let ids = Array.from({ length: 600 }, (_, id) => id);
  let requests = 0;
  function fetchPage(ask: Ask) {
    const reply = serve(ids.map((id) => ({ id, rank: id >= 50 && id < 230 ? 50 : id })))(ask);
    if (++requests === 2) ids = [...ids.slice(1, 50), 229, ...ids.slice(50, 229), ...ids.slice(230), 600];
    return reply;
  }
  const read = await readAll(pagedSource({ id: 'rows', fetchPage, key: (row) => row.id, concurrency: 1 }));
  expect(read.map((row) => row.id)).toEqual(expect.arrayContaining(ids));
});

test.each([40, 150])(
  'bills that tie in pairs and share a day with %i others stay within the budget',
  async (perDay) => {
    for (let seed = 0; seed < 3; seed++) {
      const dice = seededRandom(seed);
      const bills = Array.from({ length: 3000 }, (_, id) => ({
        id,
        time: id >> 1,
        day: Math.floor(id / perDay),
      }));
      let requests = 0;
      function fetchPage(ask: Ask) {
        requests++;
        return serve(dice.shuffle([...bills]).sort((a, b) => a.time - b.time))(ask);
      }
      const read = await readAll(pagedSource({ id: 'bills', fetchPage, key: (bill) => bill.id }));
      expect(new Set(read.map((bill) => bill.id)).size).toBe(3000);
      expect(requests).toBeLessThanOrEqual(1.25 * 30 + 15);
    }
  },
);

test('once a tie that no field shows is met, the seams before it are read again', async () => {
  let ids = Array.from({ length: 400 }, (_, id) => id);
  function fetchPage(ask: Ask) {
    const reply = serve(ids.map((id) => ({ id })))(ask);
    // The first seam lines up and hides row 109. The second shows rows 194 and 195 trading places.
    if (ids[0] === 0) ids = [...ids.slice(1, 90), 109, ...ids.slice(90, 109), ...ids.slice(110), 400];
    else if (ids[194] === 195) ids = ids.with(194, 196).with(195, 195);
    return reply;
  }
  const read = await readAll(pagedSource({ id: 'rows', fetchPage, key: (row) => row.id, concurrency: 1 }));
  expect(read).toContainEqual({ id: 109 });
});

test('a shuffled tie that fills the first page, and so shows only in the second, loses no row', async () => {
  for (let seed = 0; seed < 40; seed++) {
    const dice = seededRandom(seed);
    const rows = Array.from({ length: 17 }, (_, id) => ({ id, stamp: Math.max(id, 9) }));
    const fetchPage = (ask: Ask) => serve(dice.shuffle([...rows]).sort((a, b) => a.stamp - b.stamp))(ask);
    const read = await readAll(pagedSource({ id: 'rows', fetchPage, key: (row) => row.id, pageSize: 8 }));
    expect(read, `seed ${seed}`).toEqual(expect.arrayContaining(rows));
  }
});

test.each([
  ['that is all one rotating tie', { rows: 8, tie: 8, rotateTies: true, seed: 4001 }, 6],
  ['that starts with a rotating tie', { rows: 23, tie: 15, rotateTies: true, seed: 10_992 }, 6],
  [
    'that ends in a shuffled tie and states no total',
    { rows: 27, tie: 15, shuffleTies: true, total: false, seed: 7472 },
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
  for (let seed = 0; seed < 300; seed++) {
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

describe.each(['no sort key', 'the right sort key'] as const)('10,000 rows with %s', (order) => {
  test.for([
    ['still, with stable ties of 20', { tie: 20 }, 125],
    ['still, with stable ties of 300', { tie: 300 }, 125],
    ['busy, with stable ties of 20', { tie: 20, ...busy }, 140],
    ['busy, with stable ties of 300', { tie: 300, ...busy }, 140],
    ['busy, with shuffled ties of 3', { tie: 3, shuffleTies: true, ...busy }, 140],
    ['busy, with shuffled ties of 20', { tie: 20, shuffleTies: true, ...busy }, 200],
  ] as const)(
    '%s, stay within their budget',
    { timeout: 60_000 + SEEDS * 1000 },
    async ([, list, budget], { annotate }) => {
      const result = await scans(Math.ceil(SEEDS / 25) || 1, { rows: 10_000, ...list }, orders[order]);
      await annotate(JSON.stringify(result));
      expect(result.scansWithLoss).toBe(0);
      expect(result.requests).toBeLessThanOrEqual(budget);
    },
  );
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
