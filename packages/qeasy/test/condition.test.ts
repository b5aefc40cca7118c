import { expect, test } from 'vitest';
import { compileCondition } from '../src/records/condition.ts';

const term = (field, logic, value, strictMode) => ({ field, logic, value, strictMode });

test.each([
  ['eq', '120', [120, '120.0000000000'], ['0120', 12, null]],
  ['eq', '007', ['007'], ['7', 7]],
  ['eq', '0', [0, '0.0000000000'], ['', null, '0.1']],
  ['neq', '1900000000000000001', ['1900000000000000002', null], ['1900000000000000001']],
  ['gt', '9', [10, '9.0000000000000000001'], [9, '-10', null]],
  ['gt', '0', ['0.0000000001'], ['0.00', -0.5]],
  ['egt', '2026-03-02', ['2026-03-02 00:00:00'], ['2026-03-01 23:59:59', '']],
  ['lt', '0', [-1, '-0.001'], [0, 0.5, '', null]],
  ['elt', '-1', [-1, '-2'], [0, '-0.5']],
  ['between', '1, 10', [1, '9', 10], [0, 11, null]],
  ['like', '螺.', ['六角螺.栓'], ['六角螺栓', null]],
  ['notlike', '螺', ['垫圈', null], ['螺母']],
  ['isnull', null, [null, undefined, ''], [0, false]],
  ['notnull', null, [0, 'a'], [null, '']],
])('%s %j admits %j and not %j', (logic, value, admitted, refused) => {
  const select = compileCondition([[term('a', logic, value)]]);
  expect([...admitted, ...refused].filter((a) => select({ a }))).toEqual(admitted);
});

test('terms of a group must all hold, and any group will do', () => {
  const select = compileCondition([[term('a', 'eq', 1), term('b.c', 'eq', 1)], [term('d', 'eq', 1)]]);
  const records = [{ a: 1, b: { c: 1 } }, { d: 1 }, { a: 1, b: { c: 2 } }, { a: 1 }];
  expect(records.filter(select)).toEqual(records.slice(0, 2));
});

test('a term on lines drops the failing lines, or in strict mode the record', () => {
  const bill = { items: [{ qty: 0 }, { qty: 5 }], others: [{ qty: 0 }] };
  const kept = { ...bill, items: [{ qty: 5 }] };
  expect(compileCondition([[term('items.qty', 'gt', 0)]])(bill)).toEqual(kept);
  expect(compileCondition([[term('items_qty', 'gt', 0)]], 'items')(bill)).toEqual(kept);
  expect(compileCondition([[term('items.qty', 'gt', 0, true)]])(bill)).toBeNull();
  expect(compileCondition([[term('items.qty', 'gt', 0, true)]])(kept)).toEqual(kept);
});
