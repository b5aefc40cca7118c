import { SyncError } from '@sync/core';
import { parse } from 'csv-parse/sync';
import { SAMPLE_ROWS } from '../table/header.ts';

const CANDIDATES = [',', ';', '\t', '|'];

export const LINE_ENDS = ['\r\n', '\n', '\r'];

/** How many of the first rows agree on a width of two cells or more. Quotes that all make sense outweigh that. */
function score(sample: string, delimiter: string): number {
  let strayQuotes = false;
  const rows: string[][] = parse(sample, {
    delimiter,
    record_delimiter: LINE_ENDS,
    to: SAMPLE_ROWS,
    trim: true,
    skip_empty_lines: true,
    relax_column_count: true,
    skip_records_with_error: true,
    on_skip(error) {
      // The sample may end inside a value.
      strayQuotes ||= error?.code !== 'CSV_QUOTE_NOT_CLOSED';
      return undefined;
    },
  });
  const counts = new Map<number, number>();
  for (const { length } of rows) if (length > 1) counts.set(length, (counts.get(length) ?? 0) + 1);
  const agreement = Math.max(0, ...counts.values());
  return agreement > 0 && !strayQuotes ? agreement + SAMPLE_ROWS : agreement;
}

/** The separator that makes a table of a file's first lines. */
export function findDelimiter(sample: string, path: string): string {
  const scores = CANDIDATES.map((delimiter) => (sample.includes(delimiter) ? score(sample, delimiter) : 0));
  const best = Math.max(...scores);
  const [first = ',', second] = CANDIDATES.filter((_, index) => best > 0 && scores[index] === best);
  if (!second) return first;
  throw new SyncError(
    'BAD_FILE',
    `The cells of ${path} could be separated by ${JSON.stringify(first)} or by ${JSON.stringify(second)}. Set "delimiter".`,
  );
}
