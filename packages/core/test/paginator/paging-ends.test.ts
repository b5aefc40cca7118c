import { pagedSource, readAll, SyncError, watermark } from '@sync/core';
import { describe, expect, test, vi } from 'vitest';
import { contextOf, numbered, pagesOf, recordsIn, serve, sliceOf } from './paging.ts';

const sourceOf = (fetchPage, options = {}) =>
  pagedSource({ id: 'rows', fetchPage, key: (row) => row.id, pageSize: 10, ...options });

describe('an error on a later page', () => {
  const failingAfterFirst = (reply, error) => (ask) => {
    if (ask.page > 1) throw error;
    return reply(ask);
  };

  test.each([
    ['the total says that rows remain', serve(numbered(15))],
    ['there is no total', (ask) => ({ records: sliceOf(numbered(15), ask) })],
  ])('is not taken for the end of the list if %s', async (_, reply) => {
    const source = sourceOf(failingAfterFirst(reply, new SyncError('REQUEST_REFUSED', 'No such page.')));
    await expect(readAll(source)).rejects.toMatchObject({ code: 'REQUEST_REFUSED' });
  });

  test.each([
    ['REQUEST_REFUSED', 'ends'],
    ['BAD_RESPONSE', 'ends'],
    ['UNAVAILABLE', 'fails'],
  ])('of a list that has shrunk, with the code %s, %s the read', async (code, outcome) => {
    const [first] = await pagesOf(sourceOf(serve(numbered(15))));
    const shrunk = sourceOf(failingAfterFirst(serve(numbered(3)), new SyncError(code, 'No.')));
    const read = pagesOf(shrunk, { checkpoint: first?.checkpoint });
    expect(await read.then(() => 'ends').catch(() => 'fails')).toBe(outcome);
  });
});

test('a page that is refused while the list is short is asked for again once it has grown', async () => {
  let requests = 0;
  function fetchPage(ask) {
    if (++requests === 2) throw new SyncError('REQUEST_REFUSED', 'No such page.');
    return serve(numbered(requests === 1 ? 11 : 12))(ask);
  }
  expect(await readAll(sourceOf(fetchPage, { fixedPageSize: true }))).toEqual(numbered(12));
});

test('a short page that says more follow does not end the list, and one that says it is last does', async () => {
  const rows = numbered(25);
  const reply = (ask) => ({ records: sliceOf(rows, ask), last: ask.page * ask.pageSize >= rows.length });
  let requests = 0;
  expect(await readAll(sourceOf((ask) => ++requests && reply(ask), { pageSize: 30 }))).toEqual(rows);
  expect(requests).toBe(1);

  const lacking = (ask) => ({ ...reply(ask), records: ask.page > 1 ? [] : reply(ask).records, last: false });
  await expect(readAll(sourceOf(lacking))).rejects.toMatchObject({ code: 'INCOMPLETE_READ' });
});

test('a total that is not a plain count is ignored', async () => {
  const rows = numbered(25);
  const pages = await pagesOf(sourceOf((ask) => ({ records: sliceOf(rows, ask), total: '20+' })));
  expect(recordsIn(pages)).toEqual(rows);
  expect(pages.at(-1)?.total).toBeUndefined();
});

test('rows that have no key until they are transformed are stitched by their content', async () => {
  const rows = numbered(35);
  const transform = () => (page) => page.map((row) => ({ row }));
  expect(await readAll(sourceOf(serve(rows), { transform, key: ({ row }) => row.id }))).toEqual(
    rows.map((row) => ({ row })),
  );
});

describe('of several lists', () => {
  test('the first pages of the next are asked for as one runs out, and no sooner', async () => {
    const asked = [];
    const fetchPage = (ask) => asked.push(ask.list) && serve(numbered(ask.list === 'long' ? 400 : 0))(ask);
    const askedAtEachPage = [];
    const source = sourceOf(fetchPage, { lists: ['long', 'empty'], concurrency: 2 });
    for await (const _ of source.read(contextOf())) askedAtEachPage.push(asked.includes('empty'));
    expect([askedAtEachPage[10], askedAtEachPage.at(-8)]).toEqual([false, true]);
  });

  test('one that states no total adds its rows to the total of the others', async () => {
    const fetchPage = (ask) => ({ ...serve(numbered(15))(ask), total: ask.list === 'on' ? 15 : undefined });
    expect((await pagesOf(sourceOf(fetchPage, { lists: ['off', 'on'] }))).at(-1)?.total).toBe(30);
  });
});

test.each([0, 15])('a watermark over %i rows that have its field warns of nothing', async (count) => {
  const warn = vi.fn();
  await pagesOf(sourceOf(serve(numbered(count)), { cursor: watermark('id') }), { warn });
  expect(warn).not.toHaveBeenCalled();
});
