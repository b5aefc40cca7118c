import { fileSource } from '@sync/sink-file';
import { expect, test } from 'vitest';
import { read, scratch, workbookOf, zipOf } from './files.ts';

const refusal = (text) => ({ code: 'BAD_FILE', message: expect.stringContaining(text) });

async function typed(type, text, { delimiter = ',', ...options } = {}) {
  const path = scratch('a.csv', `sku${delimiter}value\nA${delimiter}"${text}"\n`);
  return (await read(path, { fields: { value: type }, ...options }))[0].value;
}

test.each([
  ['date', '2026/1/5', '2026-01-05'],
  ['date', '2026.1.5', '2026-01-05'],
  ['date', '20260105', '2026-01-05'],
  ['date', '２０２６年１月５日', '2026-01-05'],
  ['date', '2026年1月5日9时30分', '2026-01-05 09:30:00'],
  ['date', '2026/1/5 下午 3:04:05', '2026-01-05 15:04:05'],
  ['date', '20260105093000', '2026-01-05 09:30:00'],
  ['date', '2026-01-05T09:30:00.500+08:00', '2026-01-05 09:30:00.500+08:00'],
  ['date', '25/1/2026', '2026-01-25'],
  ['date', '1/25/2026 12:05 AM', '2026-01-25 00:05:00'],
  ['date', '05-Jan-2026', '2026-01-05'],
  ['date', 'March 5, 2026', '2026-03-05'],
  ['date', '', null],
  ['decimal', '1,200.50', '1200.50'],
  ['decimal', '¥1,200', '1200'],
  ['decimal', '-￥ 1，200.5', '-1200.5'],
  ['decimal', '¥-3', '-3'],
  ['decimal', '(1,200.00)', '-1200.00'],
  ['decimal', '+007.元', '7'],
  ['decimal', '.5-', '-0.5'],
  ['decimal', '12.5%', '0.125'],
  ['decimal', '1.5E-7', '0.00000015'],
  ['decimal', '12345678901234567890.123456789', '12345678901234567890.123456789'],
  ['decimal', '--', null],
  ['integer', '1,200.00', 1200],
  ['boolean', '是', true],
  ['boolean', 'FALSE', false],
  ['id', '0012', '0012'],
  ['id', '', ''],
  ['json', '[1]', [1]],
])('a %s typed as %j reads as %j', async (type, text, value) => {
  expect(await typed(type, text)).toEqual(value);
});

test.each([
  ['date', '01/02/2026', 'Set "dateOrder"'],
  ['date', '26/1/5', 'whole year'],
  ['date', '2026-02-30', 'not a date'],
  ['date', '2026-01-051', 'not a date'],
  ['date', '2026-01-05 25:00', 'not a date'],
  ['date', '5 Foo 2026', 'not a date'],
  ['date', '46027', 'not a date'],
  ['decimal', '1,5', `set "decimalMark" to ','`],
  ['decimal', '1.200,50', 'decimalMark'],
  ['decimal', '0,125', 'decimalMark'],
  ['decimal', '1.2万', 'not a number'],
  ['decimal', '10²', 'not a number'],
  ['decimal', '¥', 'not a number'],
  ['integer', '1.5', 'not a whole number'],
  ['integer', '1900000000000000001', "'id'"],
  ['boolean', 'maybe', 'neither'],
])('a %s typed as %j is refused, with its place', async (type, text, cure) => {
  const error = await typed(type, text).catch((thrown) => thrown);
  expect(error).toMatchObject(refusal(`row 2: "value" holds "${text}"`));
  expect(error.message).toContain(cure);
});

test('options settle what is ambiguous', async () => {
  expect(await typed('date', '01/02/2026', { dateOrder: 'dmy' })).toBe('2026-02-01');
  expect(await typed('date', '01/02/2026', { dateOrder: 'mdy' })).toBe('2026-01-02');
  await expect(typed('date', '25/1/2026', { dateOrder: 'mdy' })).rejects.toMatchObject(refusal('not a date'));
  for (const text of ['1,200', '1.200'])
    await expect(typed('decimal', text, { delimiter: ';' })).rejects.toMatchObject(
      refusal('Set "decimalMark"'),
    );
  expect(await typed('decimal', '1.200', { delimiter: ';', decimalMark: ',' })).toBe('1200');
  expect(await typed('decimal', '1.200,5', { decimalMark: ',' })).toBe('1200.5');
});

test("a workbook's own dates and numbers, typed ones and NDJSON all read alike", async () => {
  const options = { fields: { id: 'id', at: 'date', qty: 'decimal' } };
  const record = { id: '7', at: '2026-01-05', qty: '1200.5' };
  const sheet = [
    ['ID', 'At', 'Qty'],
    [7, { v: 46027, format: 14 }, 1200.5],
    ['7', '2026/1/5', '1,200.5'],
  ];
  expect(await read(scratch('a.xlsx', await zipOf(workbookOf({ S: sheet }))), options)).toEqual([
    record,
    record,
  ]);
  expect(await read(scratch('a.ndjson', '{"id":7,"at":"2026/1/5","qty":1200.5}'), options)).toEqual([record]);
});

test('declares the types to the run, and insists on their columns', async () => {
  expect(fileSource('a.csv', { fields: { qty: 'decimal' } }).fields).toEqual({ qty: 'decimal' });
  await expect(
    read(scratch('a.csv', 'sku,qty\nA,1\n'), { fields: { qyt: 'decimal' } }),
  ).rejects.toMatchObject(refusal('qyt'));
  expect(() => fileSource('a.csv', { fields: { qty: 'number' } })).toThrow(/qty.*decimal/);
});
