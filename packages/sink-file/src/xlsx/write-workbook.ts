import { PassThrough, type Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { ZipFile } from 'yazl';
import { fileLimits } from '../disk/limits.ts';
import { replaceFile } from '../disk/replace-file.ts';
import { excelLimits, sheetName } from '../excel.ts';
import { type Cell, type Column, rowXml, SHEET_END, sheetStart } from './sheet-xml.ts';
import { PROLOG, sheetPath, workbookParts } from './workbook-xml.ts';

export interface Sheet {
  name: string;
  columns: readonly Column[];
  /** Read once, after the sheets before it. Rows that do not fit go on in "name (part 2)". */
  rows: Iterable<readonly Cell[]> | AsyncIterable<readonly Cell[]>;
}

const CHUNK_CHARS = 64 * 1024;

/** The share of the reader's limit at which a sheet ends. The rest is room for its last chunk. */
const FULL = 15 / 16;

/** Replaces the file at `path` with a workbook of these sheets, atomically and in flat memory. */
export const writeWorkbook = (path: string, sheets: readonly Sheet[], signal?: AbortSignal): Promise<void> =>
  replaceFile(path, workbookBytes(sheets), signal);

export async function* workbookBytes(sheets: readonly Sheet[]): AsyncGenerator<Uint8Array> {
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  const reading = new AbortController();
  const filled = fill(zip, sheets, reading.signal).catch((error) => output.destroy(error));
  try {
    yield* output;
  } finally {
    reading.abort();
    await filled;
  }
}

async function fill(zip: ZipFile, sheets: readonly Sheet[], signal: AbortSignal): Promise<void> {
  const names: string[] = [];
  for (const sheet of sheets) {
    const rows = iterate(sheet.rows);
    try {
      let next = await rows.next();
      const partXml = async function* () {
        let xml = sheetStart(sheet.columns);
        let room = fileLimits.sheetBytes * FULL;
        for (let line = 2; !next.done && line <= excelLimits.rows && room > 0; line++) {
          xml += rowXml(next.value, line);
          next = await rows.next();
          if (xml.length < CHUNK_CHARS) continue;
          room -= Buffer.byteLength(xml);
          yield xml;
          xml = '';
        }
        yield xml + SHEET_END;
      };
      for (let part = 1; part === 1 || !next.done; part++) {
        const entry = new PassThrough();
        zip.addReadStream(entry, sheetPath(names.length), { compressionLevel: 3 });
        names.push(sheetName(sheet.name, part));
        await pipeline(partXml, entry, { signal });
      }
    } finally {
      await rows.return?.();
    }
  }
  for (const [path, xml] of Object.entries(workbookParts(names)))
    zip.addBuffer(Buffer.from(PROLOG + xml), path);
  zip.end();
}

const iterate = <T>(items: Iterable<T> | AsyncIterable<T>) =>
  Symbol.asyncIterator in items ? items[Symbol.asyncIterator]() : items[Symbol.iterator]();
