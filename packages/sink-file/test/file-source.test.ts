import { appendFileSync, truncateSync } from 'node:fs';
import { fileSource } from '@sync/sink-file';
import { describe, expect, test } from 'vitest';
import { read, scratch } from './files.ts';

const refusal = (text, code = 'BAD_FILE') => ({ code, message: expect.stringContaining(text) });
const csv = (content, options?) => read(scratch('stock.csv', content), options);

describe('a CSV file', () => {
  const stock = [
    { sku_id: '0012', name: '螺栓', qty: '1.50' },
    { sku_id: '1900000000000000001', name: 'Nut', qty: '3' },
  ];
  const clean = 'sku_id,name,qty\n0012,螺栓,1.50\n1900000000000000001,Nut,3\n';

  test.each(
    Object.entries({
      'nothing special': clean,
      'a byte-order mark and Windows line ends': `\ufeff${clean.replaceAll('\n', '\r\n')}`,
      'no last line end': clean.trim(),
      semicolons: clean.replaceAll(',', ';'),
      tabs: clean.replaceAll(',', '\t'),
      'a declared separator': `sep=~\n${clean.replaceAll(',', '~')}`,
      'a title and a date line': `库存表,,\n导出时间,2026-01-05,\n\n${clean}`,
      'a title with a comma, over semicolons': `Stock, by item\n${clean.replaceAll(',', ';')}`,
      'empty rows': clean.replaceAll('\n', '\n,,\n\n'),
      'empty columns round it': clean.replace(/^.+$/gm, ',$&,,'),
      padding: clean.replaceAll(',', ' , '),
      'full-width and no-break padding': clean.replaceAll(',', '\u00a0,\u3000'),
      'headings in capitals': clean.replace('sku_id,name,qty', 'SKU_ID,NAME,QTY'),
      'headings as words': clean.replace('sku_id,name,qty', 'Sku Id,Name,Qty'),
      'a total': `${clean}合计,,4.5\n`,
      "other programs' guards": clean.replace('0012', '="0012"').replace('1900', "'1900"),
    }),
  )('reads the same with %s', async (_, content) => {
    for (const key of [undefined, 'sku_id', (row) => row.sku_id])
      expect(await csv(content, { key })).toEqual(stock);
  });

  test('spells fields as the host does, and answers in any letter case', async () => {
    expect(await csv('sku,Qty\nA,1\n', { key: (row) => row.SKU })).toEqual([{ SKU: 'A', Qty: '1' }]);
    expect(await csv('x,FNUMBER\n1,A\n', { columns: ['FNumber'] })).toEqual([{ FNumber: 'A' }]);
    expect((await csv('SKU,Unit Name\nA,个\n'))[0]['Unit Name']).toBe('个');
  });

  test('finds a header of two columns under remarks as wide as it is', async () => {
    const content = '仓库：,上海\n日期：2026-01-05,制表：仓管\nERP编码,仓库编码\nA,W1\n';
    expect(await csv(content)).toEqual([{ ERP编码: 'A', 仓库编码: 'W1' }]);
  });

  test('keeps a quote that stands for inches', async () => {
    expect(await csv('sku,size\nA,1/2"\nB,3/4"\n')).toEqual([
      { sku: 'A', size: '1/2"' },
      { sku: 'B', size: '3/4"' },
    ]);
  });

  test('is not misled by a table inside a value', async () => {
    const note = 'a;b\n'.repeat(20);
    expect(await csv(`sku,note\nA,"${note}"\n`)).toEqual([{ sku: 'A', note }]);
  });

  test('keeps a record named Total that is no sum', async () => {
    expect(await csv('brand,qty\nShell,1\nTotal,5\n')).toHaveLength(2);
  });

  test('decodes GBK when told to, and otherwise names the option', async () => {
    const gbk = Buffer.concat([Buffer.from('name\n'), Buffer.from('c2ddcba8', 'hex')]);
    expect(await csv(gbk, { encoding: 'gbk' })).toEqual([{ name: '螺栓' }]);
    await expect(csv(gbk)).rejects.toMatchObject(refusal('Set "encoding"'));
  });

  test('keeps Chinese whole across chunks', async () => {
    const rows = await csv(`name\n${'螺栓𠮷\n'.repeat(30_000)}`);
    expect(rows).toEqual(Array(30_000).fill({ name: '螺栓𠮷' }));
  });

  test('keys a row on its content, not its place, and keeps identical rows', async () => {
    const keysOf = async (content) => (await csv(content)).map(fileSource('any.csv').key);
    const [a, b, twin] = await keysOf('sku,qty\nA,1\nB,1\nA,1\n');
    expect([a === b, a === twin]).toEqual([false, true]);
    expect(await keysOf('qty,sku\n1,B\n1,A\n')).toEqual([b, a]);
    expect(fileSource('any.csv', { key: ['bill', 'sku'] }).key({ sku: 'A', bill: 'B1' })).toEqual([
      'B1',
      'A',
    ]);
  });

  test.each([
    ['a mangled code', 'sku,qty\nA,1\n1.9E+18,2\n', 'row 3: column A holds 1.9E+18'],
    ['an unquoted separator', 'sku,name\nA,x\nB,Nut, hex\nC,y\n', 'row 3: ["B","Nut","hex"]'],
    ['a separator in a single column', 'name\nA\nB\nC\nNut, hex\n', 'row 5: ["Nut","hex"]'],
    ['a last row cut short', 'sku,name,qty\nA,x,1\nB,y', 'cut short'],
    ['a quote that the next row closes', 'sku,name\nA,"x\nB,"y"\nC,z\n', 'line 3: Invalid Closing Quote'],
    ['an open quote', 'sku,name\nA,"x\nB,y\n', 'Quote Not Closed'],
    ['a character cut in half', Buffer.from('sku\n螺').subarray(0, -1), 'cut short'],
    ['two columns of one name', 'sku,qty,qty\nA,1,2\n', 'two columns are headed "qty"'],
    ['a value with no heading', 'sku,,qty\nA,x,1\n', 'row 2: column B holds "x" but has no heading'],
    ['no header', '0012,5\n0013,6\n', 'does not look like a header'],
    ['two likely separators', 'sku;qty,kg\nA;1,5\n', 'Set "delimiter"'],
    ['no bytes', '', 'is empty'],
    ['only empty rows', '\n,,\n', 'holds nothing'],
  ])('is refused with %s', async (_, content, message) => {
    await expect(csv(content)).rejects.toMatchObject(refusal(message));
  });

  test('is refused without the column of its key', async () => {
    await expect(csv('code,qty\nA,1\n', { key: 'sku' })).rejects.toMatchObject(refusal('["code","qty"]'));
  });

  test('is read in spite of a bad column that "columns" leaves out', async () => {
    expect(await csv('sku,phone,\nA,8.6138E+12,x\n', { columns: ['sku'] })).toEqual([{ sku: 'A' }]);
  });

  test('fails if it changes while it is read', async () => {
    const path = scratch('stock.csv', 'sku\nA\n');
    const pages = fileSource(path).read({ signal: new AbortController().signal });
    await pages.next();
    appendFileSync(path, 'B\n');
    await expect(pages.next()).rejects.toMatchObject(refusal('changed', 'INCOMPLETE_READ'));
  });
});

describe('an NDJSON file', () => {
  test('keeps every digit, and skips empty lines', async () => {
    const path = scratch(
      'a.ndjson',
      '\ufeff{"id":1900000000000000001,"n":1.5}\r\n\n{"id":2,"n":1234567890.1234567891}',
    );
    expect(await read(path, { key: 'id' })).toEqual([
      { id: '1900000000000000001', n: 1.5 },
      { id: 2, n: '1234567890.1234567891' },
    ]);
  });

  test.each(['{"id":', '[1]', 'null'])('names the line that holds %s', async (line) => {
    await expect(read(scratch('a.jsonl', `{"id":1}\n${line}`))).rejects.toMatchObject(refusal('line 2'));
  });
});

describe.each(['csv', 'xlsx', 'ndjson'])('a %s file', (extension) => {
  test('that is missing fails', async () => {
    await expect(read(scratch(`a.${extension}`))).rejects.toMatchObject(refusal('no such file'));
  });

  test('over the size limit is refused unread', async () => {
    const path = scratch(`a.${extension}`, '');
    truncateSync(path, 2 ** 31 + 1);
    await expect(read(path)).rejects.toMatchObject(refusal('2048 MiB', 'LIMIT_EXCEEDED'));
  });
});

test.each([
  ['a.csv', 'x', 'a,b'],
  ['a.csv', ',', 'a,b'],
  ['a.ndjson', 'x', '{}'],
])('refuses an endless line in %s, made of "%s"', async (name, filler, first) => {
  const path = scratch(name, `${first}\n${filler.repeat(5 * 2 ** 20)}`);
  await expect(read(path)).rejects.toMatchObject(refusal('4 MiB', 'LIMIT_EXCEEDED'));
});
