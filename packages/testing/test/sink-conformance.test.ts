import { defineSink } from '@sync/core';
import { sinkConformance } from '@sync/testing';
import { expect, test } from 'vitest';

const apply = (rows, { op, key, record }) => (op === 'delete' ? rows.delete(key) : rows.set(key, record));

/** The names of the suite's tests that fail for a sink that applies each change to a map in this way. */
async function failuresOf(applyChange, more = (_rows) => ({})) {
  const tests = [];
  sinkConformance(
    (name, body) => tests.push({ name, body }),
    () => {
      const rows = new Map();
      const write = (changes) => {
        for (const change of changes) applyChange(rows, change);
      };
      return { sink: () => defineSink({ id: 'map', write, ...more(rows) }), read: () => [...rows.values()] };
    },
  );
  const failures = [];
  for (const { name, body } of tests) await body().catch(() => failures.push(name));
  return failures;
}

test('passes a sound sink', async () => {
  expect(await failuresOf(apply)).toEqual([]);
});

test.each([
  [
    'ignores deletes',
    'applies inserts, edits and deletes',
    (rows, change) => change.op === 'upsert' && apply(rows, change),
  ],
  [
    'ignores letter case',
    'delivers an awkward record exactly or sets it aside, and the rest land',
    (rows, change) => apply(rows, { ...change, key: change.key.toLowerCase() }),
  ],
  [
    'takes keys for numbers',
    'tells long, zero-padded and Chinese keys apart',
    (rows, change) => apply(rows, { ...change, key: Number(change.key) || change.key }),
  ],
  [
    'has three-byte text',
    'keeps Chinese, four-byte and hostile text intact',
    (rows, { record, ...change }) =>
      apply(rows, { ...change, record: { ...record, name: record.name.replace(/[^\0-\uffff]/gu, '?') } }),
  ],
  [
    'fails on a repeated delete',
    'ends equal to the dataset with a crash after any write',
    (rows, change) => expect(apply(rows, change)).toBeTruthy(),
  ],
])('fails a sink that %s', async (_, failing, applyChange) => {
  expect(await failuresOf(applyChange)).toContain(failing);
});

/** A `compare` that takes a record for stale when `isStale` says so, and finds left-overs if `seesExtra`. */
const comparing =
  (isStale, seesExtra = true) =>
  (rows) => ({
    async *compare(records) {
      const rest = new Map(rows);
      for await (const changes of records) {
        for (const { key } of changes) rest.delete(key);
        yield {
          stale: changes.filter(({ key, record }) => isStale(rows.get(key), record)).map(({ key }) => key),
        };
      }
      if (seesExtra) yield { extra: Array.from(rest, ([key, record]) => ({ key, record })) };
    },
  });
const differs = (row, record) => row?.name !== record.name;
const byCode = (rows, change) => apply(rows, { ...change, key: change.record.sku_id });

test.each([
  [
    'compares soundly, and knows records by their code',
    byCode,
    (rows) => ({ ...comparing(differs)(rows), knownBy: 'sku_id' }),
    [],
  ],
  ['overlooks edits', apply, comparing((row) => !row), [/is mended/]],
  ['overlooks left-overs', apply, comparing(differs, false), [/is mended/]],
  [
    'sees false differences',
    apply,
    comparing((row, record) => differs(row, record) || record.name === '0012'),
    [/hostile text/],
  ],
  ['is wrong about what it knows records by', byCode, () => ({ knownBy: 'name' }), [/trade their codes/]],
])('judges a sink that %s', async (_, applyChange, more, failing) => {
  const failures = await failuresOf(applyChange, more);
  expect(failures).toEqual(
    failing.length ? expect.arrayContaining(failing.map((name) => expect.stringMatching(name))) : [],
  );
});
