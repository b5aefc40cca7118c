import {
  formatWallTime,
  pagedSource,
  parseWallTime,
  type ReadContext,
  readAll,
  type TimeWindow,
  type TimeWindowOptions,
  timeWindow,
  watermark,
} from '@sync/core';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { contextOf, numbered, pagesOf, serve, sliceOf } from './paginator/paging.ts';

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const NOW = contextOf().startedAt;
const at = (ms: number) => new Date(NOW + ms);

describe('timeWindow', () => {
  async function read(options: TimeWindowOptions, context: Partial<ReadContext>, longestMs = Infinity) {
    const windows: (TimeWindow | undefined)[] = [];
    const source = pagedSource({
      id: 'rows',
      fetchPage({ window }) {
        if (Number(window?.until) - Number(window?.since) > longestMs) throw new RangeError('Too long.');
        windows.push(window);
        return { records: numbered(1), total: 1 };
      },
      key: (row) => row.id,
      cursor: timeWindow(options),
    });
    const pages = await pagesOf(source, context);
    return { windows, pages, cursor: pages.at(-1)?.cursor };
  }

  function expectCover(windows: (TimeWindow | undefined)[], since: Date, until: Date, longestMs: number) {
    const spans = windows
      .map((window) => [Number(window?.since), Number(window?.until)] as const)
      .sort(([a], [b]) => a - b);
    expect([spans[0]?.[0], spans.at(-1)?.[1]]).toEqual([Number(since), Number(until)]);
    for (const [index, [from, to]] of spans.entries()) {
      expect(to - from).toBeLessThanOrEqual(longestMs);
      if (index > 0) expect(from).toBeLessThan(Number(spans[index - 1]?.[1]) - 1000);
    }
  }

  test('gives a full read no filter, and the start of the run as its cursor', async () => {
    expect(await read({}, {})).toMatchObject({ windows: [undefined], cursor: NOW });
  });

  test.each([
    [{}, { cursor: NOW - DAY }, at(-DAY - 10 * MINUTE), at(DAY)],
    [{ lookbackMs: 0, aheadMs: MINUTE }, { cursor: NOW - DAY }, at(-DAY), at(MINUTE)],
    [{}, { cursor: NOW + 9 * DAY }, at(-10 * MINUTE), at(DAY)],
    [{}, { range: { since: at(-5), until: at(-2) } }, at(-5), at(-2)],
    [{}, { range: { since: at(-5) } }, at(-5), at(DAY)],
    [{}, { range: { until: at(-2) } }, new Date(0), at(-2)],
    [{ earliest: at(-DAY) }, {}, at(-DAY), at(DAY)],
    [{}, { range: { since: at(3 * DAY) } }, at(3 * DAY), at(4 * DAY)],
    [{ serverTime: async () => at(2 * DAY) }, { cursor: NOW + DAY }, at(DAY - 10 * MINUTE), at(3 * DAY)],
    [{ serverTime: async () => undefined, earliest: at(-DAY) }, {}, at(-DAY), at(DAY)],
  ])('with %j and %j asks for one window', async (options, context, since, until) => {
    expect((await read(options, context)).windows).toEqual([{ since, until }]);
  });

  test('covers a long span with overlapping windows, one request each', async () => {
    const { windows, pages } = await read({ earliest: at(-30 * DAY), maxSpanMs: 7 * DAY }, {});
    expect(windows).toHaveLength(5);
    expectCover(windows, at(-30 * DAY), at(DAY), 7 * DAY);
    expect(pages.at(-1)?.total).toBe(5);
  });

  test('asks a quiet run little about the future, and a full one all of it', async () => {
    const options = { maxSpanMs: 60 * MINUTE, earliest: at(-MINUTE) };
    const quiet = await read(options, { cursor: NOW - 5 * MINUTE });
    expect(quiet.windows).toEqual([{ since: at(-15 * MINUTE), until: at(30 * MINUTE) }]);
    expect((await read(options, { cursor: NOW - 60 * MINUTE })).windows).toHaveLength(2);
    expectCover((await read(options, {})).windows, at(-MINUTE), at(DAY), 60 * MINUTE);
  });

  test('halves a refused window, and resumes among the halves', async () => {
    const options = { splitOn: (error: unknown) => error instanceof RangeError };
    const context = { range: { since: at(-30 * DAY), until: at(0) } };
    const { windows, pages } = await read(options, context, 4 * DAY);
    expectCover(windows, at(-30 * DAY), at(0), 4 * DAY);
    const rest = await read(options, { ...context, checkpoint: pages[2]?.checkpoint }, 4 * DAY);
    expect(rest.windows).toHaveLength(windows.length - 3);
    await expect(read(options, context, MINUTE)).rejects.toThrow('Too long.');
    await expect(read({}, context, 4 * DAY)).rejects.toThrow('Too long.');
  });

  test("reads the server's time once, and keeps it through a resume", async () => {
    const serverTime = vi.fn(async () => at(-7 * MINUTE));
    const options = { serverTime, maxSpanMs: DAY };
    const first = await read(options, { cursor: NOW - DAY });
    const rest = await read(options, { cursor: NOW - DAY, checkpoint: first.pages[0]?.checkpoint });
    expect(serverTime).toHaveBeenCalledTimes(1);
    expect(rest.windows).toEqual(first.windows.slice(1));
    expect([first.cursor, rest.cursor]).toEqual([NOW - 7 * MINUTE, NOW - 7 * MINUTE]);
  });

  test('fails rather than take an invalid server time for a cursor', async () => {
    await expect(read({ serverTime: async () => new Date('soon') }, {})).rejects.toMatchObject({
      code: 'BAD_RESPONSE',
    });
  });

  test('leaves the cursor where it is if the server cannot tell the time', async () => {
    expect((await read({ serverTime: async () => undefined }, { cursor: 5 })).cursor).toBe(5);
    expect((await read({ serverTime: async () => undefined }, {})).cursor).toBeUndefined();
  });
});

describe('watermark', () => {
  const over = (marks: unknown[]) => {
    const rows = marks.map((mark, id) => ({ id, mark }));
    const fetchPage = vi.fn(serve(rows));
    return {
      rows,
      fetchPage,
      source: pagedSource({ id: 'rows', fetchPage, key: (row) => row.id, cursor: watermark('mark') }),
    };
  };

  test.each([
    [[9, 10, 2], 10],
    [['9', '10'], '10'],
    [['1900000000000000002', '1900000000000000001'], '1900000000000000002'],
    [['1.5', '1.45', '-3'], '1.5'],
    [['SO-9', 'SO-10', 'PO-99'], 'SO-10'],
    [['2026-03-02 09:00:00', '2026-02-28 23:00:00'], '2026-03-02 09:00:00'],
    [[null, ' ', 'A', undefined], 'A'],
    [[' '], undefined],
    [['-10', '-9', '-11'], '-9'],
    [['10.45', '10.5'], '10.5'],
    [[1e-7, 2e-8], 1e-7],
    [[9, '10', 8], '10'],
    [['1900000000000000001', 1.9e18], '1900000000000000001'],
    [['7', 'A1', '8'], 'A1'],
    [['2026-02-28', '2026-03-02'], '2026-03-02'],
    [[at(DAY), at(0), new Date(Number.NaN)], at(DAY).toJSON()],
  ])('of %j is %j', async (marks, largest) => {
    expect((await pagesOf(over(marks).source)).at(-1)?.cursor).toBe(largest);
  });

  /** A list in the order of its ids, followed by its marks. */
  const byId = (options) =>
    pagedSource({ id: 'rows', key: (row) => row.id, cursor: watermark<number>('mark'), ...options });
  const since = (rows, { window }) => rows.filter(({ mark }) => mark >= (window?.since ?? 0));

  test('loses no edit that is made behind a read, though a later row is edited after it', async () => {
    const rows = Array.from({ length: 30 }, (_, id) => ({ id, mark: id }));
    let requests = 0;
    const source = byId({
      pageSize: 10,
      fetchPage(ask) {
        if (++requests === 2)
          [rows[0], rows[25]] = [
            { id: 0, mark: 30 },
            { id: 25, mark: 31 },
          ];
        return serve(since(rows, ask))(ask);
      },
    });
    const second = await pagesOf(source, { cursor: (await pagesOf(source)).at(-1)?.cursor });
    expect(second.flatMap((page) => page.records)).toContainEqual({ id: 0, mark: 30 });
    expect(second.at(-1)?.cursor).toBe(31);
  });

  test('takes back what it rose by once the rows turn out not to be in its order', async () => {
    const rows = Array.from({ length: 40 }, (_, id) => ({ id, mark: id }));
    let requests = 0;
    const source = byId({
      pageSize: 20,
      concurrency: 1,
      fetchPage(ask) {
        const reply = serve(since(rows, ask))(ask);
        // The list is sorted by id. Its first row is edited behind the read, then the last of the second page.
        if (++requests === 1)
          [rows[0], rows[35]] = [
            { id: 0, mark: 40 },
            { id: 35, mark: 41 },
          ];
        return reply;
      },
    });
    const { cursor } = (await pagesOf(source)).at(-1) ?? {};
    const next = await pagesOf(source, { cursor });
    expect(next.flatMap((page) => page.records)).toContainEqual({ id: 0, mark: 40 });
  });

  test('loses no edit behind a read to a row that arrives at the end of a list in another order', async () => {
    const rows = Array.from({ length: 25 }, (_, id) => ({ id, mark: 25 - id }));
    const source = byId({
      pageSize: 10,
      concurrency: 1,
      fetchPage: (ask) => ({ records: sliceOf(since(rows, ask), ask) }),
    });
    const checkpoint = (await pagesOf(source)).find(({ records }) => records.at(-1)?.id === 24)?.checkpoint;
    rows[0] = { id: 0, mark: 26 };
    rows.push({ id: 25, mark: 27 });
    const { cursor } = (await pagesOf(source, { checkpoint })).at(-1) ?? {};
    const next = await pagesOf(source, { cursor });
    expect(next.flatMap((page) => page.records)).toContainEqual({ id: 0, mark: 26 });
  });

  test('of bigints keeps every digit', async () => {
    const { source } = over([1900000000000000002n, 1900000000000000001n]);
    expect((await pagesOf(source)).at(-1)?.cursor).toBe('1900000000000000002');
  });

  test('fails with a request that fails, and does not ask again', async () => {
    const { source, fetchPage } = over([1]);
    fetchPage.mockRejectedValueOnce(new Error('Down.'));
    await expect(pagesOf(source, { cursor: 1 })).rejects.toThrow('Down.');
  });

  test('asks from its own value, and never goes back', async () => {
    const { source, fetchPage } = over(['A1']);
    expect((await pagesOf(source, { cursor: 'B7' })).at(-1)?.cursor).toBe('B7');
    expect(fetchPage.mock.calls[0]?.[0]).toMatchObject({ window: { since: 'B7' } });
  });

  test('does not pass a row that arrived behind the read', async () => {
    const { source, rows, fetchPage } = over(numbered(300).map(({ id }) => id));
    fetchPage.mockImplementationOnce((ask) => {
      const reply = serve(rows)(ask);
      rows.unshift({ id: 300, mark: 300 });
      rows.push({ id: 301, mark: 301 });
      return reply;
    });
    expect((await pagesOf(source)).at(-1)?.cursor).toBeLessThanOrEqual(300);
  });

  test('warns of a field that no row has', async () => {
    const warn = vi.fn();
    await pagesOf(over([undefined]).source, { warn });
    expect(warn).toHaveBeenCalledWith(expect.stringContaining('"mark"'));
  });

  test('refuses a range of time', async () => {
    await expect(readAll(over([]).source, { since: at(0) })).rejects.toMatchObject({
      code: 'INVALID_OPTION',
    });
  });
});

describe.each(['UTC', 'America/New_York', 'Asia/Kolkata'])('wall time on a host in %s', (host) => {
  afterEach(() => vi.unstubAllEnvs());

  test.each([
    ['2026-03-02 09:30:00', 'Asia/Shanghai', '2026-03-02T01:30:00Z'],
    // New York has no 02:30 that night.
    ['2026-03-08 02:30:00', 'Asia/Shanghai', '2026-03-07T18:30:00Z'],
    ['2026-07-01 12:00:00', 'Europe/Berlin', '2026-07-01T10:00:00Z'],
    ['2026-10-25 02:30:00', 'Europe/Berlin', '2026-10-25T00:30:00Z'],
  ])('%s in %s is %s', (text, zone, moment) => {
    vi.stubEnv('TZ', host);
    expect(parseWallTime(text, zone)).toEqual(new Date(moment));
    expect(formatWallTime(new Date(moment), zone)).toBe(text);
  });
});

test('wall time may have a T, a fraction or no time of day, and nothing else', () => {
  expect(parseWallTime('2026-03-02T08:00:01.2345678', 'Asia/Shanghai')).toEqual(at(1234));
  expect(parseWallTime('2026-03-02', 'UTC')).toEqual(at(0));
  expect(parseWallTime(' 2026-03-02 00:01 ', 'UTC')).toEqual(at(MINUTE));
  for (const text of ['', 'soon', '12026-03-02', '2026-02-30 00:00:00', '2026-03-02T00:00:00Z']) {
    expect(parseWallTime(text, 'UTC')).toBeUndefined();
  }
});
