import type { Call, JsonReply, Verdict } from '@sync/core';
import type { Connection } from './connection.ts';
import type { Cell } from './fields.ts';
import { reading, unrecognised } from './replies.ts';

interface RowQuery {
  form: string;
  keys: readonly string[];
  /** Joined by `and`. Blank ones are left out. */
  conditions: readonly (string | undefined)[];
  order: string;
  limit: number;
}

interface RowsReply {
  rows: Cell[][];
  /** Whether the first column holds text. The parsed rows cannot say: a very long number is text there too. */
  startsWithText: boolean;
  /** The reply's `Date` header, in epoch milliseconds, or NaN. */
  sentAt: number;
}

const isCell = (cell: unknown) => cell === null || typeof cell !== 'object';

/** One `ExecuteBillQuery`. Anything but rows of the right width is an error. */
export function fetchRows(connection: Connection, query: RowQuery, call: Call): Promise<RowsReply> {
  const { form, keys, conditions, order, limit } = query;
  const isRow = (row: unknown) => Array.isArray(row) && row.length === keys.length && row.every(isCell);

  function readRows({ body, text, headers }: JsonReply): Verdict {
    if (!Array.isArray(body) || !body.every(isRow)) return unrecognised(`rows of ${keys.length} values`);
    const sentAt = Date.parse(headers.get('date') ?? '');
    return { data: { rows: body, startsWithText: /^\s*\[\s*\[\s*"/.test(text), sentAt } };
  }

  const data = {
    FormId: form,
    FieldKeys: keys.join(','),
    FilterString: conditions.filter(Boolean).join(' and '),
    OrderString: order,
    // A cap on the whole result, and an offset: paging by key needs neither.
    TopRowCount: 0,
    StartRow: 0,
    Limit: limit,
  };
  return connection.send('ExecuteBillQuery', { json: { data }, read: reading(readRows) }, call);
}
