import { defineSink, defineStrategy, recordsOf, SyncError } from '@sync/core';
import { expect, test } from 'vitest';
import { all, failsWith, gate, HOUR, MINUTE, recorder, rows, table, world } from './helpers.ts';

function setUp(sinkOptions) {
  const erp = table(rows(2));
  const destination = recorder(sinkOptions);
  const itemsFor = (sink) => defineStrategy({ name: 'items', source: erp.source, sink });
  const place = world();
  const bootFor = (sink, options) => place.boot([itemsFor(sink)], options);
  return { erp, destination, bootFor, sync: bootFor(destination.sink), ...place };
}

test('a late write that holds changes of several versions is put right from the oldest', async () => {
  const { erp, destination, sync, bootFor, clock } = setUp();
  destination.beforeWrite = () => Promise.reject(new Error('down'));
  await sync.run('items').catch(() => {});
  erp.put({ id: 'r0001', n: 'edited' });
  const thawed = gate();
  destination.beforeWrite = () => thawed.opened;
  const frozenClock = { now: clock.now, sleep: (ms) => (ms > 0 ? new Promise(() => {}) : Promise.resolve()) };
  const frozen = bootFor(destination.sink, { clock: frozenClock }).run('items');
  await clock.advance(1);
  destination.beforeWrite = async () => {};
  await clock.run(sync.run('items'));
  thawed.open();
  await expect(frozen).rejects.toMatchObject(failsWith('LEASE_LOST'));
  expect(await sync.run('items')).toMatchObject({ delivered: 2 });
});

test('a refusal is sent again by the very next run, and dates from when it began', async () => {
  const { erp, destination, sync, clock } = setUp();
  const refusedSince = async (n) => {
    await clock.advance(HOUR);
    erp.put({ id: 'r0001', n });
    await sync.run('items');
    return (await sync.rejectedRecords('items')).map(({ since }) => (clock.now() - since) / HOUR);
  };
  destination.refuse = ({ n }) => n < 0 && 'negative';
  expect([await refusedSince(-1), await refusedSince(-2), await refusedSince(1)]).toEqual([[0], [1], []]);
  expect(await refusedSince(-3)).toEqual([0]);
  expect(await sync.run('items')).toMatchObject({ rejected: 1 });
  expect(destination.sent.slice(-2).map(({ record }) => record.n)).toEqual([-3, -3]);
});

test('a refusal stands while another is cleared and its record changes again', async () => {
  const { erp, destination, sync } = setUp();
  await sync.run('items');
  erp.put(...rows(2, { n: -1 }));
  destination.refuse = ({ n }) => n < 0 && 'negative';
  await sync.run('items');
  for (const n of [1, 2]) {
    erp.put({ id: 'r0000', n });
    expect(await sync.run('items')).toMatchObject({ delivered: 1, rejected: 1 });
  }
  destination.refuse = () => undefined;
  await sync.run('items');
  expect(destination.held.get('r0001').n).toBe(-1);
});

test('an empty first run does not count as one that the sink refused', async () => {
  const { erp, sync } = setUp();
  erp.remove('r0000', 'r0001');
  expect(await sync.run('items')).toMatchObject({ fetched: 0, delivered: 0 });
});

test("a sink's own error code, or its error as the cause, reaches the caller", async () => {
  const { destination, sync } = setUp();
  destination.beforeWrite = () => Promise.reject(new SyncError('AUTH_FAILED', 'The token has expired.'));
  await expect(sync.run('items')).rejects.toMatchObject(failsWith('AUTH_FAILED'));
  const cause = new Error('connection reset');
  destination.beforeWrite = () => Promise.reject(cause);
  await expect(sync.run('items')).rejects.toMatchObject(failsWith('SINK_FAILED', { cause }));
});

test('a sink that is written whole counts the records that it took, and a refusal is told once', async () => {
  const replace = async (batches) => (await all(batches)) && { rejected: [{ key: 'r0001', reason: 'no' }] };
  const sync = setUp().bootFor(defineSink({ id: 'file', replace }));
  expect(await sync.run('items')).toMatchObject({ delivered: 1, rejected: 1 });
  await sync.run('items');
  expect(sync.heard.alert.filter(({ status }) => status === 'firing')).toHaveLength(1);
});

test.each([
  ['is new', () => undefined],
  ['replaces another', () => recorder({ id: 'old' }).sink],
])('a follower whose sink %s fills it on start, with no change upstream', async (_, oldSink) => {
  const items = defineStrategy({ name: 'items', source: table(rows(2)).source });
  const copyTo = (sink) => defineStrategy({ name: 'copy', source: recordsOf(items), sink });
  const { boot, clock } = world();
  await boot([items, copyTo(oldSink())]).runAll();
  const destination = recorder();
  const sync = boot([items, copyTo(destination.sink)]);
  sync.start();
  await clock.advance(5 * MINUTE);
  await sync.close();
  expect([...destination.held.values()]).toEqual(rows(2));
  expect(sync.heard.finished).toHaveLength(1);
});
