import { expect, test } from 'vitest';
import { read, scratch, workbookOf, zipOf } from './files.ts';

const refusal = (text, code = 'BAD_FILE') => ({ code, message: expect.stringContaining(text) });
const readParts = async (parts, options?) => read(scratch('a.xlsx', await zipOf(parts)), options);
const readCell = async (cell, settings?) =>
  (await readParts(workbookOf({ S: [['value'], [cell]] }, settings)))[0].value;

const table = [
  ['sku', 'qty'],
  ['A', 1],
];
const records = [{ sku: 'A', qty: '1' }];

test.each([
  [{ v: 12, format: '000000' }, '000012'],
  [{ v: 12, format: '"SP"00000' }, 'SP00012'],
  [{ v: 1200.505, format: '#,##0.00' }, '1200.505'],
  [{ v: 0.125, format: '0%' }, '0.125'],
  [{ v: '6.901234567892E12' }, '6901234567892'],
  [{ v: '1E-7' }, '0.0000001'],
  [{ v: '1.1000000000000001' }, '1.1'],
  [{ v: '0.30000000000000004', f: '0.1+0.2' }, '0.3'],
  [{ v: '12345678901234.56' }, '12345678901234.56'],
  [{ v: '1900000000000000001' }, '1900000000000000001'],
  [{ v: 46027, format: 14 }, '2026-01-05'],
  [{ v: 46027, format: 31 }, '2026-01-05'],
  [{ v: 46027.395833333336, format: 'yyyy"年"m"月"d"日" h:mm' }, '2026-01-05 09:30:00'],
  [{ v: 46027.395834757, format: 'yyyy-mm-dd hh:mm:ss.000' }, '2026-01-05 09:30:00.123'],
  [{ v: 0.5, format: 20 }, '12:00:00'],
  [{ v: 0.5, format: 55 }, '12:00:00'],
  [{ v: 1.5, format: '[h]' }, '36:00:00'],
  [{ v: -1.5, format: '[h]:mm' }, '-36:00:00'],
  [{ v: -0.1, format: '[h]:mm' }, '-02:24:00'],
  [{ v: 'n/a', format: '[h]:mm' }, 'n/a'],
  [{ v: 123456789, format: '0\\.00,,"亿"' }, '123456789'],
  [{ v: 0, format: '00;-00;' }, '0'],
  [{ v: 1, t: 'b' }, 'true'],
  [{ v: '007', t: 'str', f: 'TEXT(7,0)' }, '007'],
  [{ v: 12, t: 'inlineStr', is: '0012' }, '0012'],
  [{ v: '0012', t: 'inlineStr' }, '0012'],
  [{ v: 12, is: 'twelve' }, '12'],
  [{ is: '0012' }, '0012'],
  [{ v: '0x1A' }, '0x1A'],
  [{ v: '\n 12 \n' }, '12'],
  ['a\r\nb&#13;c', 'a\nb\rc'],
  ['<t><![CDATA[a<b]]></t>', 'a<b'],
  [' A001\u3000', 'A001'],
  ['<r><t>螺</t></r><r><t>栓&#128512;</t></r><rPh><t>luo</t></rPh>', '螺栓😀'],
])('reads the cell %j as %j', async (cell, text) => {
  expect(await readCell(cell)).toBe(text);
});

test('reads a value of only spaces as empty, not as 0 or as the first shared string', async () => {
  const parts = workbookOf({
    S: [
      ['sku', 'a', 'b'],
      ['A', { v: ' ' }, { v: ' ', t: 's' }],
    ],
  });
  expect(await readParts(parts)).toEqual([{ sku: 'A', a: '', b: '' }]);
});

test('refuses the 0 that a program saved for a formula that it never calculated', async () => {
  const parts = workbookOf({ S: [['amount'], [{ f: '2*3', v: 0 }]] });
  expect(await readParts(parts)).toEqual([{ amount: '0' }]);
  parts['xl/workbook.xml'] = parts['xl/workbook.xml'].replace('</sheets>', '$&<calcPr fullCalcOnLoad="1"/>');
  await expect(readParts(parts)).rejects.toMatchObject(refusal('formula with no result'));
});

test('leaves out a total and a merged note under a long table', async () => {
  const rows = Array.from({ length: 150 }, (_, row) => [`A${row}`, 1]);
  const sheet = [table[0], ...rows, ['合计', 150], ['说明：每日更新']];
  expect(await readParts(workbookOf({ S: sheet }, { merged: ['A153:B155'] }))).toHaveLength(150);
});

test('counts days from 1904 where the workbook does', async () => {
  expect(await readCell({ v: 44565, format: 14 }, { date1904: true })).toBe('2026-01-05');
});

test.each([
  [{ v: '1.9E+18' }, 'holds 1.9E+18, a long number'],
  [{ v: '6222021234567890', format: '0' }, 'holds 6222021234567890, a long number'],
  [{ v: '#N/A', t: 'e' }, 'holds the error #N/A'],
  [{ f: 'B1*2' }, 'holds a formula with no result'],
])('refuses the cell %j, saying where it is', async (cell, problem) => {
  await expect(readCell(cell)).rejects.toMatchObject(refusal(`sheet "S", row 2: column A ${problem}`));
});

test('passes over a merged title, but refuses a value merged over rows', async () => {
  const sheet = { S: [['库存表'], [], ...table, [null, 2]] };
  expect(await readParts(workbookOf(sheet, { merged: ['A1:B2'] }))).toHaveLength(2);
  await expect(readParts(workbookOf(sheet, { merged: ['A4:A5'] }))).rejects.toMatchObject(refusal('A4:A5'));
});

test('leaves out the total of a table under a merged title', async () => {
  const parts = workbookOf({ S: [['库存表'], [], ...table, ['合计', 1]] }, { merged: ['A1:B2'] });
  expect(await readParts(parts)).toEqual(records);
});

test('finds the one table among a cover, an empty sheet and a hidden one', async () => {
  const sheets = { Cover: [['说明'], ['每日更新']], Empty: [], Old: [table[0], ['Z', 9]], Stock: table };
  expect(await readParts(workbookOf(sheets, { hidden: ['Old'] }))).toEqual(records);
});

test('takes the sheet that is named or that has the key, and otherwise asks', async () => {
  const parts = workbookOf({ Units: [['unit', 'name']], Stock: table });
  expect(await readParts(parts, { sheet: 'STOCK' })).toEqual(records);
  expect(await readParts(parts, { key: (row) => row.sku })).toEqual(records);
  await expect(readParts(parts)).rejects.toMatchObject(refusal('Set "sheet" to one of ["Units","Stock"]'));
  await expect(readParts(parts, { sheet: 'Other' })).rejects.toMatchObject(refusal('no sheet "Other"'));
});

test('keeps Chinese whole across chunks', async () => {
  const names = Array.from({ length: 5000 }, (_, index) => `不锈钢螺栓𠮷${index}`);
  const rows = await readParts(workbookOf({ S: [['name'], ...names.map((name) => [name])] }));
  expect(rows.map(({ name }) => name)).toEqual(names);
});

test('refuses a file that is cut short, damaged or no workbook', async () => {
  const parts = workbookOf({ S: table });
  const bytes = await zipOf(parts, { compress: false });
  const sheet = parts['xl/worksheets/s0.xml'];
  for (const content of [
    bytes.subarray(0, -30),
    Buffer.from(bytes.toString('latin1').replace('<t>A</t>', '<t>B</t>'), 'latin1'),
    await zipOf({ ...parts, 'xl/worksheets/s0.xml': sheet.slice(0, sheet.indexOf('<row r="2"')) }),
    await zipOf({ 'a.txt': 'x' }),
    'sku,qty\n',
  ]) {
    await expect(read(scratch('a.xlsx', content))).rejects.toMatchObject(refusal('Save it again'));
  }
});

test('refuses a zip bomb, whether or not it declares its size', async () => {
  const sheet = `<worksheet>${'<row/>'.repeat(3_000_000)}</worksheet>`;
  const bytes = await zipOf({ ...workbookOf({ S: table }), 'xl/worksheets/s0.xml': sheet });
  await expect(read(scratch('a.xlsx', bytes))).rejects.toMatchObject(refusal('zip bomb', 'LIMIT_EXCEEDED'));
  // The unpacked size, in the first entry of the central directory.
  bytes.writeUInt32LE(1000, bytes.indexOf('PK\x01\x02') + 24);
  await expect(read(scratch('a.xlsx', bytes))).rejects.toMatchObject(refusal('too many bytes'));
});

test('refuses a value or a row over the limit on records', async () => {
  const parts = workbookOf({
    S: [
      ['a', 'b'],
      ['x'.repeat(3 * 2 ** 20), { v: 2, t: 's' }],
    ],
  });
  await expect(readParts(parts)).rejects.toMatchObject(refusal('Row 2', 'LIMIT_EXCEEDED'));
  await expect(readCell('x'.repeat(5 * 2 ** 20))).rejects.toMatchObject(refusal('4 MiB', 'LIMIT_EXCEEDED'));
});
