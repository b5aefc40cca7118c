import assert from 'node:assert/strict';
import type { StoredDataset } from '@sync/core';
import {
  bare,
  brief,
  type Checks,
  drain,
  found,
  leaseOn,
  publish,
  put,
  refuses,
  scanned,
  stage,
} from './harness.ts';

const BLANK_HEAD = { version: 0, state: undefined, memo: undefined, leasedUntil: 0 };

async function assertBlank(dataset: StoredDataset): Promise<void> {
  assert.deepEqual(bare(await dataset.head()), BLANK_HEAD);
  assert.deepEqual(await dataset.get('records', 9, ['a']), []);
  assert.deepEqual(await scanned(dataset, 9), []);
  assert.deepEqual(await found(dataset, 9, 't'), []);
  assert.deepEqual(await drain((slice) => dataset.changes('records', 9, 0, slice)), []);
  assert.deepEqual(await dataset.history('records', 9, 'a'), []);
  assert.deepEqual(await dataset.runs(5), []);
}

/** Fills a dataset with each kind of thing that a store keeps. */
async function fill(dataset: StoredDataset) {
  const lease = await leaseOn(dataset);
  await publish(lease, put('a', 1, { terms: ['t'] }));
  await stage(lease, put('b', 2));
  await lease.expose([{ name: 'n', type: 'integer' }]);
  await dataset.swapMemo(undefined, '"memo"');
  await dataset.addRun('"run"', 5);
  return lease;
}

export const datasetChecks: Checks = {
  async 'reading a dataset that does not exist finds nothing and creates nothing'({
    store,
    namespace,
    dataset,
  }) {
    await assertBlank(dataset);
    assert.deepEqual(await store.heads(namespace), new Map());
  },

  async 'names and namespaces are compared byte for byte'({ store, namespace }) {
    const names = ['a', 'A', 'a ', 'á', '😀', '😁', "'; --", `${'物'.repeat(66)}ab`, `${'物'.repeat(66)}ac`];
    const spaces = [`${namespace}x`, `${namespace}X`, `${namespace}x `];
    for (const space of spaces) {
      for (const name of names) {
        const lease = await leaseOn(store.dataset(space, name));
        await lease.commit({
          writes: [put('k', [space, name])],
          state: JSON.stringify(name),
          now: 0,
          publish: true,
        });
      }
    }
    for (const space of spaces) {
      const heads = await store.heads(space);
      assert.equal(heads.size, names.length);
      for (const name of names) {
        const dataset = store.dataset(space, name);
        assert.equal(heads.get(name)?.state, JSON.stringify(name));
        assert.deepEqual(heads.get(name), await dataset.head());
        assert.deepEqual(await scanned(dataset, 1), [`k=${JSON.stringify([space, name])}@1`]);
      }
    }
  },

  async 'the memo is swapped only from its expected text, by one of many, whoever holds the lease'({
    dataset,
  }) {
    assert.equal(await dataset.swapMemo('"a"', '"b"'), false);
    const swaps = await Promise.all(Array.from({ length: 8 }, () => dataset.swapMemo(undefined, '"a"')));
    assert.equal(swaps.filter(Boolean).length, 1);
    await publish(await leaseOn(dataset));
    assert.equal(await dataset.swapMemo('"A"', '"b"'), false);
    assert.equal(await dataset.swapMemo('"a" ', '"b"'), false);
    assert.equal(await dataset.swapMemo('"a"', '"a"'), true);
    assert.equal(await dataset.swapMemo('"a"', '"物😀"'), true);
    assert.equal((await dataset.head()).memo, '"物😀"');
  },

  async 'only the newest runs are kept, and they come newest first'({ store, namespace, dataset }) {
    const other = store.dataset(namespace, 'other');
    await Promise.all(['1', '2', '3'].map((run) => other.addRun(run, 3)));
    for (let run = 1; run <= 12; run++) await dataset.addRun(`${run}`, 4);
    assert.deepEqual(await dataset.runs(100), ['12', '11', '10', '9']);
    assert.deepEqual(await dataset.runs(2), ['12', '11']);
    assert.deepEqual((await other.runs(100)).sort(), ['1', '2', '3']);
  },

  async 'a rename moves everything'({ store, namespace, dataset }) {
    const target = store.dataset(namespace, 'target');
    await target.swapMemo(undefined, '"only a memo"');
    await (await fill(dataset)).rename('target');
    await assertBlank(dataset);
    const head = { ...BLANK_HEAD, version: 1, state: '"staged"', memo: '"memo"' };
    const heads = Array.from(await store.heads(namespace), ([name, found]) => [name, bare(found)]);
    assert.deepEqual(heads, [['target', head]]);
    assert.deepEqual(await scanned(target, 2), ['a=1@1', 'b=2@2']);
    assert.deepEqual(await found(target, 1, 't'), ['a=1@1']);
    assert.deepEqual(await target.runs(5), ['"run"']);
  },

  async 'a rename to a name that has state is refused, and the lease goes on'({ store, namespace, dataset }) {
    const target = store.dataset(namespace, 'target');
    await stage(await leaseOn(target), put('theirs', 1));
    const lease = await fill(dataset);
    await refuses(lease.rename('target'), 'INVALID_OPTION');
    await refuses(lease.rename('items'), 'INVALID_OPTION');
    await publish(lease);
    assert.deepEqual(await scanned(dataset, 2), ['a=1@1', 'b=2@2']);
    assert.deepEqual(await scanned(target, 1), ['theirs=1@1']);
  },

  async 'a drop removes everything of that dataset alone'({ store, namespace, dataset }) {
    const twin = store.dataset(`${namespace}-2`, 'items');
    await fill(twin);
    await (await fill(dataset)).drop();
    await assertBlank(dataset);
    assert.deepEqual(await store.heads(namespace), new Map());
    await publish(await leaseOn(dataset), put('new', 1));
    assert.deepEqual(await scanned(dataset, 2), ['new=1@1']);
    assert.deepEqual(await found(dataset, 2, 't'), []);
    assert.deepEqual(await found(twin, 1, 't'), ['a=1@1']);
  },

  async 'a closed store opens again, with its data, and goes on from an earlier slice'({ store, dataset }) {
    await publish(await leaseOn(dataset), put('a', 1), put('b', 1), put('c', 1));
    const { entries, next } = await dataset.scan('records', 1, { limit: 1 });
    await store.close();
    await store.close();
    const rest = await drain((slice) => dataset.scan('records', 1, slice), 1, next);
    assert.deepEqual(brief([...entries, ...rest]), ['a=1@1', 'b=1@1', 'c=1@1']);
  },
};
