import type { RejectedRecord } from '@sync/core';
import { strategyIn } from '../actions.ts';
import { json } from '../parts/basics.ts';
import { whyOf } from '../parts/why.ts';
import { readSetAside } from '../records/set-aside.ts';
import { codeAndName, fieldsOf } from '../records/title.ts';
import type { Tenants } from '../tenants.ts';
import { type Reader, viewIn } from '../view.ts';

const LONGEST_CELL = 32_000;

/**
 * A spreadsheet evaluates what starts like a formula, and rounds or rewrites what looks like a number, in quotes or
 * not. An apostrophe in front stops the first, and a tab behind the second. Where the list separator is a semicolon,
 * a cell is also split at one, so a formula may not follow that either.
 */
function cell(value = ''): string {
  const text = value
    .slice(0, LONGEST_CELL)
    .replace(/(^|[;\t\r\n])(?=[ "\u3000\ufeff\0]*[=+\-@＝＋－＠])/g, "$1'");
  return `"${text.replaceAll('"', '""')}${/^[\d.,/eE-]*\d$/.test(text) ? '\t' : ''}"`;
}

const line = (cells: (string | undefined)[]) => `${cells.map(cell).join(',')}\r\n`;

/** The set-aside records that the address picks, as CSV. They are read as the browser takes them. */
export async function exportSetAside(
  tenants: Tenants,
  namespace: string,
  reader: Reader,
  report: (error: unknown) => void,
) {
  const { view, strategy, fields } = await tenants.use(namespace, async (sync) => {
    const view = viewIn(await sync.status(), reader);
    const strategy = strategyIn(view.strategies, reader.address.strategy);
    return { view, strategy, fields: await fieldsOf(sync, strategy) };
  });
  function rowOf(rejected: RejectedRecord): string {
    const { key, reason, since, remoteId, record } = rejected;
    const { code, name } = codeAndName(record, strategy.indexes);
    return line([
      code,
      name,
      whyOf(view, rejected, fields),
      reason,
      view.format.time(since),
      key,
      remoteId,
      json(record),
    ]);
  }

  const encoder = new TextEncoder();
  let after: string | undefined;
  const body = new ReadableStream<Uint8Array>({
    // Without the byte-order mark, Excel reads the file in the system's own encoding.
    start: (file) => file.enqueue(encoder.encode(`\ufeff${line(view.words.setAside.columns)}`)),
    async pull(file) {
      const { records, next } = await tenants
        .use(namespace, (sync) =>
          readSetAside(sync, strategy.name, { ...reader.address, after }, { enough: 500 }),
        )
        .catch((error) => {
          report(error);
          // This breaks the download off, so that part of the list is never taken for all of it.
          throw error;
        });
      file.enqueue(encoder.encode(records.map(rowOf).join('')));
      after = next;
      if (next === undefined) file.close();
      // Over a store that never waits, the export would otherwise hold the host's event loop.
      await new Promise(setImmediate);
    },
  });
  const name = encodeURIComponent(`${strategy.title} ${view.words.setAside.title}.csv`).replace(
    /['()*]/g,
    '_',
  );
  const headers = {
    'Content-Type': 'text/csv; charset=utf-8',
    'Content-Disposition': `attachment; filename="set-aside.csv"; filename*=UTF-8''${name}`,
  };
  return { body, headers };
}
