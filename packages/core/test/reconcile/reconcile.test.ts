import { SyncError } from '@sync/core';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { reconcile } from '../../src/reconcile/reconcile.ts';
import { opener, side } from './sides.ts';

const field = (name, more = {}) => ({ [name]: { left: (r) => r[name], right: (r) => r[name], ...more } });
const run = (left, right, compare?) => reconcile({ left: side(left), right: side(right), compare }, opener());
const differenceOf = async (left, right, rule?) =>
  (await run([{ id: 'a', v: left }], [{ id: 'a', v: right }], field('v', rule))).different[0]?.fields[0];
const lines = (...pairs) => pairs.map(([id, qty, unit]) => ({ id, qty, unit }));

test('finds what matches, what one side lacks and what differs', async () => {
  const result = await run(
    lines(['c', 5], ['a', 0.1], ['a', 0.2], ['b', '7.50']),
    lines(['d', 1], ['c', '4.25'], ['a', '0.3']),
    field('qty', { sum: true }),
  );
  expect(result).toEqual({
    matched: 1,
    onlyLeft: [{ key: 'b', values: { qty: '7.5' } }],
    onlyRight: [{ key: 'd', values: { qty: '1' } }],
    different: [{ key: 'c', fields: [{ field: 'qty', left: '5', right: '4.25', difference: '0.75' }] }],
    duplicates: [],
    unkeyed: [],
    totals: { left: { records: 4, sums: { qty: '12.8' } }, right: { records: 3, sums: { qty: '5.55' } } },
    compared: [{ field: 'qty', quantity: true }],
  });
});

describe('quantities', () => {
  test.each([
    [120, '120.0000000000'],
    [0, '0E-10'],
    [1e-7, '0.0000001'],
    [1e21, '1000000000000000000000'],
    [1200.5, ' 1,200.50\u3000'],
    [-0.5, '-.5'],
    [7n, '+007'],
  ])('%o equals %o', async (left, right) => {
    expect(await differenceOf(left, right, { sum: true })).toBeUndefined();
  });

  test.each([
    '',
    ' ',
    null,
    'N/A',
    '1,5',
    '0,500',
    '1 200',
    '0x10',
    '.',
    '1e999999999',
    '9'.repeat(500),
    true,
  ])('%o is reported, not taken for zero', async (right) => {
    expect(await differenceOf(0, right, { sum: true })).toEqual({
      field: 'v',
      left: '0',
      right,
      unreadable: 'right',
    });
  });

  test('one unreadable line spoils the sum, and two blanks do not agree', async () => {
    const { different } = await run(
      lines(['a', 5], ['a', Number.NaN]),
      lines(['a', 5]),
      field('qty', { sum: true }),
    );
    expect(different[0].fields).toEqual([{ field: 'qty', left: 'NaN', right: '5', unreadable: 'left' }]);
    expect(await differenceOf('', '', { sum: true })).toMatchObject({ unreadable: 'both' });
  });

  test('the tolerance is inclusive, and exact past what a double holds', async () => {
    const tolerance = { tolerance: '0.001' };
    expect(await differenceOf('1234567890123456.001', '1234567890123456', tolerance)).toBeUndefined();
    expect(await differenceOf('1234567890123456', '1234567890123456.0011', tolerance)).toMatchObject({
      difference: '-0.0011',
    });
  });
});

describe('other fields', () => {
  test.each([
    [120, '120.0000000000', true],
    ['12.5', '12.50', true],
    [null, '', true],
    [true, 'true', true],
    [{ a: 1, b: 2 }, { b: 2, a: 1 }, true],
    ['007', '7', false],
    ['007', 7, false],
    ['12E3', '12000', false],
    [0, '', false],
    [[1, 2], [2, 1], false],
    [new Date(0), new Date(1), false],
  ])('%o agrees with %o: %o', async (left, right, agrees) => {
    expect((await differenceOf(left, right)) === undefined).toBe(agrees);
  });

  test('text is compared letter by letter', async () => {
    expect(await differenceOf('1001.10', '1001.1', { text: true })).toEqual({
      field: 'v',
      left: '1001.10',
      right: '1001.1',
    });
  });

  test('whole records are compared field by field, in any order of fields', async () => {
    const result = await run(
      [
        { id: 'a', n: 120, unit: { x: 1, y: 2 } },
        { id: 'b', code: '1.10', gone: null, n: 3 },
      ],
      [
        { unit: { y: 2, x: 1 }, n: '120.00', id: 'a' },
        { id: 'b', code: '1.1', n: 1, constructor: 'x' },
      ],
    );
    expect(result.matched).toBe(1);
    expect(result.different[0].fields).toEqual([
      { field: 'code', left: '1.10', right: '1.1' },
      { field: 'gone', left: null, right: undefined },
      { field: 'n', left: 3, right: 1, difference: '2' },
      { field: 'constructor', left: undefined, right: 'x' },
    ]);
  });
});

describe('keys', () => {
  test('a repeated key is reported with its records, even if they are alike', async () => {
    const result = await run(lines(['a', 1], ['a', 1]), lines(['a', 1]), field('qty'));
    expect(result).toMatchObject({ matched: 0, different: [] });
    expect(result.duplicates).toEqual([
      { key: 'a', leftCount: 2, rightCount: 1, left: [{ qty: 1 }, { qty: 1 }], right: [{ qty: 1 }] },
    ]);
  });

  test('lines in different units are not added up', async () => {
    const compare = { ...field('qty', { sum: true }), ...field('unit') };
    const result = await run(lines(['a', 1, '箱'], ['a', 2, '个']), lines(['a', 3, '箱']), compare);
    expect(result).toMatchObject({ matched: 0, duplicates: [{ key: 'a', leftCount: 2 }] });
  });

  test('a repeated key that the other side lacks is in both lists, with no made-up value', async () => {
    const result = await run(lines(['a', 1], ['a', 2]), [], field('qty'));
    expect(result.onlyLeft).toEqual([{ key: 'a', values: {} }]);
    expect(result.duplicates).toMatchObject([{ key: 'a', left: [{ qty: 1 }, { qty: 2 }], rightCount: 0 }]);
  });

  test('a newer reading replaces the earlier one, also under another key or outside the filter', async () => {
    const readings = [
      { origin: '1', id: 'old' },
      { origin: '2', id: 'b' },
      { origin: '1', id: 'new' },
      { origin: '2', id: 'b', closed: true },
    ];
    const result = await reconcile(
      { left: side(readings, { where: (r) => !r.closed }), right: side([]) },
      opener(),
    );
    expect(result.onlyLeft.map(({ key }) => key)).toEqual(['new']);
    expect(result.totals.left.records).toBe(1);
  });

  test('records whose key is missing or unmapped are reported, and count in the totals', async () => {
    const lookup = async (_table, code) => {
      if (code !== 'W1') throw new SyncError('LOOKUP_MISSED', `No ${code}`);
      return { erp: 'a' };
    };
    const key = async (row, { lookup }) => (await lookup('codes', row.id)).erp;
    const options = {
      left: side(lines(['a', 1], [undefined, 4])),
      right: side(lines(['W1', 1], ['W2', 2]), { key }),
      compare: field('qty', { sum: true }),
    };
    expect(await reconcile(options, opener(lookup))).toMatchObject({
      matched: 1,
      unkeyed: [
        { side: 'left', position: 2, record: { qty: 4 } },
        {
          side: 'right',
          position: 2,
          code: 'LOOKUP_MISSED',
          reason: 'No W2',
          values: { qty: '2' },
          record: { id: 'W2' },
        },
      ],
      totals: { left: { sums: { qty: '5' } }, right: { sums: { qty: '3' } } },
    });
  });

  test('a store that fails during a look-up fails the call', async () => {
    const key = () => Promise.reject(new SyncError('STORE_FAILED', 'down'));
    const reconciling = reconcile({ left: side(lines(['a']), { key }), right: side([]) }, opener());
    await expect(reconciling).rejects.toMatchObject({ code: 'STORE_FAILED' });
  });
});

describe('failures', () => {
  test.each([
    { tolerance: '-1' },
    { tolerance: '1e-999999999' },
    { tolerence: 1 },
    { text: true, sum: true },
  ])('refuses %o', (rule) =>
    expect(differenceOf(1, 1, rule)).rejects.toMatchObject({ code: 'INVALID_OPTION' }),
  );

  test('a side that breaks off gives no partial result, and stops the other', async () => {
    let stopped = false;
    const endless = function* () {
      try {
        for (let id = 0; ; id++) yield { id: String(id) };
      } finally {
        stopped = true;
      }
    };
    const broken = function* () {
      yield { id: 'a' };
      throw new Error('connection lost');
    };
    await expect(run(endless(), broken())).rejects.toThrow(
      'The right side could not be read: connection lost',
    );
    await vi.waitFor(() => expect(stopped).toBe(true));
  });

  test('stops on its signal, even if a source does not', async () => {
    const options = { left: side(new Promise(() => {})), right: side([]), signal: AbortSignal.timeout(5) };
    await expect(reconcile(options, opener())).rejects.toMatchObject({ code: 'ABORTED' });
  });

  test('says so when a large comparison has nowhere to sort', async () => {
    vi.stubEnv('TMPDIR', '/no/such/folder');
    onTestFinished(() => void vi.unstubAllEnvs());
    const many = Array.from({ length: 30_000 }, (_, id) => ({ id: String(id) }));
    await expect(run(many, [])).rejects.toThrow('needs room in /no/such/folder');
  });
});
