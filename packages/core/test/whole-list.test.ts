import { orWholeList, pagedSource, timeWindow } from '@sync/core';
import { expect, test } from 'vitest';
import { contextOf, numbered, recordsIn, serve } from './paginator/paging.ts';

const rows = numbered(60);

/** A list whose window holds its second half, while the filter works. */
function listOf(api: { filterWorks: boolean }) {
  const warnings: string[] = [];
  const paged = pagedSource({
    id: 'list',
    key: (row: { id: number }) => row.id,
    pageSize: 10,
    cursor: timeWindow(),
    fetchPage({ page, pageSize, window }) {
      if (window && !api.filterWorks) throw new Error('no such filter');
      return serve(window ? rows.slice(30) : rows)({ page, pageSize });
    },
  });
  const source = orWholeList(paged, (error) =>
    /no such filter/.test(String(error)) ? 'read whole' : undefined,
  );
  async function read(checkpoint?, mostPages = Number.POSITIVE_INFINITY) {
    const warn = (text) => void warnings.push(text);
    const context = contextOf({ cursor: 0, warn, checkpoint });
    const pages = [];
    for await (const page of source.read(context)) if (pages.push(page) === mostPages) break;
    return { records: recordsIn(pages), checkpoint: pages.at(-1).checkpoint };
  }
  return { read, warnings };
}

test('a refused window is read whole, with one warning, and resumes in the whole list', async () => {
  const api = { filterWorks: false };
  const { read, warnings } = listOf(api);
  const first = await read(undefined, 2);
  api.filterWorks = true;
  expect([...first.records, ...(await read(first.checkpoint)).records]).toEqual(rows);
  expect(warnings).toEqual(['read whole']);
});

test('a place in a window is never taken for a place in the whole list', async () => {
  const api = { filterWorks: true };
  const { read } = listOf(api);
  const { checkpoint } = await read(undefined, 2);
  api.filterWorks = false;
  await expect(read(checkpoint)).rejects.toMatchObject({ code: 'SOURCE_FAILED' });
});
