import {
  chmodSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { createSync, defineStrategy, fromRecords, memoryStore } from '@sync/core';
import { fileSink, fileSource } from '@sync/sink-file';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { openPromise } from 'yauzl';
import { fileLimits } from '../src/disk/limits.ts';
import { excelLimits } from '../src/excel.ts';
import { changesOf, contextOf, read, scratch, write } from './files.ts';

async function partOf(path, name) {
  const zip = await openPromise(path);
  for await (const entry of zip.eachEntry()) {
    if (entry.fileName === name) return await text(await zip.openReadStreamPromise(entry));
  }
}

describe.each(['csv', 'xlsx', 'ndjson'])('a %s file', (extension) => {
  const name = `items.${extension}`;

  test('reads back any text unchanged', async () => {
    const pieces = [
      ...`'"\`=+-@,;|\t\r\n \u3000\ufeff\0\x1b<&_0129.E螺😀`,
      '_x0041_',
      'mar',
      '="',
      'sep=',
      '1.9E+18',
    ];
    const anyText = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 5 });
    const records = fc
      .sample(anyText, { seed: 4, numRuns: 20_000 })
      .map((value, index) => ({ id: `r${index}`, value }));
    const path = scratch(name);
    await write(path, records);
    expect(await read(path, { key: 'id' })).toEqual(records);
  });

  test('keeps field names that are awkward for a header or an object', async () => {
    const records = [
      JSON.parse(
        '{"FNumber":"a","FSEQ":"1","=x":"b","__proto__":"c","a,b":"d","id":"e","ID":"f","ERP编码":"g"}',
      ),
    ];
    const path = scratch(name);
    await write(path, records);
    expect(JSON.stringify(await read(path))).toBe(JSON.stringify(records));
  });

  test('is made with its folder, and holds only the chosen columns', async () => {
    const path = join(scratch('new'), 'deeper', name.toUpperCase());
    await write(path, [{ a: 'x', b: 'y', c: 'z' }], { columns: ['c', 'a'] });
    expect(JSON.stringify(await read(path))).toBe('[{"c":"z","a":"x"}]');
  });

  test.each(['fails', 'is aborted'])(
    'stays as it was, with nothing beside it, if the write %s',
    async (how) => {
      const path = scratch(name);
      await write(path, [{ code: 'old' }]);
      const stop = new AbortController();
      const failure = new Error('stopped');
      let closed = false;
      const batches = async function* () {
        try {
          yield changesOf(Array(5000).fill({ code: 'new' }));
          expect(await read(path)).toEqual([{ code: 'old' }]);
          if (how === 'fails') throw failure;
          stop.abort(failure);
          for (;;) yield changesOf(Array(5000).fill({ code: 'new' }));
        } finally {
          closed = true;
        }
      };
      await expect(fileSink(path).replace(batches(), contextOf(['code'], stop.signal))).rejects.toBe(failure);
      expect(await read(path)).toEqual([{ code: 'old' }]);
      expect(readdirSync(dirname(path))).toEqual([name]);
      expect(closed).toBe(true);
    },
  );
});

test('guards a CSV file against what Excel would evaluate or rewrite, and nothing else', async () => {
  const cases = [
    ['螺栓', '螺栓'],
    ['0012', '"0012\t"'],
    ['1900000000000000001', '"1900000000000000001\t"'],
    ['1234567890.1234567891', '"1234567890.1234567891\t"'],
    ['1-2', '"1-2\t"'],
    ['12E3', '"12E3\t"'],
    ['MAR-01', '"MAR-01\t"'],
    ['=1+1', "'=1+1"],
    [' @SUM(A1)', "' @SUM(A1)"],
    ['-2+3', "'-2+3"],
    ['-12.50', '-12.50'],
    [-3, '-3'],
    [1e-7, '0.0000001'],
    ['2026-01-05 09:30:00', '2026-01-05 09:30:00'],
    [{ lines: [1] }, '"{""lines"":[1]}"'],
  ];
  const path = scratch('items.csv');
  await write(
    path,
    cases.map(([value]) => ({ value })),
  );
  expect(readFileSync(path, 'utf8')).toBe(
    `\ufeffvalue\r\n${cases.map(([, cell]) => `${cell}\r\n`).join('')}`,
  );
});

test('writes text as text in a workbook, and numbers as numbers if Excel holds them', async () => {
  const path = scratch('items.xlsx');
  await write(path, [{ a: '=1+1', b: '0012', c: 12.5, d: 2 ** 53 - 1, e: true, f: null }], {
    sheet: '物料/A',
  });
  const sheet = await partOf(path, 'xl/worksheets/sheet1.xml');
  const cells = [...sheet.matchAll(/<c r=".2"(?: s="\d")?(?: t="(\w+)")?>(?:<is><t>|<v>)([^<]*)/g)];
  expect(cells.map(([, type, value]) => [type, value])).toEqual([
    ['inlineStr', '=1+1'],
    ['inlineStr', '0012'],
    [undefined, '12.5'],
    ['inlineStr', '9007199254740991'],
    ['b', '1'],
  ]);
  expect(sheet).toContain('state="frozen"');
  expect(await partOf(path, 'xl/workbook.xml')).toContain('name="物料_A"');
});

test('writes each field to a workbook as the kind of cell that its type calls for', async () => {
  const cases = [
    ['id', 12, 'inlineStr', '12'],
    ['id', '0012', 'inlineStr', '0012'],
    ['string', '12.50', 'inlineStr', '12.50'],
    ['decimal', '-1200.50', undefined, '-1200.5'],
    ['decimal', '1234567890.1234567891', 'inlineStr', '1234567890.1234567891'],
    ['integer', '7', undefined, '7'],
    ['date', '2026-01-05', undefined, '2026-01-05'],
    ['date', '2026-01-31T20:00:01', undefined, '2026-01-31 20:00:01'],
    ['date', '2026-01-31 23:59:59.517', undefined, '2026-01-31 23:59:59.517'],
    ['date', '2026-01-31T20:00:00+08:00', 'inlineStr', '2026-01-31T20:00:00+08:00'],
    ['date', '1900-01-01', 'inlineStr', '1900-01-01'],
  ];
  const fields = cases.map(([type], index) => ({ name: `f${index}`, type }));
  const batches = async function* () {
    yield changesOf([Object.fromEntries(cases.map(([, value], index) => [`f${index}`, value]))]);
  };
  const path = scratch('items.xlsx');
  await fileSink(path).replace(batches(), { ...contextOf([]), fields });
  const cells = (await partOf(path, 'xl/worksheets/sheet1.xml')).matchAll(
    /<c r=".2"(?: s="\d")?(?: t="(\w+)")?>/g,
  );
  expect([...cells].map(([, kind]) => kind)).toEqual(cases.map(([, , kind]) => kind));
  expect(Object.values((await read(path))[0])).toEqual(cases.map(([, , , text]) => text));
});

test('has one place however it is reached, and a checksum that follows the bytes', async () => {
  const path = scratch('items.csv');
  symlinkSync(dirname(path), join(dirname(path), 'link'));
  const sink = fileSink(path);
  expect(fileSink(join(dirname(path), 'link', 'items.csv')).locate()).toBe(sink.locate());
  expect(fileSink(path, { columns: ['a'] }).locate()).not.toBe(sink.locate());
  const checksums = [await sink.checksum()];
  for (const content of ['a', 'b', 'a']) {
    writeFileSync(path, content);
    checksums.push(await sink.checksum());
  }
  expect(checksums.map((checksum) => checksums.indexOf(checksum))).toEqual([0, 1, 2, 1]);
});

test('a full run writes an edited file again, with the types that its source declared', async () => {
  const source = fileSource(scratch('in.csv', 'sku,at,amount\n007,2026/1/5,"¥1,200.50"\n'), {
    key: 'sku',
    fields: { sku: 'id', at: 'date', amount: 'decimal' },
  });
  const path = scratch('out.xlsx');
  const items = defineStrategy({ name: 'items', source, sink: fileSink(path) });
  const sync = createSync({ store: memoryStore(), strategies: [items] });
  await sync.run(items);
  await write(path, [{ sku: 'edited' }]);
  await sync.run(items, { mode: 'full' });
  expect(await read(path)).toEqual([{ sku: '007', at: '2026-01-05', amount: '1200.5' }]);
  expect(await partOf(path, 'xl/worksheets/sheet1.xml')).toContain('<v>46027</v>');
});

test('sets aside a record that is too long for an Excel cell, and writes the rest', async () => {
  const path = scratch('items.xlsx');
  const longest = { note: '长'.repeat(32_767) };
  const { rejected } = await write(path, [longest, { note: 'x'.repeat(32_768) }]);
  expect(rejected).toEqual([
    { key: 'k1', reason: expect.stringContaining('"note" is longer than the 32767') },
  ]);
  expect(await read(path)).toEqual([longest]);
});

test("carries rows past Excel's last on in another sheet, and reads them back as one table", async () => {
  expect(excelLimits.rows).toBe(2 ** 20);
  const limit = vi.spyOn(excelLimits, 'rows', 'get').mockReturnValue(1000);
  onTestFinished(() => limit.mockRestore());
  const path = scratch('long.xlsx');
  const records = Array.from({ length: 1001 }, (_, row) => ({ n: String(row + 1) }));
  await write(path, records);
  expect(await read(path, { sheet: 'items (part 2)' })).toEqual([{ n: '1000' }, { n: '1001' }]);
  expect(await read(path)).toEqual(records);
});

test('starts another sheet before one grows too large to be read back', async () => {
  const limit = vi.spyOn(fileLimits, 'sheetBytes', 'get').mockReturnValue(4 * 2 ** 20);
  onTestFinished(() => limit.mockRestore());
  const path = scratch('wide.xlsx');
  const records = Array.from({ length: 2000 }, (_, row) => ({ note: `${row}${'长'.repeat(1000)}` }));
  await write(path, records);
  expect(await read(path)).toEqual(records);
});

test('gives no sheet the name that Excel keeps for itself', async () => {
  const path = scratch('items.xlsx');
  await write(path, [{ code: 'A' }], { sheet: 'history' });
  expect(await partOf(path, 'xl/workbook.xml')).toContain('name="history_"');
  expect(await read(path, { sheet: 'history' })).toEqual([{ code: 'A' }]);
});

test('writes no blank line for a CSV record of one empty cell, which other programs would skip', async () => {
  const path = scratch('items.csv');
  await write(path, [{ code: null }, { code: 'A' }]);
  expect(readFileSync(path, 'utf8')).toBe('\ufeffcode\r\n""\r\nA\r\n');
});

test('refuses two strategies that write one file, whatever their options and the way to it', () => {
  const path = scratch('items.xlsx');
  const folder = dirname(path);
  symlinkSync(folder, join(folder, 'link'));
  const source = fromRecords(() => [{ code: 'A' }], { key: (row) => row.code });
  const beside = (other) => () => {
    const strategies = [fileSink(path), other].map((sink, n) =>
      defineStrategy({ name: `s${n}`, source, sink }),
    );
    createSync({ store: memoryStore(), strategies });
  };
  for (const other of [
    fileSink(path, { sheet: 'other' }),
    fileSink(path, { columns: ['code'] }),
    fileSink(join(folder, 'link', 'items.xlsx')),
  ]) {
    expect(beside(other)).toThrow('"s0" and "s1" would overwrite each other');
  }
  expect(beside(fileSink(join(folder, 'other.xlsx')))).not.toThrow();
});

test('writes through a link and keeps the rights of the old file', async () => {
  const path = scratch('real.csv', 'old');
  const link = join(dirname(path), 'link.csv');
  chmodSync(path, 0o600);
  symlinkSync(path, link);
  await write(link, [{ code: 'new' }]);
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect(statSync(path).mode & 0o777).toBe(0o600);
  expect(await read(path)).toEqual([{ code: 'new' }]);
});

test('clears away the draft of a killed process, and no other file', async () => {
  const path = scratch('items.csv');
  for (const name of ['.items.csv.0123456789ab.tmp', '.items.csv.notes.tmp']) {
    writeFileSync(join(dirname(path), name), '');
    utimesSync(join(dirname(path), name), 1, 1);
  }
  await write(path, [{ code: 'A' }]);
  expect(readdirSync(dirname(path)).sort()).toEqual(['.items.csv.notes.tmp', basename(path)]);
});

test('names the path that it cannot write', async () => {
  const path = join(scratch('file', ''), 'items.csv');
  await expect(write(path, [{ code: 'A' }])).rejects.toMatchObject({
    code: 'SINK_FAILED',
    message: expect.stringContaining(path),
  });
});

test('refuses an unknown format or option at once', () => {
  expect(() => fileSink('items.xls')).toThrow('Excel can save an .xls file as .xlsx');
  expect(() => fileSink('items.csv', { colums: [] })).toThrow('Its options are columns, sheet');
  expect(() => fileSource('items.csv', { encoding: 'ansi' })).toThrow('encoding: expected an encoding');
});
