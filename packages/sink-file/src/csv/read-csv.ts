import { pipeline } from 'node:stream';
import { SyncError } from '@sync/core';
import { CsvError, parse } from 'csv-parse';
import { fileLimits, tooLarge } from '../disk/limits.ts';
import { readText } from '../disk/read-text.ts';
import { excelLimits } from '../excel.ts';
import type { Reading } from '../format.ts';
import { recordsIn } from '../table/records.ts';
import type { Row } from '../table/row.ts';
import { findDelimiter, LINE_ENDS } from './delimiter.ts';
import { unguard } from './guard.ts';

const BATCH_ROWS = 500;
const BATCH_BYTES = 1024 * 1024;

export const readCsv = (reading: Reading) =>
  recordsIn({ place: reading.path, rows: rowsOf(reading), rectangular: true }, reading);

async function* rowsOf({ path, encoding, delimiter }: Reading): AsyncGenerator<Row[]> {
  const chunks = readText(path, encoding);
  try {
    const start: string = (await chunks.next()).value;
    // Excel's own way to declare the separator.
    const declared = /^"?sep=(.)"?(?=[\r\n])/i.exec(start);
    const parser = parse({
      delimiter: delimiter ?? declared?.[1] ?? findDelimiter(start, path),
      record_delimiter: LINE_ENDS,
      trim: true,
      // For 1/2" and ="0012". With `trim`, text after a closing quote is still an error, so rows never run together.
      relax_quotes: true,
      relax_column_count: true,
      max_record_size: fileLimits.recordBytes,
      // Empty cells add nothing to a record's size, so a line of separators needs a bound of its own.
      ignore_last_delimiters: excelLimits.columns + 1,
    });
    parser.write(start.slice(declared?.[0].length));
    let rows: Row[] = [];
    let line = 0;
    let batchStart = 0;
    for await (const cells of pipeline(chunks, parser, () => {}) as AsyncIterable<string[]>) {
      line++;
      if (cells.some(Boolean)) rows.push({ line, cells: cells.map(unguard) });
      if (rows.length < BATCH_ROWS && parser.info.bytes - batchStart < BATCH_BYTES) continue;
      yield rows;
      rows = [];
      batchStart = parser.info.bytes;
    }
    yield rows;
  } catch (error) {
    throw error instanceof CsvError ? explain(error, path) : error;
  } finally {
    await chunks.return(undefined);
  }
}

function explain({ code, lines, message }: CsvError, path: string): SyncError {
  if (code === 'CSV_MAX_RECORD_SIZE') {
    return tooLarge(`${path}, line ${lines}`, fileLimits.recordBytes, 'Look for a quote that is not closed.');
  }
  return new SyncError(
    'BAD_FILE',
    `${path}, line ${lines}: ${message.slice(0, 200)}. Put quotes round a value that holds a quote and double that quote, and check that the file is not cut short.`,
  );
}
