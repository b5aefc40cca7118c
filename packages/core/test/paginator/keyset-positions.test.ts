import { expect, test, vi } from 'vitest';
import { keysetSource, readAll, watermark } from '../../src/index.ts';
import { upTo } from './keyset-lists.ts';
import { pagesOf } from './paging.ts';

test('a position of several fields is the same only where all of them are, and can be resumed from', async () => {
  const rows = upTo(7).map((id) => ({ id, day: id < 6 ? 1 : 2 }));
  const source = keysetSource({
    id: 'by day',
    // The bound is inclusive, so each page starts on the last one's last row.
    fetchPage: ({ after: [, id] = [0, 0] }) => ({ records: rows.filter((row) => row.id >= id).slice(0, 3) }),
    key: (row) => row.id,
    position: (row) => [row.day, row.id],
    pageSize: 3,
  });
  const pages = await pagesOf(source);
  expect(pages.flatMap((page) => page.records)).toEqual(rows);
  const rest = await pagesOf(source, { checkpoint: pages[0]?.checkpoint });
  expect(rest.flatMap((page) => page.records)).toEqual(rows.slice(3));
});

test('a bigint position comes back from a checkpoint with every digit', async () => {
  const ids = upTo(4).map((n) => 1_900_000_000_000_000_000n + BigInt(n));
  const fetchPage = vi.fn(({ after = 0n }) => ({
    records: ids
      .filter((id) => id > after)
      .slice(0, 2)
      .map(String),
  }));
  const source = keysetSource({ id: 'long ids', fetchPage, key: (id) => id, position: BigInt });
  const [first] = await pagesOf(source);
  fetchPage.mockClear();
  await pagesOf(source, { checkpoint: first?.checkpoint });
  expect(fetchPage.mock.calls[0]?.[0].after).toBe(ids[1]);
});

test('a record that follows a long one on the last page is not left behind', async () => {
  const lines = [1, 1, 1, 1, 2].map((bill, line) => ({ bill, line }));
  const source = keysetSource({
    id: 'bills',
    fetchPage({ after = 0, lastRow }) {
      const rest = lines.filter(({ bill, line }) => (lastRow ? line > lastRow.line : bill > after));
      return { records: rest.slice(0, 3), last: rest.length <= 3 };
    },
    position: (row) => row.bill,
    group: (rows) => rows.map(({ line }) => line),
    key: (bill) => bill,
    pageSize: 3,
  });
  expect(await readAll(source)).toEqual([[0, 1, 2, 3], [4]]);
});

test('a watermark that follows the order ends on the last value, through pages of one row', async () => {
  const source = keysetSource({
    id: 'versions',
    cursor: watermark('version'),
    fetchPage: ({ after = 0 }) => ({ records: after < 3 ? [{ version: after + 1 }] : [] }),
    key: (row) => row.version,
  });
  expect((await pagesOf(source)).at(-1)?.cursor).toBe(3);
});

test.each([[undefined], [{}]])('the reply %j is refused, and not taken for the end', async (reply) => {
  const source = keysetSource({ id: 'odd', fetchPage: () => reply, key: String });
  await expect(readAll(source)).rejects.toMatchObject({ code: 'BAD_RESPONSE' });
});
