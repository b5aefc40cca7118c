import { orWholeList, pagedSource, systemClock, timeWindow } from '@sync/core';
import { expect, test } from 'vitest';

const rows = Array.from({ length: 60 }, (_, id) => ({ id }));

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
      const held = window ? rows.slice(30) : rows;
      return { records: held.slice((page - 1) * pageSize, page * pageSize), total: held.length };
    },
  });
  const source = orWholeList(paged, (error) =>
    /no such filter/.test(String(error)) ? 'read whole' : undefined,
  );
  async function read(checkpoint?, mostPages = Number.POSITIVE_INFINITY) {
    const { signal } = new AbortController();
    const warn = (text) => void warnings.push(text);
    const context = {
      clock: systemClock,
      startedAt: 2e12,
      cursor: 1e12,
      signal,
      onRequest() {},
      warn,
      checkpoint,
    };
    const pages = [];
    for await (const page of source.read(context)) if (pages.push(page) === mostPages) break;
    return { records: pages.flatMap((page) => page.records), checkpoint: pages.at(-1).checkpoint };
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
