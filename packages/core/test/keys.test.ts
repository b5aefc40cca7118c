import { decodeKey, encodeKey, fingerprint, fromRecords, readAll } from '@sync/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const awkward = fc.string({
  unit: fc.constantFrom('a', '"', '[', ']', ',', '\\', '\0', '\ud800', '螺', '#', '|'),
});
const text = awkward.filter((value) => value !== '');

test('any key comes back from its text, so no two keys share one', () => {
  fc.assert(
    fc.property(fc.oneof(text, fc.array(text, { minLength: 1 })), (key) => {
      const encoded = encodeKey(key);
      expect(decodeKey(encoded)).toEqual(key);
      expect(encoded).not.toMatch(/\0|\p{Surrogate}/u);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('an ordinary key is its own text, and a whole number is its digits', () => {
  expect([encodeKey('SP-螺栓 3/4"'), encodeKey(12), encodeKey(['a', 1, ''])]).toEqual([
    'SP-螺栓 3/4"',
    '12',
    '["a","1",""]',
  ]);
});

test.each([[undefined], [null], [''], ['  '], [[]], [['', ' ']], [['a', undefined]], [2 ** 53], [1.5], [{}]])(
  'the key %j is refused',
  (key) => expect(() => encodeKey(key)).toThrow(expect.objectContaining({ code: 'INVALID_KEY' })),
);

test('a bigint is its digits, in a key and in a fingerprint', () => {
  expect(encodeKey(1900000000000000001n)).toBe('1900000000000000001');
  expect(fingerprint({ id: 1900000000000000001n })).not.toBe(fingerprint({ id: 1900000000000000002n }));
});

test('a refused key is described by its type, since an object may hold anything', () => {
  expect(() => encodeKey({ token: 'secret' })).toThrow('The key is of type object.');
  expect(() => encodeKey(null)).toThrow('The key is null.');
  expect(() => encodeKey(1.5)).toThrow('The key is 1.5.');
});

test('the limit on a key counts bytes', () => {
  expect(encodeKey('a'.repeat(1000))).toHaveLength(1000);
  expect(() => encodeKey('螺'.repeat(334))).toThrow(/over 1000 bytes/);
});

test('a fingerprint ignores the order of fields, and nothing else', () => {
  const print = fingerprint({ a: 1, b: { c: [1, 2], d: null } });
  expect(fingerprint({ b: { d: null, c: [1, 2] }, a: 1 })).toBe(print);
  expect(fingerprint({ a: 1, b: { c: [2, 1], d: null } })).not.toBe(print);
  expect(fingerprint({ a: '1', b: { c: [1, 2], d: null } })).not.toBe(print);
});

test('readAll keeps records that share a key or have none', async () => {
  const records = [{ id: 'a', n: 1 }, { id: 'a', n: 2 }, { n: 3 }];
  expect(await readAll(fromRecords(() => records, { key: (record) => record.id }))).toEqual(records);
});
