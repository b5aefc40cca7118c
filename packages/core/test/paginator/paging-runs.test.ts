import { createSync, defineStrategy, memoryStore, pagedSource, timeWindow } from '@sync/core';
import { virtualClock } from '@sync/testing';
import { expect, onTestFinished, test } from 'vitest';
import { type Ask, sliceOf } from './paging.ts';

const MINUTE = 60_000;

/** A strategy over a list sorted by change time, whose server a test can bend. */
function setUp(ids: string[], pageSize = 100) {
  const clock = virtualClock();
  const changedAt = new Map(ids.map((id, index) => [id, clock.now() - 60 * MINUTE + index]));
  const server = { bend: (ask: Ask) => ask, afterReply() {} };
  const strategy = defineStrategy({
    name: 'rows',
    source: pagedSource({
      id: 'rows',
      async fetchPage({ page, pageSize, window }) {
        const rows = [...changedAt]
          .map(([id, at]) => ({ id, at }))
          .filter(({ at }) => !window || at > window.since.getTime())
          .sort((a, b) => a.at - b.at);
        server.afterReply();
        return { records: sliceOf(rows, server.bend({ page, pageSize })), total: rows.length };
      },
      key: (row) => row.id,
      pageSize,
      cursor: timeWindow(),
    }),
  });
  const sync = createSync({ store: memoryStore(), strategies: [strategy], clock });
  onTestFinished(() => sync.close());
  async function stored() {
    const found: string[] = [];
    for await (const row of sync.dataset(strategy).scan()) found.push(row.id);
    return found.sort();
  }
  return { clock, changedAt, server, stored, sync, run: () => sync.run(strategy) };
}

const manyIds = (count: number) => Array.from({ length: count }, (_, index) => `R${1000 + index}`);

test('a row lands although an edit moves it onto a page already read', async () => {
  const { clock, changedAt, server, stored, sync, run } = setUp(['A', 'B', 'C', 'D'], 2);
  server.afterReply = () => void changedAt.set('A', clock.now());
  await run();
  expect(await stored()).toEqual(['A', 'B', 'C', 'D']);
  expect(await sync.rejectedRecords('rows')).toEqual([]);
});

test('a row written in the same instant as the cursor lands, and its neighbour is not counted as changed', async () => {
  const { clock, changedAt, stored, run } = setUp([]);
  changedAt.set('A', clock.now());
  await run();
  changedAt.set('B', clock.now());
  expect(await run()).toMatchObject({ mode: 'incremental', created: 1, updated: 0, unchanged: 1 });
  expect(await stored()).toEqual(['A', 'B']);
});

test('a row committed late lands by the look-back, and one later still by a full run', async () => {
  const { clock, changedAt, stored, sync, run } = setUp(['A']);
  await run();
  changedAt.set('late', clock.now() - 1000).set('later', clock.now() - 20 * MINUTE);
  await clock.advance(MINUTE);
  await run();
  expect(await stored()).toEqual(['A', 'late']);
  await sync.run('rows', { mode: 'full' });
  expect(await stored()).toEqual(['A', 'late', 'later']);
});

test('a server that repeats page 1 fails the run and leaves the cursor, so the rows land once it is mended', async () => {
  const { clock, changedAt, server, stored, run } = setUp(['A']);
  await run();
  for (const id of manyIds(250)) changedAt.set(id, clock.now());
  await clock.advance(60 * MINUTE);
  server.bend = (ask) => ({ ...ask, page: 1 });
  await expect(run()).rejects.toMatchObject({ code: 'PAGING_STUCK' });
  expect(await stored()).toEqual(['A']);
  server.bend = (ask) => ask;
  await run();
  expect(await stored()).toEqual(['A', ...manyIds(250)]);
});

test.each([50, 99])('all 250 rows land from a server that caps pages at %i', async (cap) => {
  const { server, stored, run } = setUp(manyIds(250));
  server.bend = ({ page, pageSize }) => ({ page, pageSize: Math.min(pageSize, cap) });
  expect(await run()).toMatchObject({ sourceTotal: 250, fetched: 250 });
  expect(await stored()).toEqual(manyIds(250));
});
