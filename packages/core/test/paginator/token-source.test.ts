import { readAll, SyncError, timeWindow, tokenSource, watermark } from '@sync/core';
import { expect, test, vi } from 'vitest';
import { contextOf, numbered, pagesOf, recordsIn } from './paging.ts';

const rows = numbered(25);
const sourceOf = (fetchPage, options = {}) =>
  tokenSource({ id: 'rows', key: (row) => row.id, fetchPage, ...options });

function serve({ token = '0' }, end: unknown = undefined) {
  const to = Number(token) + 10;
  return { records: rows.slice(Number(token), to), next: to < rows.length ? String(to) : end };
}

test.each([undefined, null, ''])('a read follows the tokens until next is %j', async (end) => {
  const fetchPage = vi.fn((ask) => serve(ask, end));
  expect(await readAll(sourceOf(fetchPage))).toEqual(rows);
  expect(fetchPage.mock.calls.map(([{ token }]) => token)).toEqual([undefined, '10', '20']);
});

test('neither an empty page nor a token of 0 ends the read', async () => {
  const fetchPage = ({ token }) => (token === 0 ? { records: rows } : { records: [], next: 0 });
  expect(await readAll(sourceOf(fetchPage))).toEqual(rows);
});

test('a read goes on from any checkpoint with each row once', async () => {
  const source = sourceOf(serve);
  const pages = await pagesOf(source);
  for (const [index, { checkpoint }] of pages.entries())
    expect(recordsIn(await pagesOf(source, { checkpoint }))).toEqual(recordsIn(pages.slice(index + 1)));
});

test('a read starts over if its saved token is refused, but not if the server is down', async () => {
  const [{ checkpoint }] = await pagesOf(sourceOf(serve));
  const failingOnce = (code) => sourceOf(vi.fn(serve).mockRejectedValueOnce(new SyncError(code, 'No.')));
  const pages = await pagesOf(failingOnce('REQUEST_REFUSED'), { checkpoint });
  expect([recordsIn(pages), pages[0].moved]).toEqual([rows, true]);
  await expect(pagesOf(failingOnce('UNAVAILABLE'), { checkpoint })).rejects.toMatchObject({
    code: 'UNAVAILABLE',
  });
});

test.each([
  ['ignores the token', () => serve({}), 'PAGING_STUCK'],
  ['goes round in a circle', (ask) => serve(ask, '10'), 'PAGING_STUCK'],
  ['gives empty pages for ever', ({ token = 0 }) => ({ records: [], next: token + 1 }), 'PAGING_STUCK'],
  ['stops short of its total', () => ({ records: rows.slice(0, 10), total: 25 }), 'INCOMPLETE_READ'],
  [
    'repeats a row in place of another',
    (ask) => ({ ...serve(ask), records: serve(ask).records.with(4, rows[4]), total: 25 }),
    'INCOMPLETE_READ',
  ],
  ['gives nothing', () => undefined, 'BAD_RESPONSE'],
  ['gives no array', () => ({ next: 'a' }), 'BAD_RESPONSE'],
  ['gives an object for a token', () => ({ records: [], next: {} }), 'BAD_RESPONSE'],
])('a read fails if the server %s', async (_, fetchPage, code) => {
  await expect(readAll(sourceOf(fetchPage))).rejects.toMatchObject({ code });
});

test.each([
  ['is met', () => 25],
  ['moves', ({ token }) => (token ? 26 : 27)],
  ['only the first page states', ({ token }) => (token ? undefined : 27)],
])('a total that %s fails no read, whole or resumed', async (_, totalAt) => {
  const source = sourceOf((ask) => ({ ...serve(ask), total: totalAt(ask) }));
  const pages = await pagesOf(source);
  expect(recordsIn(pages)).toEqual(rows);
  expect(recordsIn(await pagesOf(source, { checkpoint: pages[0].checkpoint }))).toEqual(rows.slice(10));
});

test('every page is asked for under the window of the cursor', async () => {
  const fetchPage = vi.fn(serve);
  const { startedAt } = contextOf();
  const source = sourceOf(fetchPage, { cursor: timeWindow({ lookbackMs: 0 }) });
  expect((await pagesOf(source, { cursor: 5 })).at(-1)?.cursor).toBe(startedAt);
  expect(fetchPage.mock.calls.map(([{ window }]) => Number(window.since))).toEqual([5, 5, 5]);
});

test('a watermark trusts only the first page until the next read', async () => {
  const fetchPage = vi.fn(serve);
  const source = sourceOf(fetchPage, { cursor: watermark('id') });
  await pagesOf(source, { cursor: (await pagesOf(source)).at(-1)?.cursor });
  expect(fetchPage.mock.lastCall?.[0].window).toEqual({ since: 9 });
});
