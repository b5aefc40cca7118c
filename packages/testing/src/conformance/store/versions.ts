import assert from 'node:assert/strict';
import {
  bare,
  brief,
  type Checks,
  drain,
  found,
  LATER,
  leaseOn,
  NOW,
  publish,
  put,
  revert,
  scanned,
  stage,
  tag,
  tombstone,
} from './harness.ts';

export const versionChecks: Checks = {
  async 'a draft is seen only at its own version, until it is published with its state'({ dataset }) {
    const lease = await leaseOn(dataset);
    await stage(lease, put('a', 1));
    assert.deepEqual(bare(await dataset.head()), {
      version: 0,
      state: '"staged"',
      memo: undefined,
      leasedUntil: LATER,
    });
    assert.deepEqual(await scanned(dataset, 0), []);
    assert.deepEqual(await dataset.get('records', 1, ['a', 'b']), [
      { key: 'a', data: '1', deleted: false, version: 1, writtenAt: NOW },
    ]);
    await publish(lease, put('b', 2));
    const { version, state } = await dataset.head();
    assert.deepEqual([version, state], [1, '"published"']);
    assert.deepEqual(await scanned(dataset, 1), ['a=1@1', 'b=2@1']);
  },

  async 'an old version reads the same after later publishes'({ dataset }) {
    const lease = await leaseOn(dataset);
    await publish(lease, put('a', 1), put('b', 1));
    await publish(lease, put('a', 2), tombstone('b', 1), put('c', 2));
    await publish(lease);
    await publish(lease, put('b', 4));
    assert.deepEqual(await scanned(dataset, 1), ['a=1@1', 'b=1@1']);
    assert.deepEqual(await scanned(dataset, 3), ['a=2@2', 'c=2@2']);
    assert.deepEqual(brief(await dataset.get('records', 3, ['b'])), ['-b=1@2']);
    assert.deepEqual(brief(await dataset.history('records', 3, 'b')), ['b=1@1', '-b=1@2']);
    assert.deepEqual(brief(await dataset.history('records', 4, 'b')), ['b=1@1', '-b=1@2', 'b=4@4']);
  },

  async 'a key that never had an entry takes a tombstone like any other'({ dataset }) {
    const lease = await leaseOn(dataset);
    const retire = (key: string) => put(key, 'old', { shelf: 'retired', deleted: true });
    await lease.commit({ writes: [retire('a')], state: '1', now: NOW, publish: true, onlyNewKeys: true });
    await stage(lease, retire('b'));
    await lease.rollback();
    await publish(lease, retire('c'));
    const changes = async (since: number) =>
      brief(await drain((slice) => dataset.changes('retired', 2, since, slice)));
    assert.deepEqual(await changes(0), ['-a="old"@1', '-c="old"@2']);
    assert.deepEqual(brief(await dataset.get('retired', 2, ['a', 'b'])), ['-a="old"@1']);
    assert.deepEqual(await drain((slice) => dataset.scan('retired', 2, slice)), []);
    await lease.prune(1);
    assert.deepEqual(await changes(0), ['-c="old"@2']);
  },

  async 'a second put in one draft replaces the first, terms and all'({ dataset }) {
    const lease = await leaseOn(dataset);
    await stage(lease, put('a', 1, { terms: ['old', 'both'] }));
    await publish(lease, put('a', 2, { terms: ['new', 'both', 'new'] }));
    assert.deepEqual(brief(await dataset.history('records', 1, 'a')), ['a=2@1']);
    assert.deepEqual(await found(dataset, 1, 'old'), []);
    assert.deepEqual(await found(dataset, 1, 'new'), ['a=2@1']);
    assert.deepEqual(await found(dataset, 1, 'both'), ['a=2@1']);
  },

  async 'a revert shows the published entry again, and never touches it'({ dataset }) {
    const lease = await leaseOn(dataset);
    await publish(lease, put('a', 1, { terms: ['t'] }), put('b', 1));
    await stage(lease, put('a', 2), put('c', 2, { terms: ['t'] }));
    await publish(lease, revert('a'), revert('b'), revert('c'), revert('unknown'));
    assert.deepEqual(await scanned(dataset, 2), ['a=1@1', 'b=1@1']);
    assert.deepEqual(await found(dataset, 2, 't'), ['a=1@1']);
  },

  async 'a tag holds at once, outlasts a rollback and makes no entry'({ dataset }) {
    const lease = await leaseOn(dataset);
    await publish(lease, put('a', 1, { terms: ['first'] }));
    await stage(lease, tag('a', 'first', 'second'), tag('unknown', 'second'));
    assert.deepEqual(await found(dataset, 1, 'second'), ['a=1@1']);
    await lease.rollback();
    assert.deepEqual(await found(dataset, 2, 'second'), ['a=1@1']);
    assert.deepEqual(await found(dataset, 2, 'first'), ['a=1@1']);
    assert.deepEqual(brief(await dataset.history('records', 2, 'a')), ['a=1@1']);
  },

  async 'a draft outlasts its lease, and a rollback empties it on every shelf'({ dataset }) {
    const first = await leaseOn(dataset);
    await publish(first, put('a', 1), put('b', 1));
    await stage(
      first,
      put('a', 2),
      tombstone('b', 1),
      put('c', 2, { terms: ['t'] }),
      put('a', 2, { shelf: 'seen' }),
    );
    const second = await leaseOn(dataset, LATER);
    assert.deepEqual(await scanned(dataset, 2), ['a=2@2', 'c=2@2']);
    await second.rollback();
    await second.rollback();
    await publish(second, put('d', 2), put('e', 2), put('f', 2));
    assert.deepEqual(await scanned(dataset, 2), ['a=1@1', 'b=1@1', 'd=2@2', 'e=2@2', 'f=2@2']);
    assert.deepEqual(await found(dataset, 2, 't'), []);
    assert.deepEqual(await dataset.get('seen', 2, ['a']), []);
  },

  async 'changes give each key once, oldest first, and go on from an earlier slice at a later version'({
    dataset,
  }) {
    const lease = await leaseOn(dataset);
    await publish(lease, put('d', 1), put('e', 1), put('f', 1));
    await publish(lease, put('c', 2));
    await publish(lease, tombstone('d', 1));
    const changes = (at: number, since: number, from?: string) =>
      drain((slice) => dataset.changes('records', at, since, slice), 1, from).then(brief);
    assert.deepEqual(await changes(3, 1), ['c=2@2', '-d=1@3']);
    assert.deepEqual(await changes(3, 3), []);

    const start = await dataset.changes('records', 3, 0, { limit: 1 });
    await publish(lease, put('a', 4));
    const all = [...brief(start.entries), ...(await changes(4, 0, start.next))];
    assert.deepEqual(all.slice(0, 2).sort(), ['e=1@1', 'f=1@1']);
    assert.deepEqual(all.slice(2), ['c=2@2', '-d=1@3', 'a=4@4']);
  },

  async 'a prune removes only what no version from the floor on shows'({ dataset }) {
    const lease = await leaseOn(dataset);
    await publish(lease, put('a', 1), put('b', 1), put('c', 1), tombstone('d', 1));
    await publish(lease, put('a', 2), tombstone('b', 1));
    await publish(lease, put('a', 3), tombstone('c', 1));
    await lease.prune(2);
    await lease.prune(1);
    const histories = await Promise.all(
      [...'abcd'].map((key) => dataset.history('records', 3, key).then(brief)),
    );
    assert.deepEqual(histories, [['a=2@2', 'a=3@3'], [], ['c=1@1', '-c=1@3'], []]);
  },
};
