import { defineSink, defineStrategy } from '@sync/core';
import { expect, test } from 'vitest';
import { all, DAY, failsWith, gate, recorder, rows, table, world } from './helpers.ts';

function setUp(count, options) {
  const erp = table(rows(count));
  const destination = recorder(options);
  const items = defineStrategy({ name: 'items', source: erp.source, sink: destination.sink });
  const place = world();
  const held = () => [...destination.held.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
  return { erp, destination, items, held, sync: place.boot([items]), ...place };
}

test('a sink gets upserts and deletes, and nothing when nothing changed', async () => {
  const { erp, destination, items, sync } = setUp(2);
  await sync.run(items);
  erp.remove('r0000');
  erp.put({ id: 'r0001', n: 'edited' });
  expect(await sync.run(items, { mode: 'full' })).toMatchObject({ delivered: 2 });
  await sync.run(items, { mode: 'full' });
  expect(destination.sent.slice(2).sort((a, b) => a.op.localeCompare(b.op))).toMatchObject([
    { op: 'delete', key: 'r0000', record: { id: 'r0000', n: 0 } },
    { op: 'upsert', key: 'r0001', record: { n: 'edited' } },
  ]);
});

test('a failing sink fails its run, unpublishes nothing, and goes on where it stopped', async () => {
  const { erp, destination, items, sync, held } = setUp(30, { batchSize: 10 });
  let lost;
  destination.beforeWrite = async (changes) => {
    if (destination.sent.length !== 10 || lost) return;
    lost = changes;
    throw new Error('connection reset');
  };
  await expect(sync.run(items)).rejects.toMatchObject(
    failsWith('SINK_FAILED', { report: { created: 30, delivered: 10 } }),
  );
  expect(await sync.dataset(items).count()).toBe(30);
  erp.put({ id: 'r0000', n: 'edited' });
  expect(await sync.run(items)).toMatchObject({ delivered: 21 });
  expect(destination.sent.slice(10, 20)).toEqual(lost);
  expect(held()).toEqual(await sync.records(items));
});

test('a value that comes back has a new idempotency key', async () => {
  const { erp, destination, items, sync } = setUp(1);
  for (const n of [0, 1, 0]) await sync.run(erp.put({ id: 'r0000', n }) ?? items);
  expect(new Set(destination.sent.map(({ idempotencyKey }) => idempotencyKey)).size).toBe(3);
});

test('a refused change is set aside, sent once a run, and cleared when it goes through', async () => {
  const { erp, destination, items, sync, held } = setUp(3);
  destination.refuse = ({ n }) => (n === 1 || n === 2) && `no ${n}s`;
  expect(await sync.run(items)).toMatchObject({ delivered: 1, rejected: 2 });
  expect(await sync.rejectedRecords(items)).toMatchObject([
    { key: 'r0001', code: 'SINK_REJECTED', reason: 'no 1s', record: { n: 1 } },
    { key: 'r0002' },
  ]);
  erp.put({ id: 'r0001', n: 'corrected' });
  expect(await sync.run(items)).toMatchObject({ delivered: 1, rejected: 1 });
  expect(destination.sent.slice(3).map(({ record }) => record.n)).toEqual(['corrected', 2]);
  destination.refuse = () => undefined;
  expect(await sync.run(items)).toMatchObject({ delivered: 1, rejected: 0 });
  expect(held()).toEqual(await sync.records(items));
  expect(sync.heard.published).toHaveLength(2);
});

test('a first run fails if the sink refuses every record', async () => {
  const { destination, items, sync } = setUp(2);
  destination.refuse = () => 'unknown category';
  await expect(sync.run(items)).rejects.toMatchObject(
    failsWith('ALL_REJECTED', { message: expect.stringContaining('unknown category') }),
  );
});

test('a refusal that names no change fails the run, and nothing counts as delivered', async () => {
  const sink = defineSink({ id: 'careless', write: () => ({ rejected: [{ key: 'r1', reason: 'no' }] }) });
  const items = defineStrategy({ name: 'items', source: table(rows(2)).source, sink });
  await expect(world().boot([items]).run(items)).rejects.toMatchObject(
    failsWith('SINK_FAILED', { report: { delivered: 0 } }),
  );
});

test('a sink added later gets what is staged, with no full read and no old deletes', async () => {
  const { erp, destination, items, boot } = setUp(3);
  const before = boot([defineStrategy({ name: 'items', source: erp.source })]);
  await before.run('items');
  erp.remove('r0000');
  await before.run('items', { mode: 'full' });
  expect(await boot([items]).run(items)).toMatchObject({ fetched: 0 });
  expect(destination.sent.map(({ op, key }) => `${op} ${key}`)).toEqual(['upsert r0001', 'upsert r0002']);
});

test('a write that lands after its lease was lost is put right by the next run', async () => {
  const { erp, destination, items, sync, boot, clock, held } = setUp(1);
  const thawed = gate();
  destination.beforeWrite = ([{ record }]) => record.n === 0 && thawed.opened;
  const frozenClock = { now: clock.now, sleep: (ms) => (ms > 0 ? new Promise(() => {}) : Promise.resolve()) };
  const frozen = boot([items], { clock: frozenClock }).run(items);
  await clock.advance(1);
  erp.put({ id: 'r0000', n: 'new' });
  await clock.run(sync.run(items));
  thawed.open();
  await expect(frozen).rejects.toMatchObject(failsWith('LEASE_LOST'));
  expect(held()).toEqual(rows(1));
  await sync.run(items);
  expect(held()).toEqual([{ id: 'r0000', n: 'new' }]);
  expect(await sync.run(items)).toMatchObject({ delivered: 0 });
});

test('a late write is put right even if the store cannot say whether the lease was lost', async () => {
  const { erp, destination, items, sync, boot, clock, store, held } = setUp(1);
  const thawed = gate();
  destination.beforeWrite = ([{ record }]) => record.n === 0 && thawed.opened;
  const dataset = (...name) => {
    const stored = store.dataset(...name);
    const renew = () => Promise.reject(new Error('timed out'));
    return { ...stored, acquire: async (...times) => ({ ...(await stored.acquire(...times)), renew }) };
  };
  const cutOff = boot([items], { store: { ...store, dataset } }).run(items);
  await clock.advance(1);
  erp.put({ id: 'r0000', n: 'new' });
  await clock.run(sync.run(items));
  thawed.open();
  await expect(cutOff).rejects.toMatchObject(failsWith('LEASE_LOST'));
  await sync.run(items);
  expect(held()).toEqual([{ id: 'r0000', n: 'new' }]);
});

test('a delete is kept for a sink that is down for longer than history is', async () => {
  const { erp, destination, items, sync, clock, held } = setUp(2);
  await sync.run(items);
  erp.remove('r0000');
  destination.beforeWrite = () => Promise.reject(new Error('down'));
  for (let day = 0; day < 35; day++) await clock.advance(DAY).then(() => sync.run(items).catch(() => {}));
  destination.beforeWrite = async () => {};
  await sync.run(items);
  expect(held()).toEqual(rows(2).slice(1));
});

test('a sink that is written whole is written when something changed, or while it refuses something', async () => {
  const erp = table(rows(2));
  const written = [];
  const replace = async (batches) => {
    const changes = (await all(batches)).flat();
    written.push(changes.map(({ record }) => record.n));
    return {
      rejected: changes
        .filter(({ record }) => record.n === 'long')
        .map(({ key }) => ({ key, reason: 'too long' })),
    };
  };
  const items = defineStrategy({
    name: 'items',
    source: erp.source,
    sink: defineSink({ id: 'file', replace }),
  });
  const sync = world().boot([items]);
  const rejected = [];
  for (const n of [0, 0, 'long', 'long', 5, 5]) {
    erp.put({ id: 'r0000', n });
    rejected.push((await sync.run(items)).rejected);
  }
  expect(written).toEqual([
    [0, 1],
    ['long', 1],
    ['long', 1],
    [5, 1],
  ]);
  expect(rejected).toEqual([0, 0, 1, 1, 0, 0]);
});

test.each([
  ['says that it is gone', { exists: () => false }, {}],
  ['is to be sent everything again', {}, { resend: true }],
])('a destination that %s is filled from the dataset', async (_, sinkOptions, runOptions) => {
  const { destination, items, sync, held } = setUp(3, sinkOptions);
  await sync.run(items);
  destination.held.clear();
  expect(await sync.run(items, runOptions)).toMatchObject({ fetched: 0 });
  expect(held()).toEqual(rows(3));
});

test('a delete that a late write undid is sent again, however long the next run is in coming', async () => {
  const { erp, destination, items, sync, boot, clock, held } = setUp(2);
  const thawed = gate();
  destination.beforeWrite = () => thawed.opened;
  const frozenClock = { now: clock.now, sleep: (ms) => (ms > 0 ? new Promise(() => {}) : Promise.resolve()) };
  const frozen = boot([items], { clock: frozenClock }).run(items);
  await clock.advance(1);
  destination.beforeWrite = async () => {};
  erp.remove('r0001');
  await clock.advance(DAY);
  await sync.run(items, { mode: 'full' });
  thawed.open();
  await expect(frozen).rejects.toMatchObject(failsWith('LEASE_LOST'));
  expect(held()).toHaveLength(2);
  await clock.advance(31 * DAY);
  await sync.run(items);
  expect(held()).toEqual(rows(1));
});
