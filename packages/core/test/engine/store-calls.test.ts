import { defineStrategy, SyncError } from '@sync/core';
import { describe, expect, test, vi } from 'vitest';
import { all, DAY, failsWith, gate, hooked, MINUTE, rows, table, world } from './helpers.ts';

function setUp(count, options = {}) {
  const erp = table(rows(count));
  const items = defineStrategy({ name: 'items', source: erp.source, ...options });
  const place = world();
  const hooks = {};
  return { erp, items, hooks, sync: place.boot([items], { store: hooked(place.store, hooks) }), ...place };
}

const failing = (code) => () => Promise.reject(new SyncError(code, 'The store says no.'));

describe('a lease', () => {
  function slowRun() {
    const place = setUp(1);
    const slow = gate();
    place.erp.beforePage = () => slow.opened;
    return { ...place, finish: slow.open, run: place.sync.run('items').catch((error) => error) };
  }

  test('outlasts a renewal that fails', async () => {
    const { hooks, clock, finish, run } = slowRun();
    hooks.renew = vi.fn().mockImplementationOnce(failing('STORE_FAILED'));
    await clock.advance(5 * MINUTE);
    finish();
    expect(await run).toMatchObject({ created: 1 });
  });

  test('that is lost stops its run at once, which counts as no failure of the strategy', async () => {
    const { hooks, clock, sync, run } = slowRun();
    hooks.renew = failing('LEASE_LOST');
    await clock.advance(5 * MINUTE);
    expect(await run).toMatchObject(failsWith('LEASE_LOST', { report: { status: 'failed' } }));
    expect((await sync.status()).strategies[0].failures).toBe(0);
  });

  test('goes to one of two runs that ask for it together, and the other follows', async () => {
    const { items, sync, boot, clock } = setUp(1);
    const reports = await clock.run(Promise.all([sync.run(items), boot([items]).run(items)]));
    expect(reports.map(({ mode }) => mode).sort()).toEqual(['full', 'incremental']);
  });

  test('that cannot be asked for fails the run, with a report', async () => {
    const { hooks, sync } = setUp(1);
    hooks.acquire = failing('STORE_FAILED');
    await expect(sync.run('items')).rejects.toMatchObject(
      failsWith('STORE_FAILED', { report: { status: 'failed' } }),
    );
  });
});

test.each([
  ['expose', 'The SQL view could not be updated'],
  ['addRun', 'The run could not be recorded'],
])('a failure of %s is a warning, and the records are published', async (method, warning) => {
  const { hooks, sync } = setUp(2);
  hooks[method] = failing('STORE_FAILED');
  expect((await sync.run('items')).warnings).toEqual([expect.stringContaining(warning)]);
  expect(await sync.records('items')).toEqual(rows(2));
});

test('the view is made again only when the fields change', async () => {
  const { erp, hooks, sync } = setUp(1);
  hooks.expose = vi.fn();
  await sync.run('items');
  await sync.run('items');
  erp.put({ id: 'z', colour: 'red' });
  await sync.run('items');
  expect(hooks.expose.mock.calls.map(([fields]) => fields.map(({ name }) => name).join())).toEqual([
    'id,n',
    'id,n,colour',
  ]);
});

test('a first load reads no entry, and leaves none but its records', async () => {
  const { hooks, sync, store } = setUp(600);
  Object.assign(hooks, { get: vi.fn(), scan: vi.fn(), find: vi.fn() });
  await sync.run('items');
  expect([hooks.get, hooks.scan, hooks.find].flatMap(({ mock }) => mock.calls)).toEqual([]);
  for (const shelf of ['origins', 'owners', 'seen']) {
    expect((await store.dataset('default', 'items').scan(shelf, 1, { limit: 1 })).entries).toEqual([]);
  }
  expect((await store.dataset('default', 'items').scan('records', 1, { limit: 1 })).entries).toHaveLength(1);
});

test('a full run that meets every record scans nothing, and makes no version', async () => {
  const { hooks, sync, store } = setUp(3, { key: (item) => `k${item.n}` });
  await sync.run('items');
  hooks.scan = vi.fn();
  await sync.run('items', { mode: 'full' });
  expect(hooks.scan).not.toHaveBeenCalled();
  expect(await store.dataset('default', 'items').head()).toMatchObject({ version: 1 });
});

test('a record that a stopped run changed, and that has since changed back, is no change', async () => {
  const { erp, sync } = setUp(101);
  await sync.run('items');
  erp.put(...rows(101, { n: 'edited' }));
  erp.failOnPage(2);
  await expect(sync.run('items')).rejects.toMatchObject(failsWith('UNAVAILABLE'));
  erp.put(...rows(101));
  expect(await sync.run('items')).toMatchObject({ created: 0, updated: 0, version: 1 });
  erp.put({ id: 'z' });
  await sync.run('items');
  expect(await all(sync.dataset('items').changes({ since: 1 }))).toMatchObject([{ key: 'z' }]);
});

test('history is kept for as long as it is asked to be, and pruned once a day', async () => {
  const { erp, items, hooks, store, boot, clock } = setUp(1);
  const sync = boot([items], { store: hooked(store, hooks), historyMs: 2 * DAY });
  hooks.prune = vi.fn();
  for (let halfDays = 0; halfDays <= 8; halfDays++) {
    erp.put({ id: 'r0000', n: halfDays });
    await sync.run(items);
    await clock.advance(DAY / 2);
  }
  expect((await sync.dataset(items).history('r0000')).map(({ record }) => record.n)).toEqual([4, 5, 6, 7, 8]);
  expect(hooks.prune).toHaveBeenCalledTimes(3);
  await expect(all(sync.dataset(items).changes({ since: 4 }))).rejects.toMatchObject(
    failsWith('HISTORY_PRUNED'),
  );
});

test('a source is told to stop, and is closed, when the store fails under it', async () => {
  let aborted;
  async function* read({ signal }) {
    try {
      for (let page = 0; ; page++) yield { records: rows(500).map(({ id }) => ({ id: `${page}-${id}` })) };
    } finally {
      aborted = signal.aborted;
    }
  }
  const { hooks, sync } = setUp(0, { source: { ...table().source, read } });
  hooks.commit = failing('STORE_FAILED');
  await expect(sync.run('items')).rejects.toMatchObject(failsWith('STORE_FAILED'));
  expect(aborted).toBe(true);
});
