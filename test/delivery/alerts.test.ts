import { defineStrategy, recordsOf } from '@sync/core';
import { expect, test } from 'vitest';
import { failsWith, HOUR, materials, place, recorder, statusOf, table } from './support.ts';

function setUp(count, options) {
  const [erp, destination] = [table(materials(count)), recorder(options)];
  const { boot, ...rest } = place();
  const deploy = (sink) => boot([defineStrategy({ name: 'items', source: erp.source, sink })]);
  return { erp, destination, deploy, sync: deploy(destination.sink), ...rest };
}

test('a hold is told of though the run that began it failed at its sink', async () => {
  const { erp, destination, sync, alerts } = setUp(30);
  await sync.run('items');
  erp.remove(...materials(20).map(({ id }) => id));
  erp.put({ id: 'new' });
  destination.beforeWrite = () => Promise.reject(new Error('down'));
  await expect(sync.run('items', { mode: 'full' })).rejects.toMatchObject(failsWith('SINK_FAILED'));
  expect(alerts).toEqual(['mass-delete firing']);
});

test('an alert of drift ends once the strategy writes somewhere else', async () => {
  const { sync, deploy, alerts } = setUp(3, {
    async *compare() {
      yield { extra: [{ key: 'theirs', record: {} }] };
    },
  });
  await sync.run('items');
  await deploy(recorder({ id: 'another' }).sink).run('items', { mode: 'full' });
  expect(alerts).toEqual(['destination-drift firing', 'destination-drift resolved']);
});

test('a dismissed record that a retry sets aside again is told of again', async () => {
  const { destination, sync, alerts } = setUp(3);
  destination.refuse = ({ id }) => id === 'm1000' && 'No such unit.';
  await sync.run('items');
  await sync.dismiss('items', ['m1000']);
  await sync.retry('items', ['m1000']);
  expect(alerts).toEqual(['set-aside firing', 'set-aside resolved', 'set-aside firing']);
});

test('a follower that nothing runs is not shown as healthy', async () => {
  const erp = table(materials(1));
  const items = defineStrategy({ name: 'items', source: erp.source });
  const { boot, clock } = place();
  const sync = boot([items, defineStrategy({ name: 'skus', source: recordsOf(items) })]);
  await sync.runAll();
  erp.put({ id: 'new' });
  await sync.run(items);
  await clock.advance(HOUR);
  expect(await statusOf(sync, 'skus')).toMatchObject({ behind: true, health: 'warning' });
});
