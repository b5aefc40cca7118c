import { setImmediate as turn } from 'node:timers/promises';
import { type PageRequest, pagedSource, readAll, SyncError } from '@sync/core';
import { virtualClock } from '@sync/testing';
import { describe, expect, test, vi } from 'vitest';
import { type Ask, contextOf, numbered, pagesOf, recordsIn, serve } from './paging.ts';

const key = (row: { id: number }) => row.id;

describe('several lists', () => {
  const rows = { on: numbered(10_000).slice(500), off: numbered(500) };
  const over = (lists: typeof rows) => {
    const fetchPage = vi.fn((ask: Ask & { list: 'on' | 'off' }) => serve(lists[ask.list])(ask));
    const source = pagedSource({
      id: 'items',
      lists: ['on', 'off'],
      fetchPage,
      transform: () => (page, list) => page.map((row) => ({ ...row, active: list === 'on' })),
      key: (item) => item.id,
    });
    return { source, fetchPage };
  };

  test('are one source with one total, at little over one request for 100 rows', async () => {
    const { source, fetchPage } = over(rows);
    const pages = await pagesOf(source);
    expect(recordsIn(pages).filter((item) => !item.active)).toEqual(
      rows.off.map((row) => ({ ...row, active: false })),
    );
    expect(recordsIn(pages)).toHaveLength(10_000);
    expect(pages.at(-1)?.total).toBe(10_000);
    expect(fetchPage.mock.calls.length).toBeLessThanOrEqual(118);
  });

  test.each([0, 7, 99])('cost one request each when they have %i rows', async (count) => {
    const { source, fetchPage } = over({ on: numbered(count), off: [] });
    await readAll(source);
    expect(fetchPage).toHaveBeenCalledTimes(2);
  });

  test('resume from any checkpoint, the last included, with no row twice', async () => {
    const { source } = over({ on: numbered(350).slice(130), off: numbered(130) });
    const pages = await pagesOf(source);
    for (const [index, { checkpoint }] of pages.entries()) {
      const rest = await pagesOf(source, { checkpoint });
      expect(recordsIn(rest)).toEqual(recordsIn(pages.slice(index + 1)));
      expect(rest.at(-1)?.total).toBe(350);
      expect(JSON.stringify(checkpoint).length).toBeLessThan(500);
    }
  });

  test('give a record that passes from one to the next as one record', async () => {
    expect(await readAll(over({ on: numbered(1), off: numbered(1) }).source)).toEqual([
      { id: 0, active: false },
    ]);
  });
});

test('a transform has state of its own for each read, and may change the rows that it is given', async () => {
  const source = pagedSource({
    id: 'items',
    fetchPage: (ask) => structuredClone(serve(numbered(500))(ask)),
    transform: () => {
      let place = 0;
      return async (rows) => rows.map((row) => Object.assign(row, { place: place++ }));
    },
    key,
  });
  const expected = numbered(500).map(({ id }) => ({ id, place: id }));
  expect(recordsIn(await pagesOf(source))).toEqual(expected);
  expect(recordsIn(await pagesOf(source))).toEqual(expected);
});

test('a fetch counts as one request, unless it reports its own', async () => {
  const clock = virtualClock();
  const durations = async (fetch: (request: PageRequest) => unknown) => {
    const onRequest = vi.fn();
    const fetchPage = async (request: PageRequest) => {
      await fetch(request);
      return serve(numbered(3))(request);
    };
    await clock.run(pagesOf(pagedSource({ id: 'items', fetchPage, key }), { clock, onRequest }));
    return onRequest.mock.calls.map(([request]) => request.durationMs);
  };
  expect(await durations(() => clock.sleep(40))).toEqual([40]);
  expect(await durations(({ onRequest }) => [5, 6].map((durationMs) => onRequest({ durationMs })))).toEqual([
    5, 6,
  ]);
});

describe('reading ahead', () => {
  function slow(options = {}) {
    const clock = virtualClock();
    const load = { requests: 0, inFlight: 0, peak: 0 };
    const rows = numbered(10_000);
    const fetchPage = async (request: PageRequest) => {
      load.requests++;
      load.peak = Math.max(load.peak, ++load.inFlight);
      await clock.sleep(400, request.signal).finally(() => load.inFlight--);
      return serve(rows)(request);
    };
    return { clock, load, source: pagedSource({ id: 'items', fetchPage, key, ...options }) };
  }

  test.each([
    [{}, 8, 16],
    [{ concurrency: () => 32 }, 32, 5],
  ])('keeps every lane busy, and no more: %o', async (options, width, roundTrips) => {
    const { clock, load, source } = slow(options);
    const began = clock.now();
    await clock.run(readAll(source));
    expect(load.peak).toBe(width);
    expect(clock.now() - began).toBe(roundTrips * 400);
  });

  test('gives the first page before it asks for another, at the size that the context allows', async () => {
    const { clock, load, source } = slow();
    const pages = source.read(contextOf({ pageSize: 10 }))[Symbol.asyncIterator]();
    expect((await clock.run(pages.next())).value.records).toHaveLength(10);
    await pages.return?.();
    expect(load.requests).toBe(1);
  });

  test('waits for a slow reader, and aborts what is in flight when it stops', async () => {
    const { clock, load, source } = slow();
    const pages = source.read(contextOf())[Symbol.asyncIterator]();
    await clock.run(pages.next().then(() => pages.next()));
    await clock.advance(60_000);
    expect(load.requests).toBe(2 + 16);
    await clock.run(pages.next());
    await turn();
    expect(load.inFlight).toBe(1);
    await pages.return?.();
    await turn();
    expect(load.inFlight).toBe(0);
  });

  test('ends on its signal, even if a fetch never answers', async () => {
    const controller = new AbortController();
    const source = pagedSource({
      id: 'items',
      fetchPage: () => new Promise<never>(() => controller.abort('enough')),
      key,
    });
    await expect(readAll(source, { signal: controller.signal })).rejects.toBe('enough');
  });

  test.each([
    [new Error('Broken.'), 'SOURCE_FAILED'],
    [new SyncError('AUTH_FAILED', 'Broken.'), 'AUTH_FAILED'],
  ])('fails once when many pages fail', async (error, code) => {
    const fetchPage = async (ask: Ask) => (ask.page > 2 ? Promise.reject(error) : serve(numbered(5000))(ask));
    await expect(readAll(pagedSource({ id: 'items', fetchPage, key }))).rejects.toMatchObject({
      code,
      message: expect.stringContaining('Broken.'),
    });
  });
});

describe('a second look', () => {
  test('asks by id where it can, and scans for the ids that it could not tell', async () => {
    const answers: Record<string, boolean> = { 1: true, 900: false };
    const fetchPage = vi.fn(serve(numbered(50)));
    const source = pagedSource({ id: 'items', fetchPage, key, exists: (id) => answers[String(id)] });
    expect(await source.recheck?.(['1', '900'], contextOf())).toEqual(['1']);
    expect(fetchPage).not.toHaveBeenCalled();
    expect(await source.recheck?.(['1', '2', '901'], contextOf())).toEqual(['1', '2']);
    expect(fetchPage).toHaveBeenCalledTimes(1);
  });

  test('fails rather than take an error for an absence', async () => {
    const exists = () => Promise.reject(new Error('Down.'));
    const source = pagedSource({ id: 'items', fetchPage: serve(numbered(1)), key, exists });
    await expect(source.recheck?.(['1'], contextOf())).rejects.toMatchObject({ code: 'SOURCE_FAILED' });
  });
});

test('a list that turns empty during a read fails it', async () => {
  let requests = 0;
  const fetchPage = (ask: Ask) => serve(numbered(++requests > 2 ? 0 : 500))(ask);
  await expect(readAll(pagedSource({ id: 'items', fetchPage, key }))).rejects.toMatchObject({
    code: 'INCOMPLETE_READ',
  });
});

test.each([{ pageSize: 0 }, { pagesize: 10 }, { cursor: 'modified' }, { lists: [] }, { concurrency: 0 }])(
  'refuses the option %o by name',
  (option: object) => {
    expect(() => pagedSource({ id: 'items', fetchPage: serve(numbered(1)), key, ...option })).toThrow(
      Object.keys(option)[0],
    );
  },
);
