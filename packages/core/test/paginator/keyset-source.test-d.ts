import { type KeysetRequest, keysetSource, type Source, type TimeWindow } from '@sync/core';
import { expectTypeOf } from 'vitest';

type Line = { bill: number; line: number };
declare function listLines(after: unknown, line?: number): Promise<Line[]>;

// The record's type follows from the reply, with no annotation.
const lines = keysetSource({
  id: 'lines',
  fetchPage: async ({ after }) => ({ records: await listLines(after) }),
  key: (row) => row.line,
});
expectTypeOf(lines).toEqualTypeOf<Source<Line>>();

const bills = keysetSource({
  id: 'bills',
  fetchPage: async ({ after, lastRow }: KeysetRequest<number, TimeWindow, Line>) => ({
    records: await listLines(after, lastRow?.line),
  }),
  position: (row) => row.bill,
  group: (rows) => ({ id: String(rows[0]?.bill), size: rows.length }),
  key: (bill) => bill.id,
});
expectTypeOf(bills).toEqualTypeOf<Source<{ id: string; size: number }>>();
