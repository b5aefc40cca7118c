import assert from 'node:assert/strict';
import {
  brief,
  byBytes,
  type Checks,
  drain,
  found,
  leaseOn,
  NOW,
  publish,
  put,
  scanned,
  stage,
  tombstone,
} from './harness.ts';

// Texts that some collation, character set, escape rule or number parser takes for the same.
const LOOKALIKES = [
  ...[
    'a',
    'A',
    'a ',
    ' a',
    'a\t',
    'á',
    'a\u0301',
    'ａ',
    'ß',
    'ss',
    '1',
    '01',
    '1.0',
    '1e0',
    'null',
    'NULL',
    '\ufeffa',
  ],
  ...['1900000000000000001', '1900000000000000002', '物料', '😀', '😁', '𠮷', '\uffff', '\ue000', '\u0001'],
  ...["'", '"', '\\', '\\u0041', '%', '_', '?', '$1', ':a', '{a,b}', '["a"]', "'); drop table t; --"],
];

const numbered = (count: number) => Array.from({ length: count }, (_, i) => `k${String(i).padStart(5, '0')}`);

export const contentChecks: Checks = {
  async 'keys and terms are compared and sorted byte for byte, to their full length'({ dataset }) {
    const longest = (bytes: number) =>
      ['a', 'b'].map((last) => '物'.repeat(80).padEnd(bytes - 161, 'x') + last);
    const terms = [...LOOKALIKES, ...longest(255)];
    const keys = [...LOOKALIKES, ...longest(1100)];
    await publish(
      await leaseOn(dataset),
      ...keys.map((key, i) => put(key, i, { terms: terms.slice(i, i + 1) })),
    );

    const inOrder = await drain((slice) => dataset.scan('records', 1, slice), 1);
    assert.deepEqual(
      inOrder.map(({ key }) => key),
      keys.toSorted(byBytes),
    );
    for (const [i, key] of keys.entries()) {
      assert.deepEqual(brief(await dataset.get('records', 1, [key])), [`${key}=${i}@1`]);
      assert.deepEqual(await found(dataset, 1, String(terms[i])), [`${key}=${i}@1`]);
    }
    const all = await drain((slice) => dataset.find('records', 1, terms, slice), 3);
    assert.deepEqual(all.map(({ key }) => key).sort(), keys.toSorted());
  },

  async 'data and state come back exactly as they were written'({ dataset }) {
    const texts = [
      '{ "b": 1.50, "a": 1900000000000000001, "a": 1234567890.1234567891 }\n',
      JSON.stringify({ nul: '\0', half: '\ud800', wide: '😀𠮷', marks: `'"\\?$1` }),
      '"\\u7269"',
      'null',
    ];
    const lease = await leaseOn(dataset);
    for (const [i, data] of texts.entries()) {
      await lease.commit({ writes: [put(`${i}`, null, { data })], state: data, now: NOW });
      assert.equal((await dataset.head()).state, data);
      assert.equal((await dataset.get('records', 1, [`${i}`]))[0]?.data, data);
    }
  },

  async 'an entry of 13 MB is kept whole'({ dataset }) {
    const data = JSON.stringify('物"\'x'.repeat(1_860_000));
    await publish(await leaseOn(dataset), put('small', 1), put('large', null, { data, shelf: 'refusals' }));
    const [entry] = await dataset.get('refusals', 1, ['large']);
    assert.ok(entry?.data === data, 'the data should be the same');
  },

  async 'shelves are apart, and versioned together'({ dataset }) {
    const shelves = [
      'records',
      'origins',
      'owners',
      'ledger',
      'retired',
      'archive',
      'derived',
      'seen',
      'refusals',
    ] as const;
    await publish(
      await leaseOn(dataset),
      ...shelves.map((shelf) => put('k', shelf, { shelf, terms: ['t'] })),
    );
    for (const shelf of shelves) {
      const reads = [
        await dataset.get(shelf, 1, ['k']),
        await dataset.history(shelf, 1, 'k'),
        await drain((slice) => dataset.scan(shelf, 1, slice)),
        await drain((slice) => dataset.find(shelf, 1, ['t'], slice)),
        await drain((slice) => dataset.changes(shelf, 1, 0, slice)),
      ];
      assert.deepEqual(reads.map(brief), Array(5).fill([`k="${shelf}"@1`]));
    }
  },

  async 'no keys and no terms find nothing'({ dataset }) {
    await publish(await leaseOn(dataset), put('a', 1, { terms: ['t'] }));
    assert.deepEqual(await dataset.get('records', 1, []), []);
    assert.deepEqual(await found(dataset, 1), []);
  },

  async 'a commit and a read may carry more values than a SQL statement can'({ dataset }) {
    const keys = numbered(17_000);
    const writes = keys.map((key) => put(key, 1, { terms: [key, 'all'] }));
    await (await leaseOn(dataset)).commit({ writes, state: '1', now: NOW, publish: true });
    assert.equal((await dataset.get('records', 1, numbered(70_000))).length, keys.length);
    for (const terms of [['all'], keys]) {
      const entries = await drain((slice) => dataset.find('records', 1, terms, slice), 3000);
      assert.deepEqual(entries.map(({ key }) => key).sort(), keys);
    }
  },

  async 'thousands of entries are rolled back, pruned and dropped to the last'({ dataset }) {
    const keys = numbered(2500);
    const lease = await leaseOn(dataset);
    await publish(lease, ...keys.map((key) => put(key, 1)));
    await stage(lease, ...keys.map((key) => put(key, 2)));
    await lease.rollback();
    assert.deepEqual(
      await scanned(dataset, 2),
      keys.map((key) => `${key}=1@1`),
    );
    await publish(lease, ...keys.map((key) => tombstone(key, 1)));
    await lease.prune(2);
    assert.deepEqual(
      [...(await dataset.get('records', 1, keys)), ...(await dataset.get('records', 2, keys))],
      [],
    );
    await publish(lease, ...keys.map((key) => put(key, 3)));
    await lease.drop();
    assert.deepEqual(await scanned(dataset, 3), []);
  },

  async 'a reader never sees part of a commit'({ dataset }) {
    const keys = numbered(300);
    const lease = await leaseOn(dataset);
    await publish(lease, ...keys.map((key) => put(key, 1)));
    for (let version = 2; version <= 6; version++) {
      let done = false;
      const writing = publish(lease, ...keys.map((key) => put(key, version))).finally(() => {
        done = true;
      });
      const read = async () => {
        do {
          const at = (await dataset.head()).version;
          const data = (await dataset.get('records', at, keys)).map((entry) => entry.data);
          assert.deepEqual(data, Array(keys.length).fill(`${at}`));
        } while (!done && (await new Promise((resolve) => setImmediate(resolve, true))));
      };
      await Promise.all([writing, read()]);
    }
  },
};
