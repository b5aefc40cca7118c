import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { keysetSource, readAll } from '../../src/index.ts';
import { ascending, upTo } from './keyset-lists.ts';
import { pagesOf } from './paging.ts';

describe('grouped rows', () => {
  type Line = { bill: number; line: number; version: number; of: number };

  /** Bills of the given sizes. Each line says how many lines its version of the bill has. */
  function bills(sizes: number[], cap: number, concurrency = 1) {
    const linesOf = (bill: number, of: number, version: number) =>
      upTo(of).map((line) => ({ bill, line, version, of }));
    const table = sizes.map((size, bill) => linesOf(bill, size, 0));
    const server = { requests: 0, beforeRequest() {} };
    const source = keysetSource({
      id: 'bills',
      position: (row: Line) => row.bill,
      group: (rows) => rows,
      fetchPage({ after = -1, lastRow }) {
        server.requests++;
        server.beforeRequest();
        const rest = table
          .flat()
          .filter(({ bill, line }) => bill > after || (bill === after && line > (lastRow?.line ?? Infinity)));
        return { records: rest.slice(0, cap) };
      },
      key: (rows) => rows[0]?.bill ?? '',
      concurrency,
    });
    const edit = (bill: number, size: number) => table.splice(bill, 1, linesOf(bill, size, server.requests));
    return { source, server, edit };
  }

  test('every record is whole and of one version, whatever is edited between pages', async () => {
    const size = fc.integer({ min: 1, max: 12 });
    const edits = fc.array(fc.option(fc.tuple(fc.nat(), size)), { maxLength: 9, size: 'max' });
    const property = fc.asyncProperty(
      fc.array(size, { minLength: 1, maxLength: 8 }),
      fc.integer({ min: 1, max: 15 }),
      edits,
      async (sizes, cap, plan) => {
        const { source, server, edit } = bills(sizes, cap, 3);
        server.beforeRequest = () => {
          const step = plan[server.requests - 1];
          if (step) edit(step[0] % sizes.length, step[1]);
        };
        const records = (await pagesOf(source)).flatMap((page) => page.records);
        expect(ascending(records.map((rows) => rows[0]?.bill ?? -1))).toEqual(upTo(sizes.length, 0));
        for (const rows of records)
          expect(rows).toEqual(upTo(rows[0]?.of ?? 0).map((line) => ({ ...rows[0], line })));
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 2000 });
  });

  test('a checkpoint never falls inside a record, even one longer than a page', async () => {
    const sizes = [2, 11, 1, 3, 9];
    const { source } = bills(sizes, 4);
    const pages = await pagesOf(source);
    for (const [i, { checkpoint }] of pages.entries()) {
      if (checkpoint === undefined) continue;
      const all = [...pages.slice(0, i + 1), ...(await pagesOf(source, { checkpoint }))];
      expect(all.flatMap((page) => page.records.map((rows) => rows.length))).toEqual(sizes);
    }
  });

  test('a few records cost three requests', async () => {
    const { source, server } = bills([2, 3, 2], 100);
    await readAll(source);
    expect(server.requests).toBe(3);
  });

  test('a long record that never stands still fails the read', async () => {
    const { source, server, edit } = bills([9], 4);
    server.beforeRequest = () => edit(0, 9);
    await expect(readAll(source)).rejects.toMatchObject({ code: 'INCOMPLETE_READ' });
  });

  test('a server that ignores lastRow is caught', async () => {
    const source = keysetSource({
      id: 'deaf',
      fetchPage: () => ({ records: [1, 1] }),
      position: Number,
      group: String,
      key: String,
    });
    await expect(readAll(source)).rejects.toMatchObject({ code: 'PAGING_STUCK' });
  });
});
