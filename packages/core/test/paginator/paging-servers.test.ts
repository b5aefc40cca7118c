import { type PageReply, pagedSource, readAll } from '@sync/core';
import { describe, expect, test, vi } from 'vitest';
import { type Ask, numbered, pagesOf, recordsIn, serve, sliceOf } from './paging.ts';

type Row = { id: number };
type Server = (rows: Row[], ask: Ask) => PageReply<Row>;

function sourceOver(server: Server, rows: Row[], options = {}) {
  const fetchPage = vi.fn((ask: Ask) => server(rows, ask));
  return { fetchPage, source: pagedSource({ id: 'rows', fetchPage, key: (row) => row.id, ...options }) };
}

const lastPageOf = (rows: Row[], { pageSize }: Ask) => Math.max(1, Math.ceil(rows.length / pageSize));
const honest: Server = (rows, ask) => serve(rows)(ask);
const withoutTotal =
  (server: Server): Server =>
  (rows, ask) => ({ records: server(rows, ask).records });
const cappedAt =
  (cap: number): Server =>
  (rows, { page, pageSize }) =>
    honest(rows, { page, pageSize: Math.min(pageSize, cap) });
const alwaysOf =
  (pageSize: number): Server =>
  (rows, { page }) =>
    honest(rows, { page, pageSize });
const repeatsLastPage: Server = (rows, ask) =>
  honest(rows, { ...ask, page: Math.min(ask.page, lastPageOf(rows, ask)) });
const ignoresPage: Server = (rows, ask) => honest(rows, { ...ask, page: 1 });
const failsPastEnd: Server = (rows, ask) => {
  if (ask.page > lastPageOf(rows, ask)) throw new Error('No such page.');
  return honest(rows, ask);
};

describe('every row lands once, with no sign of movement, from a server that', () => {
  const servers: Record<string, Server> = {
    'is honest': honest,
    'states no total': withoutTotal(honest),
    'states its total as text': (rows, ask) => ({ ...honest(rows, ask), total: String(rows.length) }),
    'states nonsense as its total': (rows, ask) => ({ ...honest(rows, ask), total: 'n/a' }),
    'states a total of 0': (rows, ask) => ({ ...honest(rows, ask), total: 0 }),
    "states each page's length as its total": (rows, ask) => {
      const records = sliceOf(rows, ask);
      return { records, total: records.length };
    },
    'only flags its last page': (rows, ask) => ({
      records: sliceOf(rows, ask),
      last: ask.page >= lastPageOf(rows, ask),
    }),
    'caps pages at 50': cappedAt(50),
    'caps pages at 99': cappedAt(99),
    'caps pages at 50 and states no total': withoutTotal(cappedAt(50)),
    'caps pages, yet counts and flags them by the size asked': (rows, ask) => ({
      records: sliceOf(rows, ask).slice(0, 50),
      total: rows.length,
      last: ask.page >= lastPageOf(rows, ask),
    }),
    'always serves 100': alwaysOf(100),
    'always serves 30': alwaysOf(30),
    'always serves 30 and states no total': withoutTotal(alwaysOf(30)),
    'repeats its last page': repeatsLastPage,
    'repeats its last page and states no total': withoutTotal(repeatsLastPage),
    'fails past its last page': failsPastEnd,
  };
  test.each(Object.entries(servers))('%s', async (_, server) => {
    for (const count of [0, 1, 2, 3, 49, 50, 70, 99, 100, 101, 150, 196, 200, 250, 1000]) {
      const rows = numbered(count);
      const pages = await pagesOf(sourceOver(server, rows).source);
      expect(recordsIn(pages), `${count} rows`).toEqual(rows);
      expect(
        pages.filter((page) => page.moved),
        `${count} rows`,
      ).toEqual([]);
    }
  });
});

test.each([1, 2, 3, 4, 7])('pages of %i work, with a total or without', async (pageSize) => {
  for (const server of [failsPastEnd, withoutTotal(honest)]) {
    for (const fixedPageSize of [false, true]) {
      for (const rows of [0, 1, 2, 4, 12, 61].map(numbered)) {
        expect(
          recordsIn(await pagesOf(sourceOver(server, rows, { pageSize, fixedPageSize }).source)),
        ).toEqual(rows);
      }
    }
  }
});

test.each([1, 10])(
  'a first page that %i new rows push into second place is not taken for the end of a list with no total',
  async (cap) => {
    const still = numbered(35);
    const rows = [...still];
    const { source } = sourceOver((rows, ask) => {
      const reply = withoutTotal(cappedAt(cap))(rows, ask);
      if (rows.length === still.length)
        rows.unshift(...still.slice(0, cap).map(({ id }) => ({ id: -id - 1 })));
      return reply;
    }, rows);
    expect(recordsIn(await pagesOf(source))).toEqual(expect.arrayContaining(still));
  },
);

test('a declared fixed page size is the only one sent', async () => {
  const { source, fetchPage } = sourceOver(honest, numbered(95), { pageSize: 20, fixedPageSize: true });
  expect(recordsIn(await pagesOf(source, { pageSize: 5 }))).toHaveLength(95);
  expect(new Set(fetchPage.mock.calls.map(([ask]) => ask.pageSize))).toEqual(new Set([20]));
});

test.each([1, 2, 3])('a reply that once lacks a row is not believed (request %i)', async (faulty) => {
  let requests = 0;
  const server: Server = (rows, ask) => {
    const reply = honest(rows, ask);
    return ++requests === faulty ? { ...reply, records: reply.records.toSpliced(40, 1) } : reply;
  };
  expect(await readAll(sourceOver(server, numbered(250)).source)).toEqual(numbered(250));
});

test.each([2, 3, 4, 5])(
  'a reply that once repeats the one before loses nothing (request %i)',
  async (faulty) => {
    const replies: PageReply<Row>[] = [];
    const server: Server = (rows, ask) => {
      replies.push(honest(rows, ask));
      return replies.at(replies.length === faulty ? -2 : -1) as PageReply<Row>;
    };
    expect(await readAll(sourceOver(server, numbered(450)).source)).toEqual(numbered(450));
  },
);

describe.each([{}, { uniqueIds: true }, { fixedPageSize: true }])(
  'with %j, a row of page 1 in place of another',
  (options) => {
    const replacing =
      (when: (ask: Ask) => boolean): Server =>
      (rows, ask) => {
        const reply = honest(rows, ask);
        return when(ask) && reply.records.length > 40
          ? { ...reply, records: reply.records.with(40, { id: 7 }) }
          : reply;
      };

    test.each([1, 2, 5])('loses nothing if it comes once, on page %i', async (page) => {
      let times = 0;
      const { source } = sourceOver(
        replacing((ask) => ask.page === page && times++ === 0),
        numbered(500),
        options,
      );
      expect((await readAll(source)).sort((a, b) => a.id - b.id)).toEqual(numbered(500));
    });
  },
);

test.each([{ uniqueIds: true }, { fixedPageSize: true }])(
  'with %j, a row that always stands in for another fails the read',
  async (options) => {
    const { source } = sourceOver(honest, numbered(300).with(140, { id: 7 }), options);
    await expect(readAll(source)).rejects.toMatchObject({ code: 'INCOMPLETE_READ' });
  },
);

test.each([10, 20])(
  'a list that shrinks to %i rows ends, though its last page comes again for any later one',
  async (left) => {
    for (let shrinksAt = 2; shrinksAt < 12; shrinksAt++) {
      let requests = 0;
      const clamping: Server = (all, ask) => {
        const rows = ++requests < shrinksAt ? all : all.slice(0, left);
        return honest(rows, { ...ask, page: Math.min(ask.page, Math.ceil(rows.length / ask.pageSize)) });
      };
      const { source } = sourceOver(clamping, numbered(35), {
        pageSize: 10,
        concurrency: 1,
        fixedPageSize: true,
      });
      expect(await readAll(source)).toEqual(expect.arrayContaining(numbered(left)));
    }
  },
);

describe('the read fails within a few requests if the server', () => {
  let serial = 0;
  const cases: [string, Server, string, object?][] = [
    ['ignores the page number', ignoresPage, 'PAGING_STUCK'],
    ['ignores the page number and states no total', withoutTotal(ignoresPage), 'PAGING_STUCK'],
    ['ignores the number of a page of 2', ignoresPage, 'PAGING_STUCK', { pageSize: 2 }],
    ['ignores the number of a page of 10', ignoresPage, 'PAGING_STUCK', { pageSize: 10 }],
    ['ignores number and size alike', (rows) => honest(rows, { page: 1, pageSize: 100 }), 'PAGING_STUCK'],
    [
      'goes no deeper than page 3',
      (rows, ask) => honest(rows, { ...ask, page: Math.min(3, ask.page) }),
      'PAGING_STUCK',
    ],
    [
      'makes up new rows for ever',
      (_, ask) => ({ records: numbered(ask.pageSize).map(() => ({ id: serial++ })) }),
      'PAGING_STUCK',
    ],
    [
      'goes on far past its total',
      (_, ask) => ({ records: sliceOf(numbered(9000), ask), total: 250 }),
      'PAGING_STUCK',
    ],
    ['never reaches an end', withoutTotal(honest), 'PAGING_STUCK', { maxRowsWithoutTotal: 300 }],
    [
      'has fewer rows than its total',
      (rows, ask) => ({ ...honest(rows, ask), total: rows.length + 1 }),
      'INCOMPLETE_READ',
    ],
    ['answers with no rows but a total', (rows) => ({ records: [], total: rows.length }), 'INCOMPLETE_READ'],
    [
      'hides a row that it counts',
      (rows, ask) => ({ records: sliceOf(rows, ask).filter((row) => row.id !== 150), total: rows.length }),
      'INCOMPLETE_READ',
    ],
    ['gives no array', () => ({}) as PageReply<Row>, 'BAD_RESPONSE'],
  ];
  test.each(cases)('%s', async (_, server, code, options = {}) => {
    const { source, fetchPage } = sourceOver(server, numbered(500), options);
    await expect(readAll(source)).rejects.toMatchObject({ code, message: expect.stringContaining('"rows"') });
    expect(fetchPage.mock.calls.length).toBeLessThanOrEqual(40);
  });
});

test('a list that shrank past the checkpoint resumes, though pages past its end are errors', async () => {
  const rows = numbered(500);
  const { source } = sourceOver(failsPastEnd, rows);
  const { checkpoint } = (await pagesOf(source))[3] ?? {};
  rows.splice(0, 350);
  expect(recordsIn(await pagesOf(source, { checkpoint }))).toEqual(expect.arrayContaining(rows.slice(50)));
});

test.each([2, 3, 5, 10, 100])('duplicates in a still list all come, in pages of %i', async (pageSize) => {
  for (let at = 1; at < 210; at += pageSize < 100 ? 41 : 7) {
    for (const twin of [{ id: at - 1 }, { id: Math.max(0, at - 7) }, { id: at - 1, other: true }]) {
      const rows = numbered(230).toSpliced(at, 0, twin);
      expect(await readAll(sourceOver(honest, rows, { pageSize }).source), `at ${at}`).toEqual(rows);
    }
  }
});
