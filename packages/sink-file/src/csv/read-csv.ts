import { pipeline } from 'node:stream';
import { SyncError } from '@sync/core';
import { CsvError, parse } from 'csv-parse';
import { fileLimits, tooLarge } from '../disk/limits.ts';
import { readText } from '../disk/read-text.ts';
import { excelLimits } from '../excel.ts';
import type { Reading } from '../format.ts';
import { recordsIn } from '../table/records.ts';
import type { Row, Table } from '../table/row.ts';
import { findDelimiter } from './delimiter.ts';
import { unguardRow } from './guard.ts';

const BATCH_ROWS = 500;
const BATCH_BYTES = 1024 * 1024;

export function readCsv(reading: Reading) {
  const rows = rowsOf(reading, (delimiter) => {
    // Excel separates with semicolons exactly where the comma is the decimal mark.
    table.mayUseDecimalComma = delimiter === ';';
  });
  const table: Table = { place: reading.path, rows, rectangular: true };
  return recordsIn(table, reading);
}

async function* rowsOf(reading: Reading, onDelimiter: (delimiter: string) => void): AsyncGenerator<Row[]> {
  const { path, encoding } = reading;
  const chunks = readText(path, encoding);
  try {
    const start: string = (await chunks.next()).value;
    // Excel's own way to declare the separator.
    const declared = /^"?sep=(.)"?(?=[\r\n])/i.exec(start);
    const delimiter = reading.delimiter ?? declared?.[1] ?? findDelimiter(start, reading);
    onDelimiter(delimiter);
    const parser = parse({
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      trim: true,
      // Allows quotes inside a cell, as in 1/2" and ="0012". With `trim`, text after a closing quote still fails, so
      // rows never merge.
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
      if (cells.some(Boolean)) rows.push({ line, cells: unguardRow(cells) });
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
