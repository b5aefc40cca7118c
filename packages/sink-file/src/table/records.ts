import type { FileRecord, Reading } from '../format.ts';
import { SAMPLE_ROWS } from './header.ts';
import { layoutOf } from './layout.ts';
import type { Row, Table } from './row.ts';
import { totalFinder } from './total.ts';

/** The records of a table, without what stands above its header or the total under it. */
export async function* recordsIn(table: Table, reading: Reading): AsyncGenerator<FileRecord[]> {
  const totals = totalFinder();
  let toRecords: ReturnType<typeof layoutOf> | undefined;
  let waiting: Row[] = [];
  for await (const rows of table.rows) {
    waiting = waiting.concat(rows);
    if (!toRecords && waiting.length < SAMPLE_ROWS) continue;
    toRecords ??= layoutOf(waiting, table, reading);
    // The last row waits, since it may be the total.
    const ready = waiting.splice(0, waiting.length - 1);
    totals.add(ready);
    yield toRecords(ready);
  }
  toRecords ??= layoutOf(waiting, table, reading);
  const last = waiting.pop();
  totals.add(waiting);
  if (last && totals.isTotal(last))
    reading.warn(`${table.place}, row ${last.line} is a total, and was left out.`);
  else if (last) waiting.push(last);
  yield toRecords(waiting);
}
