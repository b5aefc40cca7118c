import { limits, parseExactJson } from '@sync/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { onLoopback } from './api.ts';

test.each([
  ['1900000000000000001', '1900000000000000001'],
  ['-1900000000000000001', '-1900000000000000001'],
  ['1234567890.1234567891', '1234567890.1234567891'],
  ['9007199254740993', '9007199254740993'],
  ['1e400', '1e400'],
  ['1E-400', '1E-400'],
  ['9007199254740991', 9007199254740991],
  ['120000.0000000000', 120000],
  ['0.30000000000000004', 0.30000000000000004],
  ['0E-10', 0],
  ['1.5e3', 1500],
])('reads the number %s as %j', (literal, value) => {
  expect(parseExactJson(literal)).toBe(value);
  expect(parseExactJson(`{"a": [true, ${literal} ,false],"b":${literal}}`)).toEqual({
    a: [true, value, false],
    b: value,
  });
});

test('leaves digits, brackets and quotes inside text alone', () => {
  const value = { 'a\\': '":1900000000000000001,', b: '['.repeat(200), c: '\\"1e400' };
  expect(parseExactJson(JSON.stringify(value))).toEqual(value);
});

test.each(['{1900000000000000001 : 1}', '[01900000000000000001]', '[1900000000000000001.]', '["a', ''])(
  'refuses %j, as JSON.parse does',
  (text) => expect(() => parseExactJson(text)).toThrow(SyntaxError),
);

test('keeps any value intact beside a long number', () => {
  const leaf = fc.oneof(fc.string({ unit: 'binary' }), fc.string(), fc.integer(), fc.boolean());
  fc.assert(
    fc.property(fc.dictionary(fc.string(), fc.array(leaf)), fc.bigInt({ min: 2n ** 53n }), (value, id) => {
      const text = JSON.stringify(value);
      expect(parseExactJson(`[${text},${id},${text}]`)).toEqual([
        JSON.parse(text),
        String(id),
        JSON.parse(text),
      ]);
    }),
    { seed: 1 },
  );
});

test('finds a long number after any amount of plain JSON', () => {
  const text = `["${'纸'.repeat(2e7)}",${'1.5,"a",'.repeat(2e5)}1900000000000000001]`;
  expect(parseExactJson(text).at(-1)).toBe('1900000000000000001');
});

test('keeps __proto__ as an ordinary field', () => {
  const record = parseExactJson('{"__proto__":{"admin":true},"id":1900000000000000001}');
  expect(Object.keys(record)).toEqual(['__proto__', 'id']);
  expect(record.admin).toBeUndefined();
});

test('takes nesting up to the limit and refuses more', () => {
  const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
  expect(parseExactJson(nested(limits.nesting))).toHaveLength(1);
  expect(() => parseExactJson(nested(limits.nesting + 1))).toThrow(/nested more than 64/);
});

test('long ids and amounts keep every digit in a reply, and in a request built from it', async () => {
  const body = '\ufeff[{"id":1900000000000000001,"amount":1234567890.1234567891},{"id":1900000000000000002}]';
  const { http, server } = await onLoopback({ handle: () => new Response(body) });
  const rows = await http.request({ path: '/list' });
  expect(rows).toEqual([
    { id: '1900000000000000001', amount: '1234567890.1234567891' },
    { id: '1900000000000000002' },
  ]);

  await http.request({ path: '/detail', query: { id: rows[0].id }, json: { id: BigInt(rows[1].id) } });
  expect(server.requests[1].url.search).toBe('?id=1900000000000000001');
  expect(server.requests[1].body).toBe('{"id":1900000000000000002}');
});
