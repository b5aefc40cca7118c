import { plainNumber } from '@sync/core';
import type { Snapshot } from '../format.ts';
import { cellOf } from '../table/row.ts';
import { guard } from './guard.ts';

// Any separator that a reader may try, and padding that it would trim.
const NEEDS_QUOTES = /[",;|\t\r\n]|^\s|\s$/;

function cellText(value: string | number | boolean): string {
  const text = guard(typeof value === 'number' ? plainNumber(value) : String(value));
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export async function* writeCsv({
  batches,
  fields,
  columns = fields.map(({ name }) => name),
  reject,
}: Snapshot) {
  // Without the byte-order mark, Excel reads the file in the system's own encoding.
  yield `\ufeff${columns.map(cellText).join(',')}\r\n`;
  for await (const batch of batches) {
    let text = '';
    for (const { key, record } of batch) {
      const line = columns.map((column) => cellText(cellOf(record, column))).join(',');
      // Many readers skip a blank line, so a lone empty cell is put in quotes.
      if (!/\p{Surrogate}/u.test(line)) text += `${line || '""'}\r\n`;
      else reject(key, 'It holds half of a four-byte character, which UTF-8 cannot store. Correct the text.');
    }
    yield text;
  }
}
