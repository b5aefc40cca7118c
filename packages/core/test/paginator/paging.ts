import { type Page, type PageRequest, type ReadContext, type Source, systemClock } from '@sync/core';

export type Ask = Pick<PageRequest, 'page' | 'pageSize'>;

export const numbered = (count: number) => Array.from({ length: count }, (_, id) => ({ id }));

export const sliceOf = <Row>(rows: readonly Row[], { page, pageSize }: Ask) =>
  rows.slice((page - 1) * pageSize, page * pageSize);

/** An honest `fetchPage` over `rows`. */
export const serve =
  <Row>(rows: readonly Row[]) =>
  (ask: Ask) => ({ records: sliceOf(rows, ask), total: rows.length });

export const contextOf = (given: Partial<ReadContext> = {}): ReadContext => ({
  clock: systemClock,
  startedAt: Date.parse('2026-03-02T00:00:00Z'),
  signal: new AbortController().signal,
  onRequest() {},
  warn() {},
  ...given,
});

/** Every page of one read, with its checkpoint as a store would give it back. */
export async function pagesOf<T>(source: Source<T>, given?: Partial<ReadContext>) {
  const pages: Page<T>[] = [];
  for await (const page of source.read(contextOf(given))) {
    pages.push({ ...page, checkpoint: JSON.parse(JSON.stringify(page.checkpoint ?? null)) });
  }
  return pages;
}

export const recordsIn = <T>(pages: Page<T>[]) => pages.flatMap((page) => page.records);
