import {
  type KeysetRequest,
  keysetSource,
  parseOptions,
  type Source,
  SyncError,
  type TimeWindow,
} from '@sync/core';
import {
  type BillQueryOptions,
  billQuerySchema,
  type CloudRecord,
  type LinesOptions,
} from './bill-query-options.ts';
import { changesOf } from './changes.ts';
import type { Connection } from './connection.ts';
import { type Cell, type CloudFields, entity, flatten } from './fields.ts';
import { filterText, quote } from './filter.ts';
import { labelOf } from './labels.ts';
import { fetchRows } from './rows.ts';

type Position = string | number | bigint;

const ENTRY_ID = /_FEntryID$/i;
const USUAL_INDEXES = /^F(Number|BillNo)$/i;

/** A whole number, which arrives as text if it is very long. */
const integerIn = (cell: Cell | undefined) =>
  typeof cell === 'string' && /^-?\d+$/.test(cell) ? BigInt(cell) : (cell as Position);

/** A bill with no lines still has one row, whose entry id is null or 0. */
const isEntryId = (cell: Cell | undefined) => Number(cell) !== 0;

const literal = (position: Position) => (typeof position === 'string' ? quote(position) : String(position));

/** Reads a form in the order of its key, and then of its entry id. */
export function billQuery<
  const Key extends string,
  const Fields extends CloudFields,
  const Lines extends LinesOptions | undefined = undefined,
>(
  connection: Connection,
  options: BillQueryOptions<Key, Fields, Lines>,
): Source<CloudRecord<Key, Fields, Lines>> {
  const settings = parseOptions('billQuery', billQuerySchema, options);
  const { form, key, fields, lines, changedAt, pageSize } = settings;
  const { tenant, timeZone, concurrency } = connection;
  const where = settings.where && filterText(settings.where, timeZone);
  const changes = changesOf(connection, settings);
  const header = entity(key, fields);
  const line = lines && entity(lines.key, lines.fields);
  const keys = [...header.keys, ...(line?.keys ?? [])];
  const lineAt = header.keys.length;
  const keyName = flatten(key);
  const order = lines ? `${key} ASC,${lines.key} ASC` : `${key} ASC`;
  const indexes = settings.indexes ?? header.keys.filter((field) => USUAL_INDEXES.test(field));
  // Learnt from the first reply. A text key sorts "10" before "9", and must be quoted in a filter.
  let keyIsText = true;

  function pastPosition({ after, lastRow }: KeysetRequest<Position, unknown, Cell[]>): string | undefined {
    // Where lines are the records, the row of a bill that has none is left out.
    if (after === undefined) return ENTRY_ID.test(key) ? `${key} > 0` : undefined;
    const pastBill = `${key} > ${literal(after)}`;
    if (!lines || !lastRow || !isEntryId(lastRow[lineAt])) return pastBill;
    return `(${pastBill} or (${key} = ${literal(after)} and ${lines.key} > ${literal(integerIn(lastRow[lineAt]))}))`;
  }

  /** Rows that share their keys could be cut apart by a page, and the rest of them lost. */
  function refuseRepeats(rows: Cell[][]): void {
    const repeat = rows.find(
      (row, i) => row[0] === rows[i - 1]?.[0] && row[lineAt] === rows[i - 1]?.[lineAt],
    );
    if (!repeat) return;
    throw new SyncError(
      'INVALID_OPTION',
      `${form} has several rows where ${key} is ${repeat[0]}. Name its own key in "key", and put the fields of one entry table, no more, in "lines".`,
    );
  }

  function toRecord(rows: readonly Cell[][]) {
    const record = header.decode(rows[0] ?? []);
    if (line)
      record.lines = rows.filter((row) => isEntryId(row[lineAt])).map((row) => line.decode(row, lineAt));
    return record;
  }

  const source = keysetSource({
    id: `kingdee-cloud/${form}`,
    scope: { ...tenant, timeZone, form, key, fields, lines, changedAt, where },
    timeZone,
    indexes: indexes.map(flatten),
    fields: {
      ...header.types,
      ...(line && { lines: { type: 'json', label: labelOf('lines'), fields: line.types } }),
    },
    uniqueIds: true,
    cursor: changes?.cursor,
    pageSize,
    concurrency,
    async fetchPage(request: KeysetRequest<Position, TimeWindow, Cell[]>) {
      const conditions = [where, request.window && changes?.within(request.window), pastPosition(request)];
      const query = { form, keys, conditions, order, limit: request.pageSize };
      const { rows, startsWithText } = await fetchRows(connection, query, request);
      if (rows.length > 0) keyIsText = startsWithText;
      refuseRepeats(rows);
      return { records: rows };
    },
    position: ([cell]: Cell[]) => (keyIsText ? (cell as string) : integerIn(cell)),
    ...(line ? { group: toRecord } : { toRecord: (row: Cell[]) => toRecord([row]) }),
    key: (record) => record[keyName] as string,
  });
  return source as Source<never>;
}
