import { virtualClock } from '@sync/testing';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  keysetSource,
  type Page,
  type ReadContext,
  readAll,
  type Source,
  systemClock,
  timeWindow,
  watermark,
} from '../src/index.ts';

const upTo = (count: number, from = 1, step = 1) => Array.from({ length: count }, (_, i) => from + i * step);
const ascending = (ids: number[]) => ids.toSorted((a, b) => a - b);

const context = (given: Partial<ReadContext> = {}): ReadContext => ({
  clock: systemClock,
  startedAt: Date.now(),
  signal: new AbortController().signal,
  onRequest() {},
  warn() {},
  ...given,
});

async function pagesOf<T>(source: Source<T>, given?: Partial<ReadContext>) {
  const pages: Page<T>[] = [];
  for await (const page of source.read(context(given))) pages.push(JSON.parse(JSON.stringify(page)));
  return pages;
}

/** A list of ids behind a keyset API. */
function numbers(
  ids: number[],
  { cap = Infinity, inclusive = false, pageSize = 10, concurrency = 1, wait = async () => {} } = {},
) {
  const asked: { after: unknown; pageSize: number }[] = [];
  const source = keysetSource({
    id: 'numbers',
    key: (row: { id: number }) => row.id,
    async fetchPage({ after = -Infinity, pageSize }) {
      asked.push({ after, pageSize });
      await wait();
      const rest = ids.filter((id) => id > after || (inclusive && id === after));
      return { records: rest.slice(0, Math.min(pageSize, cap)).map((id) => ({ id })) };
    },
    pageSize,
    concurrency,
  });
  return { source, asked, read: async () => (await readAll(source)).map(({ id }) => id) };
}

describe('one stream', () => {
  test('does not take a short page for the last', async () => {
    const { read, asked } = numbers(upTo(25), { cap: 7 });
    expect(await read()).toEqual(upTo(25));
    expect(asked.map(({ after }) => after)).toEqual([-Infinity, 7, 14, 21, 25]);
  });

  test('gives each row once under an inclusive bound', async () => {
    expect(await numbers(upTo(25), { inclusive: true }).read()).toEqual(upTo(25));
  });

  test('stops at a stated end, and reports the stated total', async () => {
    let requests = 0;
    const fetchPage = () => ({ records: [{ id: ++requests }], last: true, total: 1 });
    const pages = await pagesOf(keysetSource({ id: 'one', fetchPage, key: (row) => row.id }));
    expect(pages.flatMap((page) => page.records)).toEqual([{ id: 1 }]);
    expect(pages.findLast((page) => page.total !== undefined)?.total).toBe(1);
  });

  test("follows the server's order, whatever the keys look like", async () => {
    const ids = ['b', 'C', '10', '9', 'a'];
    const source = keysetSource({
      id: 'collated',
      fetchPage: ({ after }) => ({ records: ids.slice(ids.indexOf(String(after)) + 1).slice(0, 2) }),
      key: (id) => id,
    });
    expect(await readAll(source)).toEqual(ids);
  });

  test.each([
    ['ignores the position', () => [1, 2, 3]],
    ['goes round in a circle', (after: unknown) => (after === 2 ? [3, 4] : after === 4 ? [5, 6] : [1, 2])],
    ['fills a page with the bound', () => [1, 1, 1]],
  ])('fails within a few requests if the server %s', async (_, rowsAfter) => {
    let requests = 0;
    const source = keysetSource({
      id: 'stuck',
      fetchPage: ({ after }) => ({ records: ++requests > 4 ? [] : rowsAfter(after) }),
      key: (id) => id,
      pageSize: 3,
    });
    await expect(readAll(source)).rejects.toMatchObject({ code: 'PAGING_STUCK' });
  });

  test('refuses a position that two records share, since a page could part them', async () => {
    const rows = upTo(3).map((id) => ({ id, day: 'Monday' }));
    const source = keysetSource({
      id: 'ties',
      fetchPage: ({ after }) => ({ records: after ? [] : rows }),
      key: (row) => row.id,
      position: (row) => row.day,
    });
    await expect(readAll(source)).rejects.toMatchObject({ code: 'INCOMPLETE_READ' });
  });

  test('does not start over when the last row has no position', async () => {
    const fetchPage = () => ({ records: JSON.parse('[{ "id": 1 }, {}]') as { id: number }[] });
    await expect(readAll(keysetSource({ id: 'gap', fetchPage, key: (row) => row.id }))).rejects.toMatchObject(
      {
        code: 'INVALID_KEY',
      },
    );
  });

  test('asks for no more than the context allows', async () => {
    const { source, asked } = numbers(upTo(5));
    await pagesOf(source, { pageSize: 2 });
    expect(new Set(asked.map(({ pageSize }) => pageSize))).toEqual(new Set([2]));
  });

  test('names a bad option', () => {
    const options = { id: 'bad', fetchPage: () => ({ records: [] }), key: String };
    expect(() => keysetSource({ ...options, group: String })).toThrow(/position: required/);
    expect(() => keysetSource({ ...options, pageSize: 0 })).toThrow(/pageSize/);
  });
});

describe('cursors', () => {
  test('a watermark starts the next read from the largest value', async () => {
    const rows = upTo(5).map((n) => ({
      id: `r${n}`,
      version: String(1_900_000_000_000_000_000n + BigInt(n)),
    }));
    const source = keysetSource({
      id: 'versions',
      cursor: watermark<string>('version'),
      fetchPage: ({ after, window }) => ({
        records: rows.filter((row) => row.version >= String(after ?? window?.since ?? '')).slice(0, 3),
      }),
      key: (row) => row.id,
      position: (row) => row.version,
    });
    const { cursor } = (await pagesOf(source)).at(-1) ?? {};
    rows.push({ id: 'r6', version: '1900000000000000006' });
    const pages = await pagesOf(source, { cursor });
    expect(pages.flatMap((page) => page.records.map(({ id }) => id))).toEqual(['r5', 'r6']);
  });

  test('a watermark on another field than the order loses no edit made behind the read', async () => {
    const rows = upTo(6).map((id) => ({ id, version: id }));
    const source = keysetSource({
      id: 'by id',
      cursor: watermark<number>('version'),
      fetchPage({ after = 0, window }) {
        // The first row is edited after it was read, then the last before it is read.
        if (after === 2 && !window)
          for (const [i, row] of [rows[0], rows[5]].entries()) Object.assign(row ?? {}, { version: 7 + i });
        return {
          records: structuredClone(
            rows
              .filter(({ id, version }) => id > Number(after) && version >= (window?.since ?? 0))
              .slice(0, 2),
          ),
        };
      },
      key: (row) => row.id,
    });
    const first = await pagesOf(source);
    const second = await pagesOf(source, { cursor: first.at(-1)?.cursor });
    const third = await pagesOf(source, { cursor: second.at(-1)?.cursor });
    expect(second.flatMap((page) => page.records)).toContainEqual({ id: 1, version: 7 });
    expect(third.flatMap((page) => page.records)).toEqual([{ id: 6, version: 8 }]);
  });

  test('a window that is refused for its length is halved', async () => {
    const source = keysetSource({
      id: 'short windows',
      cursor: timeWindow({ splitOn: (error) => error instanceof RangeError }),
      fetchPage({ after = 0, window }) {
        const [since, until] = [Number(window?.since) / 3_600_000, Number(window?.until) / 3_600_000];
        if (until - since > 3) throw new RangeError('too long');
        return { records: upTo(8).filter((hour) => hour > Number(after) && hour >= since && hour <= until) };
      },
      key: (hour) => hour,
    });
    expect(await readAll(source, { since: new Date(0), until: new Date(8 * 3_600_000) })).toEqual(upTo(8));
  });

  test('each of several windows is read from its start, and can be resumed', async () => {
    const rows = upTo(12).map((id) => ({ id, at: ((id % 3) + 0.5) * 3_600_000 }));
    const source = keysetSource({
      id: 'windows',
      cursor: timeWindow({ maxSpanMs: 3_600_000 }),
      fetchPage: ({ after = 0, window }) => ({
        records: rows
          .filter(
            ({ id, at }) => id > Number(after) && at >= Number(window?.since) && at <= Number(window?.until),
          )
          .slice(0, 2),
      }),
      key: (row) => row.id,
    });
    const range = { since: new Date(0), until: new Date(3 * 3_600_000) };
    const pages = await pagesOf(source, { range });
    for (const [i, { checkpoint }] of pages.entries()) {
      if (checkpoint === undefined) continue;
      const resumed = [...pages.slice(0, i + 1), ...(await pagesOf(source, { range, checkpoint }))];
      expect(ascending(resumed.flatMap((page) => page.records.map(({ id }) => id)))).toEqual(upTo(12));
    }
  });
});

describe('several ranges', () => {
  const layouts = {
    dense: upTo(5000),
    sparse: upTo(5000, 7, 1_000_003),
    clustered: [...upTo(2000), ...upTo(2000, 1e9), ...upTo(1000, 1e15)],
    'sparse, then dense': [...upTo(100, 1, 1e9), ...upTo(4900, 1e12)],
  };

  test.each(Object.entries(layouts))(
    '%s ids are read in under a third of the round trips',
    async (_, ids) => {
      const clock = virtualClock();
      const started = clock.now();
      const { read, asked } = numbers(ids, { pageSize: 20, concurrency: 6, wait: () => clock.sleep(1) });
      expect(ascending(await clock.run(read()))).toEqual(ids);
      expect(clock.now() - started).toBeLessThan(250 / 3);
      expect(asked.length).toBeLessThan(250 * 1.25);
    },
  );

  test('a short list pays nothing for them', async () => {
    const { read, asked } = numbers(upTo(25), { concurrency: 6 });
    await read();
    expect(asked).toHaveLength(4);
  });

  test('digits in a text key are never split as numbers', async () => {
    const ids = upTo(300).map(String).sort();
    const source = keysetSource({
      id: 'text',
      fetchPage: ({ after = '' }) => ({ records: ids.filter((id) => id > String(after)).slice(0, 10) }),
      key: (id) => id,
      concurrency: 6,
    });
    expect(await readAll(source)).toEqual(ids);
  });

  test('reading waits for a slow consumer', async () => {
    const { source, asked } = numbers(upTo(5000), { concurrency: 4 });
    let taken = 0;
    for await (const _ of source.read(context())) {
      await systemClock.sleep(0);
      expect(asked.length).toBeLessThanOrEqual(++taken + 4);
    }
  });

  test('a range that fails fails the read, and the others are called off', async () => {
    const signals: AbortSignal[] = [];
    const source = keysetSource({
      id: 'failing',
      async fetchPage({ after = 0, signal }) {
        if (signals.push(signal) === 9) throw new Error('broken');
        return { records: upTo(10, Number(after) + 1) };
      },
      key: (id) => id,
      concurrency: 4,
    });
    await expect(pagesOf(source)).rejects.toThrow('broken');
    expect(signals.every(({ aborted }) => aborted)).toBe(true);
  });

  test('any ids are read exactly once, from any checkpoint', async () => {
    const gaps = fc.array(
      fc.oneof({ weight: 9, arbitrary: fc.constant(1) }, fc.integer({ min: 1, max: 1e9 })),
      {
        maxLength: 200,
        size: 'max',
      },
    );
    const property = fc.asyncProperty(
      gaps,
      fc.integer({ min: 2, max: 6 }),
      fc.boolean(),
      fc.nat(),
      async (steps, cap, inclusive, stop) => {
        let id = -50;
        const ids = steps.map((step) => (id += step));
        const { source } = numbers(ids, { cap, inclusive, concurrency: 5 });
        const pages = (await pagesOf(source)).filter((page) => page.checkpoint !== undefined);
        const before = pages.slice(0, (stop % pages.length) + 1);
        const checkpoint = before.at(-1)?.checkpoint;
        const all = [...before, ...(await pagesOf(source, { checkpoint }))];
        expect(ascending(all.flatMap((page) => page.records.map((row) => row.id)))).toEqual(ids);
        expect(JSON.stringify(checkpoint ?? null).length).toBeLessThan(400);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe('grouped rows', () => {
  type Line = { bill: number; line: number; version: number; of: number };

  /** Bills of the given sizes. Each line says how many lines its version of the bill has. */
  function bills(sizes: number[], cap: number, concurrency = 1) {
    const linesOf = (bill: number, of: number, version: number) =>
      upTo(of).map((line) => ({ bill, line, version, of }));
    const table = sizes.map((size, bill) => linesOf(bill, size, 0));
    const server = { requests: 0, beforeRequest() {} };
    const source = keysetSource({
      id: 'bills',
      position: (row: Line) => row.bill,
      group: (rows) => rows,
      fetchPage({ after = -1, lastRow }) {
        server.requests++;
        server.beforeRequest();
        const rest = table
          .flat()
          .filter(({ bill, line }) => bill > after || (bill === after && line > (lastRow?.line ?? Infinity)));
        return { records: rest.slice(0, cap) };
      },
      key: (rows) => rows[0]?.bill ?? '',
      concurrency,
    });
    const edit = (bill: number, size: number) => table.splice(bill, 1, linesOf(bill, size, server.requests));
    return { source, server, edit };
  }

  test('every record is whole and of one version, whatever is edited between pages', async () => {
    const size = fc.integer({ min: 1, max: 12 });
    const edits = fc.array(fc.option(fc.tuple(fc.nat(), size)), { maxLength: 9, size: 'max' });
    const property = fc.asyncProperty(
      fc.array(size, { minLength: 1, maxLength: 8 }),
      fc.integer({ min: 1, max: 15 }),
      edits,
      async (sizes, cap, plan) => {
        const { source, server, edit } = bills(sizes, cap, 3);
        server.beforeRequest = () => {
          const step = plan[server.requests - 1];
          if (step) edit(step[0] % sizes.length, step[1]);
        };
        const records = (await pagesOf(source)).flatMap((page) => page.records);
        expect(ascending(records.map((rows) => rows[0]?.bill ?? -1))).toEqual(upTo(sizes.length, 0));
        for (const rows of records)
          expect(rows).toEqual(upTo(rows[0]?.of ?? 0).map((line) => ({ ...rows[0], line })));
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 2000 });
  });

  test('a checkpoint never falls inside a record, even one longer than a page', async () => {
    const sizes = [2, 11, 1, 3, 9];
    const { source } = bills(sizes, 4);
    const pages = await pagesOf(source);
    for (const [i, { checkpoint }] of pages.entries()) {
      if (checkpoint === undefined) continue;
      const all = [...pages.slice(0, i + 1), ...(await pagesOf(source, { checkpoint }))];
      expect(all.flatMap((page) => page.records.map((rows) => rows.length))).toEqual(sizes);
    }
  });

  test('a few records cost three requests', async () => {
    const { source, server } = bills([2, 3, 2], 100);
    await readAll(source);
    expect(server.requests).toBe(3);
  });

  test('a long record that never stands still fails the read', async () => {
    const { source, server, edit } = bills([9], 4);
    server.beforeRequest = () => edit(0, 9);
    await expect(readAll(source)).rejects.toMatchObject({ code: 'INCOMPLETE_READ' });
  });

  test('a server that ignores lastRow is caught', async () => {
    const source = keysetSource({
      id: 'deaf',
      fetchPage: () => ({ records: [1, 1] }),
      position: Number,
      group: String,
      key: String,
    });
    await expect(readAll(source)).rejects.toMatchObject({ code: 'PAGING_STUCK' });
  });
});
