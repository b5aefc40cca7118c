import type { FileRecord, Reading } from '../format.ts';
import { isText, textsOf } from './cells.ts';
import { footerFinder } from './footer.ts';
import { SAMPLE_ROWS } from './header.ts';
import { layoutOf } from './layout.ts';
import type { Row, Table } from './row.ts';

const MOST_WARNINGS = 10;
const MOST_WAITING = 1000;

/** The records of a table, without what stands above its header, its totals or the notes under it. */
export async function* recordsIn(table: Table, reading: Reading): AsyncGenerator<FileRecord[]> {
  let body: ReturnType<typeof bodyReader> | undefined;
  let waiting: Row[] = [];
  for await (const rows of table.rows) {
    waiting = waiting.concat(rows);
    if (waiting.length < 2 * SAMPLE_ROWS) continue;
    body ??= bodyReader(waiting, table, reading);
    // Hold back the last rows, which may be a footer. A sheet reports its merged cells at the end, whatever their row.
    const from = waiting.filter(({ cells }) => cells.some(isText)).at(-SAMPLE_ROWS)?.line ?? 0;
    const held = new Set(waiting.filter(({ line }) => line >= from).slice(-MOST_WAITING));
    yield body.read(waiting.filter((row) => !held.has(row)));
    waiting = [...held];
  }
  body ??= bodyReader(waiting, table, reading);
  yield body.readLast(waiting);
}

/** Reads the rows under a table's header, and warns of each that it leaves out or is in doubt about. */
function bodyReader(start: Row[], table: Table, reading: Reading) {
  const layout = layoutOf(start, table, reading);
  const inBody = ({ line }: Row) => line > layout.headerLine;
  const footer = footerFinder(layout, start.find(inBody));
  let warnings = 0;

  function warn(row: Row, what: string): void {
    const shown = JSON.stringify(textsOf(row)).slice(0, 100);
    if (++warnings <= MOST_WARNINGS) reading.warn(`${table.place}, row ${row.line} ${what}: ${shown}`);
  }

  function recordOf(row: Row): FileRecord | undefined {
    if (!inBody(row)) return undefined;
    if (layout.repeatsHeader(row)) return void warn(row, 'repeats the header, and was left out');
    if (footer.isTotal(row)) return void warn(row, 'is a total, and was left out');
    if (footer.saysTotal(row))
      warn(row, 'is named like a total but holds no sum, so it was read as a record');
    footer.count(row);
    return layout.toRecord(row);
  }

  const read = (rows: Row[]) => rows.map(recordOf).filter((record) => record !== undefined);

  function readLast(rows: Row[]): FileRecord[] {
    const filled = rows.filter((row) => inBody(row) && row.cells.some(isText));
    const records: FileRecord[] = [];
    let footerLine = Number.POSITIVE_INFINITY;
    for (const [at, row] of filled.entries()) {
      if (row.line < footerLine && footer.isFooter(filled, at)) footerLine = row.line;
      if (row.line < footerLine) records.push(...read([row]));
      else warn(row, `is a ${footer.isTotal(row) ? 'total' : 'note under the table'}, and was left out`);
    }
    // Rows with no text hold only cells that cannot be read, which matter unless they are the footer's.
    read(rows.filter((row) => row.line < footerLine && !row.cells.some(isText)));
    const [last, before] = [filled.at(-1), filled.at(-2)];
    if (last && before && last.line < footerLine && textsOf(last).length === 1 && textsOf(before).length > 2)
      warn(last, 'may be a note, but was read as a record');
    if (warnings > MOST_WARNINGS)
      reading.warn(`${table.place} has ${warnings - MOST_WARNINGS} more totals, notes or repeated headers.`);
    return records;
  }

  return { read, readLast };
}
