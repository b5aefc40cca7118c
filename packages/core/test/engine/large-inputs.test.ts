import { defineStrategy, linesOf, systemClock } from '@sync/core';
import { expect, test, vi } from 'vitest';
import { failsWith, hooked, recorder, rows, table, world } from './helpers.ts';

async function setUp(records, options = {}, others = []) {
  const erp = table(records, { pageSize: 1000 });
  const items = defineStrategy({ name: 'items', source: erp.source, indexes: ['group'], ...options });
  const { store, boot } = world();
  const hooks = { find: vi.fn(), scan: vi.fn() };
  const sync = boot([items, ...others], { store: hooked(store, hooks), clock: systemClock });
  await sync.run(items);
  return { erp, hooks, sync, dataset: sync.dataset(items) };
}

test('getBy reads one slice of a value that many records have', async () => {
  const { dataset, hooks } = await setUp(rows(3000, { group: 'a' }));
  await expect(dataset.getBy('group', 'a')).rejects.toMatchObject(
    failsWith('AMBIGUOUS_MATCH', { message: expect.stringContaining('More than 10 records') }),
  );
  expect(hooks.find).toHaveBeenCalledTimes(1);
});

test('findBy and rejectedRecords let the event loop turn between slices, on a store that never waits', async () => {
  const { dataset, sync } = await setUp(rows(2400, { group: 'a' }), { key: ({ n }) => n % 1200 });
  for (const read of [
    () => dataset.findBy('group', 'a'),
    () => sync.rejectedRecords('items', { limit: 5000 }),
  ]) {
    const turned = vi.fn();
    setImmediate(turned);
    expect((await read()).length).toBeGreaterThanOrEqual(1200);
    expect(turned).toHaveBeenCalled();
  }
});

test('a sink gets large records a few at a time, and small ones in full batches', async () => {
  const { sink, held } = recorder();
  const write = vi.fn(sink.write);
  const { erp, sync } = await setUp(rows(50, { text: 'x'.repeat(200_000) }), { sink: { ...sink, write } });
  expect(held.size).toBe(50);
  erp.put(...rows(600));
  await sync.run('items');
  expect(write.mock.calls.map(([changes]) => changes.length)).toEqual([20, 20, 10, 500, 100]);
});

test('the lines of long bills are staged a part at a time, and those that go are removed', async () => {
  const lines = defineStrategy({ name: 'lines', source: linesOf('items', 'lines') });
  const { erp, sync } = await setUp(rows(2, { lines: rows(3000) }), {}, [lines]);
  expect(await sync.run(lines)).toMatchObject({ created: 6000 });
  const [first] = sync.heard.progress.filter(({ strategy }) => strategy === 'lines');
  expect(first.fetched).toBeLessThan(3000);

  erp.put({ id: 'r0000', lines: rows(1200) });
  await sync.runAll();
  expect(await sync.dataset(lines).count()).toBe(4200);
});
