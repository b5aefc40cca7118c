import { defineStrategy } from '@sync/core';
import { expect, test } from 'vitest';
import { failsWith, gate, hooked, rows, table, world } from './helpers.ts';

function loading(onCommit, erp = table(rows(6000))) {
  const { store, clock, boot } = world();
  const items = defineStrategy({ name: 'items', source: erp.source });
  const commit = ({ writes }) => onCommit(writes.filter(({ shelf }) => shelf === 'records').length, clock);
  return { erp, clock, sync: boot([items], { store: hooked(store, { commit }) }) };
}

test('what is read while the store is busy shares a commit, and reading waits once that is full', async () => {
  const sizes = [];
  const pagesRead = [];
  const { erp, clock, sync } = loading(async (size, clock) => {
    await clock.sleep(1000);
    sizes.push(size);
    pagesRead.push(erp.pages);
  });
  await clock.run(sync.run('items'));
  expect(sizes.filter(Boolean)).toEqual([100, 1200, 1200, 1200, 1200, 1100]);
  expect(pagesRead.slice(0, 2)).toEqual([13, 25]);
  expect(await sync.records('items')).toEqual(rows(6000));
});

test('when a commit fails, those gathered behind it are not made, and the next run loses nothing', async () => {
  let commits = 0;
  const { erp, clock, sync } = loading(async (_, clock) => {
    await clock.sleep(1000);
    if (++commits === 2) throw new Error('The disk is full.');
  });
  await expect(clock.run(sync.run('items'))).rejects.toMatchObject(failsWith('STORE_FAILED'));
  expect(commits).toBe(2);
  await clock.run(sync.run('items'));
  expect(erp.reads[1].checkpoint.after).toBe('r0099');
  expect(await sync.records('items')).toEqual(rows(6000));
});

test('a run that changes nothing saves its place now and then, and whenever the source keeps it waiting', async () => {
  let commits = 0;
  const { erp, clock, sync } = loading(() => commits++);
  await sync.run('items');
  commits = 0;
  const stall = gate();
  const stallAt = erp.pages + 32;
  erp.beforePage = () => erp.pages === stallAt && stall.opened;
  const running = sync.run('items', { mode: 'full' });
  await clock.advance(0);
  expect(commits).toBe(0);
  await clock.advance(100);
  expect(commits).toBe(1);
  stall.open();
  expect(await running).toMatchObject({ unchanged: 6000 });
});

test('large records are staged and committed a few at a time', async () => {
  const sizes = [];
  const bills = table(rows(200, { text: 'x'.repeat(100_000) }), { pageSize: 5 });
  const { clock, sync } = loading((size, clock) => sizes.push(size) && clock.sleep(1000), bills);
  await clock.run(sync.run('items'));
  expect(sizes.filter(Boolean)).toEqual([25, ...Array(8).fill(20), 15]);
});

test('a store that gains by larger commits gets them', async () => {
  const { store, clock, boot } = world();
  const sizes = [];
  const slow = (lease) => ({
    ...lease,
    commitSize: 3000,
    async commit(commit) {
      sizes.push(commit.writes.filter(({ shelf }) => shelf === 'records').length);
      await clock.sleep(1000);
      await lease.commit(commit);
    },
  });
  const dataset = (...name) => {
    const stored = store.dataset(...name);
    return { ...stored, acquire: (...times) => stored.acquire(...times).then(slow) };
  };
  const items = defineStrategy({ name: 'items', source: table(rows(6000)).source });
  await clock.run(boot([items], { store: { ...store, dataset } }).run(items));
  expect(sizes.filter(Boolean)).toEqual([100, 3000, 2900]);
});
