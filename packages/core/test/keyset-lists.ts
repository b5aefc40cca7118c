import {
  keysetSource,
  type Page,
  type ReadContext,
  readAll,
  type Source,
  systemClock,
} from '../src/index.ts';

export const upTo = (count: number, from = 1, step = 1) =>
  Array.from({ length: count }, (_, i) => from + i * step);
export const ascending = (ids: number[]) => ids.toSorted((a, b) => a - b);

export const context = (given: Partial<ReadContext> = {}): ReadContext => ({
  clock: systemClock,
  startedAt: Date.now(),
  signal: new AbortController().signal,
  onRequest() {},
  warn() {},
  ...given,
});

export async function pagesOf<T>(source: Source<T>, given?: Partial<ReadContext>) {
  const pages: Page<T>[] = [];
  for await (const page of source.read(context(given))) pages.push(JSON.parse(JSON.stringify(page)));
  return pages;
}

/** A list of ids behind a keyset API. */
export function numbers(
  ids: number[],
  { cap = Infinity, inclusive = false, pageSize = 10, concurrency = 1, wait = async () => {} } = {},
) {
  const asked: { after: unknown; pageSize: number }[] = [];
  const source = keysetSource({
    id: 'numbers',
    key: (row: { id: number }) => row.id,
    async fetchPage({ after = -Infinity, pageSize }) {
      asked.push({ after, pageSize });
      await wait();
      const rest = ids.filter((id) => id > after || (inclusive && id === after));
      return { records: rest.slice(0, Math.min(pageSize, cap)).map((id) => ({ id })) };
    },
    pageSize,
    concurrency,
  });
  return { source, asked, read: async () => (await readAll(source)).map(({ id }) => id) };
}
