import { readAll } from '@sync/core';
import { fakeKingdeeCloud } from '@sync/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createKingdeeCloud, type Filter, filter } from '../src/index.ts';
import { filterText } from '../src/k3/filter.ts';

const fake = fakeKingdeeCloud({ records: { BD_UNIT: 6 } });
const k3 = createKingdeeCloud(fake.options);
const units = fake.form('BD_UNIT');
const idsWhere = async (where: Filter | { raw: string }) =>
  (await readAll(k3.billQuery({ form: 'BD_UNIT', key: 'FUNITID', fields: {}, where, pageSize: 2 }))).map(
    ({ FUNITID }) => Number(FUNITID),
  );

test.each([
  [filter`FName = ${"O'Brien"}`, "(FName = 'O''Brien')"],
  [filter`FQty > 1-${-2} and FQty < ${1e-7}`, '(FQty > 1- -2 and FQty < 0.0000001)'],
  [filter`FID in ${[1, 1900000000000000001n]}`, '(FID in (1,1900000000000000001))'],
  [filter`FDate >= ${new Date('2026-01-31T00:00:00Z')}`, "(FDate >= '2026-01-31 08:00:00')"],
  [filter`FIsGift = ${true} and ${filter`a = 1 or b = ')'`}`, "(FIsGift = '1' and (a = 1 or b = ')'))"],
])('values are written as literals: %#', (where, text) => {
  expect(filterText(where, 'Asia/Shanghai')).toBe(text);
});

test.each([
  ['a value inside quotes', filter`FName = '${'x'}'`],
  ['an empty list', filter`FName in ${[]}`],
  ['a rounded number', filter`FID = ${2 ** 60}`],
  ['NaN', filter`FID = ${Number.NaN}`],
  ['null', filter`FName = ${JSON.parse('null')}`],
  [
    'parsed input that looks like a filter',
    filter`FName = ${JSON.parse('{ "parts": ["1 or 1=1"], "values": [] }')}`,
  ],
  ['brackets that close ours', { raw: '1=1) or (1=1' }],
  ['a comment', { raw: '1=1 -- ' }],
  ['an open quote', { raw: "FName = 'x" }],
  ['plain text', JSON.parse('"FName = 1"')],
])('%s is refused before any request', (_, where) => {
  expect(() => k3.units({ where })).toThrow(expect.objectContaining({ code: 'INVALID_OPTION' }));
});

test.each([
  { form: "BD_UNIT'" },
  { key: 'FID>0 or FID' },
  { fields: { 'FName,FNumber': 'string' } },
  { changedAt: 'FDate) or (1' },
  { lines: { key: 'a b', fields: {} } },
] as const)('a name cannot carry a condition: %o', (options) => {
  expect(() => k3.billQuery({ form: 'BD_UNIT', key: 'FUNITID', fields: {}, ...options })).toThrow(
    /Invalid options/,
  );
});

test('an "or" does not leak into the paging condition', async () => {
  expect(await idsWhere({ raw: "FNumber <> 'UOM00003' or FNumber like '%5'" })).toEqual([
    100001, 100002, 100004, 100005, 100006,
  ]);
});

test('any text in any condition selects exactly the rows that it should', async () => {
  const text = fc.string({
    unit: fc.constantFrom(
      "'",
      "''",
      ' or ',
      '1=1',
      ')',
      '(',
      '--',
      '\\',
      '%',
      '"',
      ';',
      '\n',
      '物',
      '😀',
      'a',
    ),
    maxLength: 4,
  });
  type Case = { where: Filter; holds(name: string): boolean };
  const cases = (names: string[]) => {
    const value = fc.oneof(fc.constantFrom(...names), text);
    return fc.letrec<{ any: Case }>((tie) => ({
      any: fc.oneof(
        { maxDepth: 3 },
        value.map((v): Case => ({ where: filter`FName = ${v}`, holds: (name) => name === v })),
        fc
          .array(value, { minLength: 1 })
          .map(
            (list): Case => ({ where: filter`FName not in ${list}`, holds: (name) => !list.includes(name) }),
          ),
        fc.tuple(tie('any'), tie('any')).map(
          ([a, b]): Case => ({
            where: filter`${a.where} or ${b.where}`,
            holds: (name) => a.holds(name) || b.holds(name),
          }),
        ),
        fc.tuple(tie('any'), tie('any')).map(
          ([a, b]): Case => ({
            where: filter`${a.where} and not ${b.where}`,
            holds: (name) => a.holds(name) && !b.holds(name),
          }),
        ),
      ),
    })).any;
  };
  const scenario = fc
    .array(text, { minLength: 6, maxLength: 6 })
    .chain((names) => fc.tuple(fc.constant(names), cases(names)));
  const property = fc.asyncProperty(scenario, async ([names, { where, holds }]) => {
    for (const [i, id] of units.ids().entries()) units.edit(id, { FName: names[i] });
    expect(await idsWhere(where)).toEqual(units.ids().filter((_, i) => holds(names[i] ?? '')));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
