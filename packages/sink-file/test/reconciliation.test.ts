import { readAll } from '@sync/core';
import { fileSource, saveReconciliation, summarizeReconciliation } from '@sync/sink-file';
import { expect, test } from 'vitest';
import { quantityCell } from '../src/reconciliation/cells.ts';
import { scratch } from './files.ts';

const nothing = {
  matched: 0,
  onlyLeft: [],
  onlyRight: [],
  different: [],
  duplicates: [],
  unkeyed: [],
  totals: { left: { records: 0, sums: {} }, right: { records: 0, sums: {} } },
  compared: [],
};

const result = {
  matched: 40,
  onlyLeft: [{ key: ['B1', '007'], values: { qty: '1234567890.1234567891' } }],
  onlyRight: [{ key: ['B2', '=1+1'], values: { qty: '' } }],
  different: [
    { key: ['B3', 'A'], fields: [{ field: 'qty', left: '5', right: '5.25', difference: '-0.25' }] },
    { key: ['B4', 'A'], fields: [{ field: 'qty', left: '5', right: 'N/A', unreadable: 'right' }] },
  ],
  duplicates: [
    { key: ['B5', 'A'], leftCount: 0, rightCount: 2, left: [], right: [{ qty: '1' }, { qty: '2' }] },
  ],
  unkeyed: [
    {
      side: 'right',
      position: 9,
      code: 'LOOKUP_MISSED',
      reason: 'No W9',
      values: { qty: '3' },
      record: { sku: 'W9' },
    },
  ],
  totals: { left: { records: 43, sums: { qty: '100.5' } }, right: { records: 46, sums: { qty: '99' } } },
  compared: [{ field: 'qty', quantity: true }],
};

const wording = {
  names: { left: 'ERP', right: 'WMS' },
  keyHeadings: ['Bill', 'Item'],
  fieldHeadings: { qty: 'Quantity' },
};

/** Saves a workbook, and gives a function that reads one of its sheets. */
async function saved(result, wording?) {
  const path = scratch('report.xlsx');
  await saveReconciliation(result, path, wording);
  return (sheet) => readAll(fileSource(path, { sheet }));
}

test('the summary counts each kind of difference, and gives the totals', async () => {
  const rows = await (await saved(result, wording))('Summary');
  expect(rows.map((row) => [row['ERP compared with WMS'], row.Count])).toEqual([
    ['6 to check.', ''],
    ['Agree', '40'],
    ['Only in ERP', '1'],
    ['Only in WMS', '1'],
    ['Different', '2'],
    ['Entered more than once', '1'],
    ['Not identified', '1'],
    ['Records in ERP', '43'],
    ['Records in WMS', '46'],
    ['Total Quantity in ERP', '100.5'],
    ['Total Quantity in WMS', '99'],
  ]);
});

test('each kind of difference has its sheet, where codes and long decimals stay as written', async () => {
  const read = await saved(result, wording);
  const cells = async (sheet) => (await read(sheet)).map(Object.values);
  expect(await read('1 Only in ERP')).toEqual([
    { bill: 'B1', item: '007', quantity: '1234567890.1234567891' },
  ]);
  expect(await cells('2 Only in WMS')).toEqual([['B2', '=1+1', '(blank)']]);
  expect(await cells('3 Different')).toEqual([
    ['B3', 'A', 'Quantity', '5', '5.25', '-0.25', 'WMS has more'],
    ['B4', 'A', 'Quantity', '5', 'N/A', '', 'WMS: blank or not a number'],
  ]);
  expect(await cells('4 Entered more than once')).toEqual([
    ['B5', 'A', 'ERP', '0', ''],
    ['B5', 'A', 'WMS', '2', '1'],
    ['B5', 'A', 'WMS', '2', '2'],
  ]);
  expect(await cells('5 Not identified')).toEqual([
    ['WMS', '9', '3', 'The code is not in the mapping table', '{"sku":"W9"}', 'No W9'],
  ]);
});

test('a quantity is a number only if Excel keeps its every digit', () => {
  expect(['-0.25', '120', '0.1234567890123456', 'N/A'].map(quantityCell)).toEqual([
    -0.25,
    120,
    '0.1234567890123456',
    'N/A',
  ]);
});

test('a value too long for a cell is cut, in a Chinese workbook too', async () => {
  const different = [{ key: 'a', fields: [{ field: 'note', left: 'x'.repeat(40_000) }] }];
  const [row] = await (await saved({ ...nothing, different }, { language: 'zh' }))('3 不一致');
  expect(row).toMatchObject({ 编号: 'a', 项目: 'note', 左方: `${'x'.repeat(32_766)}…`, 右方: '（空白）' });
});

test('refuses another kind of file, and a result that was not awaited', async () => {
  await expect(saveReconciliation(result, scratch('report.csv'))).rejects.toThrow('.xlsx');
  expect(() => summarizeReconciliation(Promise.resolve(result))).toThrow('awaited');
});

test('the text summary leaves out what was not found', () => {
  expect(summarizeReconciliation({ ...result, duplicates: [], unkeyed: [], onlyRight: [] }, wording)).toBe(
    `ERP compared with WMS: 3 to check.
Agree: 40
Only in ERP: 1
Different: 2
Total Quantity in ERP: 100.5
Total Quantity in WMS: 99`,
  );
});

test('two empty sides are not called an agreement', () => {
  expect(summarizeReconciliation(nothing)).toContain('nothing was compared');
  expect(summarizeReconciliation({ ...nothing, matched: 1 }, { language: 'zh' })).toContain('全部一致');
});
