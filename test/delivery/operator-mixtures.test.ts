import { defineStrategy, memoryStore, recordsOf } from '@sync/core';
import { expect, test } from 'vitest';
import { gate, hooked } from '../../packages/core/test/engine/helpers.ts';
import { failsWith, MINUTE, materials, place, recorder, statusOf, table } from './support.ts';

function setUp(count = 3, hooks = {}) {
  const [erp, destination] = [table(materials(count)), recorder()];
  const { boot, clock } = place(hooked(memoryStore(), hooks));
  const items = defineStrategy({ name: 'items', source: erp.source, sink: destination.sink });
  return { erp, destination, items, boot, clock, sync: boot([items]) };
}

test('a pause outlasts the first plan, during which it was asked for', async () => {
  const { erp, items, boot, sync } = setUp();
  erp.beforePage = () => boot([items]).pause(items);
  await sync.plan(items);
  expect((await statusOf(sync, 'items')).pausedAt).toBeInstanceOf(Date);
});

test('runAll skips the dependents of a paused strategy', async () => {
  const { items, boot } = setUp();
  const sync = boot([items, defineStrategy({ name: 'skus', source: recordsOf(items) })]);
  await sync.run(items);
  await sync.pause(items);
  expect(await sync.runAll()).toMatchObject([{ status: 'skipped' }, { status: 'skipped' }]);
});

test('a retry after a baseline sends the record as it is, not as it was when it was dismissed', async () => {
  const { erp, destination, sync } = setUp();
  destination.refuse = ({ id }) => id === 'm1000' && 'No such unit.';
  await sync.run('items');
  await sync.dismiss('items', ['m1000']);
  destination.refuse = () => undefined;
  erp.put({ id: 'm1000', qty: 2 });
  await sync.baseline('items');
  destination.sent.length = 0;
  await sync.retry('items', ['m1000', 'm1000']);
  expect(destination.sent.map(({ record }) => record)).toEqual([{ id: 'm1000', qty: 2 }]);
});

test('a wake is served whenever it comes, however slowly the store answers', async () => {
  // The store has read the head by the time that it is called again, but the answer is still on its way.
  for (let nth = 1; nth < 20; nth++) {
    const [erp, store] = [table(materials(1)), memoryStore()];
    let heads = Number.NEGATIVE_INFINITY;
    const dataset = (...name) => {
      const stored = store.dataset(...name);
      const head = async () => {
        const answer = await stored.head();
        if (++heads !== nth) return answer;
        erp.put({ id: 'new' });
        await sync.wake('items');
        return answer;
      };
      return { ...stored, head };
    };
    const { boot, clock } = place({ ...store, dataset });
    const sync = boot([defineStrategy({ name: 'items', source: erp.source })]);
    await sync.wake('items');
    heads = 0;
    await clock.advance(MINUTE);
    const expected = heads < nth ? 1 : 2;
    heads = Number.NEGATIVE_INFINITY;
    expect(await sync.dataset('items').count()).toBe(expected);
  }
});

test('runDue gives way to its signal though the store is silent', async () => {
  const { sync, clock } = setUp(1, { head: () => gate().opened });
  const stop = new AbortController();
  let outcome;
  sync.runDue('items', { signal: stop.signal }).catch((error) => {
    outcome = error;
  });
  stop.abort();
  await clock.advance(MINUTE);
  expect(outcome).toMatchObject(failsWith('ABORTED'));
});

test('a run whose every change was refused does not walk through the refusals again', async () => {
  let finds = 0;
  const { destination, sync } = setUp(400, { find: () => void finds++ });
  destination.refuse = () => 'No such unit.';
  await expect(sync.run('items')).rejects.toMatchObject(failsWith('ALL_REJECTED'));
  expect(finds).toBeLessThan(5);
});

test('a baseline that cannot be taken fails, so that nobody goes live without it', async () => {
  const { items, boot } = setUp();
  const sync = boot([
    items,
    defineStrategy({ name: 'skus', source: recordsOf(items), sink: recorder().sink }),
  ]);
  await expect(sync.baseline('skus')).rejects.toMatchObject(failsWith('NOT_PUBLISHED'));
});

test('a plan and a retry that are stopped while they wait their turn fail with ABORTED', async () => {
  const { sync } = setUp();
  const signal = AbortSignal.abort();
  await expect(sync.plan('items', { signal })).rejects.toMatchObject(failsWith('ABORTED'));
  await expect(sync.retry('items', ['m1000'], { signal })).rejects.toMatchObject(failsWith('ABORTED'));
});

test('a trace knows the destination however its address is spelled', async () => {
  const { erp, boot } = setUp();
  const spelled = (id) =>
    boot([
      defineStrategy({
        name: 'items',
        source: erp.source,
        sink: recorder({ id, locate: () => 'server 1' }).sink,
      }),
    ]);
  await spelled('localhost').run('items');
  expect((await spelled('127.0.0.1').trace('items', 'm1000')).delivery.state).toBe('delivered');
});

test('refused deletes that land at last have later records sent again once, not once for each batch', async () => {
  const { erp, destination, sync } = setUp(100);
  await sync.run('items');
  destination.refuse = ({ id }) => id.startsWith('m') && 'It is in use.';
  erp.remove(...materials(100).map(({ id }) => id));
  erp.put({ id: 'new' });
  await sync.run('items', { mode: 'full', allowMassDelete: 100 });
  destination.refuse = () => undefined;
  destination.sent.length = 0;
  await sync.run('items');
  expect([[...destination.held.keys()], destination.sent.length]).toEqual([['new'], 101]);
});
