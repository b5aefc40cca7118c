import assert from 'node:assert/strict';
import type { Lease } from '@sync/core';
import { type Checks, LATER, leaseOn, NOW, publish, put, refuses, scanned, stage } from './harness.ts';

/** Tries every write with a lease that has ended. */
async function assertFenced(lease: Lease): Promise<void> {
  await refuses(lease.renew(LATER * 2), 'LEASE_LOST');
  await refuses(stage(lease), 'LEASE_LOST');
  await refuses(publish(lease, put('intruder', 0)), 'LEASE_LOST');
  await refuses(lease.rollback(), 'LEASE_LOST');
  await refuses(lease.prune(1), 'LEASE_LOST');
  await refuses(lease.expose([]), 'LEASE_LOST');
  await refuses(lease.rename('stolen'), 'LEASE_LOST');
  await refuses(lease.drop(), 'LEASE_LOST');
  await lease.release();
}

export const leaseChecks: Checks = {
  async 'a lease is refused while another lasts, as renewed, and granted once that has lapsed'({ dataset }) {
    const lease = await leaseOn(dataset);
    assert.equal(await dataset.acquire(LATER - 1, LATER + 1), undefined);
    await lease.renew(LATER + 500);
    assert.equal((await dataset.head()).leasedUntil, LATER + 500);
    assert.equal(await dataset.acquire(LATER + 499, LATER + 1000), undefined);
    await leaseOn(dataset, LATER + 500);
  },

  async 'one of many contenders gets the lease'({ dataset }) {
    for (const now of [NOW, LATER]) {
      const leases = await Promise.all(Array.from({ length: 8 }, () => dataset.acquire(now, now + 1000)));
      assert.equal(leases.filter(Boolean).length, 1);
    }
  },

  async 'a lapsed lease still writes while nobody has taken it'({ dataset }) {
    const lease = await leaseOn(dataset);
    await lease.commit({ writes: [put('a', 1)], state: '1', now: LATER * 2, publish: true });
    assert.deepEqual(await scanned(dataset, 1), ['a=1@1']);
  },

  async 'a lease that passed to another changes nothing'({ dataset }) {
    const old = await leaseOn(dataset);
    await publish(old, put('a', 1));
    await stage(await leaseOn(dataset, LATER), put('b', 2));
    const head = await dataset.head();
    await assertFenced(old);
    assert.deepEqual(await dataset.head(), head);
    assert.deepEqual(await scanned(dataset, 2), ['a=1@1', 'b=2@2']);
  },

  async 'a released lease changes nothing, and frees the dataset at once'({ dataset }) {
    const lease = await leaseOn(dataset);
    await lease.release();
    await assertFenced(lease);
    assert.equal((await dataset.head()).leasedUntil, 0);
    await leaseOn(dataset);
  },

  async 'leases from before a drop cannot write to a new dataset of that name'({ dataset }) {
    const first = await leaseOn(dataset);
    const second = await leaseOn(dataset, LATER);
    await second.drop();
    for (const now of [NOW, LATER]) {
      await leaseOn(dataset, now);
      await assertFenced(first);
      await assertFenced(second);
      assert.equal((await dataset.head()).leasedUntil, now + 60_000);
    }
  },

  async 'a rename ends the lease, and any on the new name'({ store, namespace, dataset }) {
    const target = store.dataset(namespace, 'target');
    const squatter = await leaseOn(target);
    const lease = await leaseOn(dataset);
    await publish(lease, put('a', 1));
    await lease.rename('target');
    await assertFenced(lease);
    await assertFenced(squatter);
    await leaseOn(target);
    assert.deepEqual(await scanned(target, 2), ['a=1@1']);
  },
};
