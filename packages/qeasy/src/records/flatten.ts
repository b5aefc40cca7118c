import { encodeKey, type Key, type Page, type ReadContext, type Source } from '@sync/core';
import { keyOf } from './key.ts';
import { isRow, type Row } from './row.ts';

/** What `beatFlat` asks for. */
export interface Flattening {
  list: string;
  key: string[];
  /** Gives a bill without its unwanted lines, or `null` if it is unwanted itself. */
  select(bill: Row): Row | null;
}

function encoded(key: Key): string | undefined {
  try {
    return encodeKey(key);
  } catch {
    // The run sets such a record aside, with the reason.
    return undefined;
  }
}

/** A source with one record for each line of another's bills. A bill with no lines is one record too. */
export function flattened(bills: Source<Row>, { list, key, select }: Flattening): Source<Row> {
  const [lineId, position] = [`${list}_id`, `${list}_position`];
  const keyOfLine = (line: Row) => [keyOf(line, key), String(line[position] ?? line[lineId] ?? 0)].flat();

  /** Each line's record, and whether it is wanted. */
  function linesOf(bill: Row): { record: Row; wanted: boolean }[] {
    const { [list]: lines, ...header } = bill;
    const selected = select(bill);
    if (!Array.isArray(lines) || lines.length === 0) return [{ record: header, wanted: selected !== null }];
    const wanted = new Set(selected?.[list] as unknown[] | undefined);
    const haveIds = new Set(lines.map((line) => line?.id).filter(Boolean)).size === lines.length;
    return lines.map((line, index) => {
      const named = Object.entries(isRow(line) ? line : { value: line }).map(([field, value]) => [
        `${list}_${field}`,
        value,
      ]);
      const record = { ...header, ...Object.fromEntries(named), ...(!haveIds && { [position]: index + 1 }) };
      return { record, wanted: wanted.has(line) };
    });
  }

  async function* read(context: ReadContext): AsyncGenerator<Page<Row>> {
    for await (const page of bills.read(context)) {
      const whole = (await bills.complete?.(page.records, context)) ?? page.records;
      const lines = whole.flatMap((bill) => (bill ? linesOf(bill) : []));
      const unwanted = lines.filter(({ wanted }) => !wanted).map(({ record }) => keyOfLine(record));
      const records = lines.filter(({ wanted }) => wanted).map(({ record }) => record);
      // The source's total counts bills.
      yield { ...page, total: undefined, records, removed: unwanted.filter(encoded) };
    }
  }

  const { [list]: declared, ...header } = bills.fields ?? {};
  const lineTypes = Object.entries((typeof declared === 'object' && declared.fields) || {});
  const fields = {
    ...header,
    ...Object.fromEntries(lineTypes.map(([field, type]) => [`${list}_${field}`, type])),
  };
  const { id, scope, timeZone, indexes, incremental, uniqueIds } = bills;
  return {
    ...{ id, timeZone, indexes, incremental, uniqueIds, fields, read },
    scope: [scope ?? null, list],
    key: keyOfLine,
    /** Only its bill can tell whether a line is still there, so the bills are read again. */
    async recheck(ids, context) {
      const missing = new Set(ids.map(encoded));
      const found: Key[] = [];
      for await (const { records } of read({ ...context, checkpoint: undefined })) {
        found.push(...records.map(keyOfLine).filter((line) => missing.delete(encoded(line))));
        if (missing.size === 0) break;
      }
      return found;
    },
  };
}
