import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { truncateSync } from 'node:fs';
import { createServer } from 'node:http';
import { pipeline, Readable } from 'node:stream';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { scratch, workbookOf, zipOf } from '../../packages/sink-file/test/files.ts';
import { bundle } from '../crash/bundle.ts';

const MB = 2 ** 20;
const CAPS = { heapMb: 128, memoryMb: 400, timeMs: 50_000 };

let program: Awaited<ReturnType<typeof bundle>>;
beforeAll(async () => {
  program = await bundle(new URL('./capped.ts', import.meta.url));
});
afterAll(() => program.remove());

/** Syncs the input in a process of its own, which dies if it passes a cap or cannot exit. */
async function syncCapped(kind, input) {
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [`--max-old-space-size=${CAPS.heapMb}`, program.path, kind, input],
    { timeout: CAPS.timeMs },
  );
  const outcome = JSON.parse(stdout);
  expect(outcome.cost.memoryMb).toBeLessThan(CAPS.memoryMb);
  return outcome;
}

const refusal = (words, code = 'LIMIT_EXCEEDED') => ({ code, message: expect.stringContaining(words) });

function* endless(chunk) {
  for (;;) yield chunk;
}

describe('a reply is refused at its first request', () => {
  test.each([
    ['that never ends', {}, () => endless(Buffer.alloc(MB, ' ')), 'over 128 MB'],
    ['that declares a terabyte', { 'content-length': MB * MB }, () => endless(' '), 'over 128 MB'],
    [
      'that unpacks without end',
      { 'content-encoding': 'gzip' },
      () => endless(gzipSync(Buffer.alloc(16 * MB, ' '))),
      'over 128 MB',
    ],
    ['that nests ten million levels', {}, () => ['['.repeat(1e7), ']'.repeat(1e7)], 'more than 64 levels'],
  ])('%s', async (_, headers, body, words) => {
    let requests = 0;
    const server = createServer((_request, response) => {
      requests++;
      pipeline(Readable.from(body()), response.writeHead(200, headers), () => {});
    }).listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    const { error } = await syncCapped('api', `http://127.0.0.1:${server.address().port}`);
    expect(error).toEqual(refusal(words));
    expect(requests).toBe(1);
  });
});

describe('a record is set aside, and its neighbours are stored', () => {
  test.each([
    ['large', 'over 4194304 bytes'],
    ['deep', 'deeper than 64 levels'],
    ['circular', 'deeper than 64 levels'],
    ['deep-keyless', 'key is undefined'],
    ['long-key', 'over 1000 bytes'],
  ])('%s', async (flaw, words) => {
    const { error, created, setAside } = await syncCapped('record', flaw);
    expect({ error, created }).toEqual({ created: 2 });
    expect(setAside).toMatchObject([{ reason: expect.stringContaining(words) }]);
  });
});

describe('a file is refused', () => {
  const SHEET = 'xl/worksheets/s0.xml';
  const book = workbookOf({ Items: [['code'], ['A']] });
  const withSheet = (xml, options?) => zipOf({ ...book, [SHEET]: `<worksheet>${xml}</worksheet>` }, options);

  /** Rewrites the unpacked size that the zip's directory gives for the sheet. */
  async function declaring(bytes, zipping) {
    const zip = await zipping;
    zip.writeUInt32LE(bytes, zip.lastIndexOf(SHEET) - 22);
    return zip;
  }

  test('of 3 GB', async () => {
    const path = scratch('items.csv', 'code\n');
    truncateSync(path, 3072 * MB);
    expect((await syncCapped('file', path)).error).toEqual(refusal('2048 MiB'));
  });

  test.each([
    ['with a quote that is never closed', 'csv', () => `code\n"${'x'.repeat(64 * MB)}`, refusal('4 MiB')],
    ['with a line of separators', 'csv', () => `a,b\n${','.repeat(64 * MB)}`, refusal('4 MiB')],
    ['with no end of line', 'ndjson', () => `{"code":"${'x'.repeat(64 * MB)}`, refusal('4 MiB')],
    ['that nests a million levels', 'ndjson', () => `{"code":${'['.repeat(1e6)}`, refusal('64 levels')],
    ['that is a zip bomb', 'xlsx', () => withSheet('<a/>'.repeat(8 * MB)), refusal('200 times')],
    ['whose sheet unpacks to 3 GB', 'xlsx', () => declaring(3072 * MB, withSheet('')), refusal('2048 MiB')],
    [
      'that hides its unpacked size',
      'xlsx',
      () => declaring(1000, withSheet('<a/>'.repeat(8 * MB))),
      refusal('too many bytes', 'BAD_FILE'),
    ],
    [
      'with an endless cell',
      'xlsx',
      () => withSheet(`<row><c><v>${'1'.repeat(32 * MB)}`, { compress: false }),
      refusal('4 MiB'),
    ],
    [
      'with a cell of endless runs',
      'xlsx',
      () => withSheet(`<row><c t="inlineStr">${`<t>${'x'.repeat(MB)}</t>`.repeat(16)}`, { compress: false }),
      refusal('4 MiB'),
    ],
    ['whose XML nests', 'xlsx', () => withSheet('<a>'.repeat(1e6)), refusal('64 levels', 'BAD_FILE')],
    [
      'that lists one sheet 200,000 times',
      'xlsx',
      () =>
        zipOf({
          ...book,
          'xl/workbook.xml': `<workbook>${'<sheet name="a" r:id="s0"/>'.repeat(2e5)}</workbook>`,
        }),
      refusal('twice', 'BAD_FILE'),
    ],
  ])('%s (%s)', async (_, extension, content, expected) => {
    const { error } = await syncCapped('file', scratch(`items.${extension}`, await content()));
    expect(error).toEqual(expected);
  });
});
