import { describe, expect, test } from 'vitest';
import { keysetSource, readAll, timeWindow, watermark } from '../../src/index.ts';
import { ascending, numbers, upTo } from './keyset-lists.ts';
import { pagesOf } from './paging.ts';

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
    const rows = ['Monday', 'Tuesday', 'Tuesday'].map((day, id) => ({ id, day }));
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
