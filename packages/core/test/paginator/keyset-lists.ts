import { keysetSource, readAll } from '@sync/core';

export const upTo = (count: number, from = 1, step = 1) =>
  Array.from({ length: count }, (_, i) => from + i * step);
export const ascending = (ids: number[]) => ids.toSorted((a, b) => a - b);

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
