import { Refusal } from '../fake/refusal.ts';
import { type Column, compileFilter, lowerBound } from './filter-evaluator.ts';
import { parseFilter } from './filter-parser.ts';
import type { FakeCloudRecord, FakeCloudRow } from './forms.ts';
import type { FakeCloudTable } from './table.ts';
import { type Cell, cellJson, compareCells } from './values.ts';

/** The arguments of `ExecuteBillQuery`. */
export interface FakeCloudQuery {
  FormId: string;
  FieldKeys: string;
  FilterString?: string;
  OrderString?: string;
  StartRow?: number;
  Limit?: number;
  TopRowCount?: number;
}

/** What nobody has published about queries. */
export interface QueryQuirks {
  /** The most rows in a reply, whatever `Limit` says. Default 10,000. */
  maxLimit: number;
  /** The entry id in the one row of a bill with no lines. Default 0. */
  emptyEntryId: 0 | null;
  /** Sends numbers that have a fraction as text with ten places. */
  decimalsAsText: boolean;
  /** How empty text is sent. Default `''`. */
  emptyText: '' | ' ';
}

interface Row {
  header: FakeCloudRecord;
  line: FakeCloudRow | undefined;
}

const DEFAULT_LIMIT = 2000;

function refusingBadSyntax<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof SyntaxError ? new Refusal(4, `GetRealExpress error: ${error.message}`) : error;
  }
}

/** Runs a query, and gives each row's cells as JSON. In key order it costs one seek and the rows it passes. */
export function runQuery(table: FakeCloudTable, query: FakeCloudQuery, quirks: QueryQuirks): string[][] {
  const { form, records } = table;
  let joinsLines = false;

  function column(key: string): Column<Row> & { name: string } {
    const find = (fields = {}) =>
      Object.entries(fields).find(([name]) => name.toLowerCase() === key.toLowerCase());
    const inHeader = find(form.fields);
    const [name, type] = (inHeader ?? find(form.lines?.fields) ?? []) as [string?, Column<Row>['type']?];
    if (!name || !type) throw new Refusal(9, `元数据中标识为${key}的字段不存在`);
    if (inHeader) return { name, type, read: ({ header }) => (header[name] ?? null) as Cell };
    joinsLines = true;
    const absent = name === form.lines?.key ? quirks.emptyEntryId : null;
    return { name, type, read: ({ line }) => line?.[name] ?? absent };
  }

  if (!query.FieldKeys) throw new Refusal(8, '参数FieldKeys不能为空');
  const selected = query.FieldKeys.split(',').map((key) => column(key.trim()));
  const condition = refusingBadSyntax(() => parseFilter(query.FilterString ?? ''));
  const matches = refusingBadSyntax(() => compileFilter(condition, column));
  // No order is promised without OrderString, so give the least convenient one.
  const order = (query.OrderString || `${form.key} DESC`).split(',').map((term) => {
    const [key = '', direction = ''] = term.trim().split(/\s+/);
    return { ...column(key), sign: direction.toUpperCase() === 'DESC' ? -1 : 1 };
  });
  function compare(a: Row, b: Row): number {
    for (const { type, read, sign } of order) {
      const difference = compareCells(type, read(a), read(b));
      if (difference) return difference * sign;
    }
    return 0;
  }

  const start = query.StartRow ?? 0;
  const limit = Math.min(query.Limit || DEFAULT_LIMIT, quirks.maxLimit);
  const end = Math.min(start + limit, query.TopRowCount || Number.POSITIVE_INFINITY);
  const inKeyOrder = order[0]?.name === form.key && order[0].sign > 0;
  const from = table.seek(lowerBound(condition, form.key, column(form.key).type));
  const rows: Row[] = [];
  for (let i = from; i < records.length && !(inKeyOrder && rows.length >= end); i++) {
    const header = records[i] ?? {};
    for (const line of joinsLines && header.lines?.length ? header.lines.toReversed() : [undefined]) {
      const row = { header, line };
      if (matches(row)) rows.push(row);
    }
  }

  function json({ type, read }: Column<Row>, row: Row): string {
    const cell = read(row);
    if (quirks.decimalsAsText && type === 'number' && String(cell).includes('.')) {
      return `"${String(cell).replace(/\.\d*/, (fraction) => fraction.padEnd(11, '0'))}"`;
    }
    return cellJson(type, cell === '' ? quirks.emptyText : cell);
  }
  return rows
    .sort(compare)
    .slice(start, end)
    .map((row) => selected.map((field) => json(field, row)));
}
