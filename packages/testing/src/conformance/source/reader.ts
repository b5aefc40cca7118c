import assert from 'node:assert/strict';
import {
  type Clock,
  encodeKey,
  fingerprint,
  type Json,
  type Page,
  type ReadContext,
  type Source,
} from '@sync/core';

/** What one read gave. */
export interface Reading {
  /** The fingerprint of each record as it was last read, by encoded id. */
  records: Map<string, string>;
  /** Each page's ids and checkpoint. */
  pages: { ids: string[]; checkpoint: Json | undefined }[];
  cursor?: Json;
  total?: number;
  requests: number;
}

/** A checkpoint or a cursor as it comes back from a store. */
const stored = (value: Json | undefined): Json | undefined =>
  value === undefined ? undefined : JSON.parse(JSON.stringify(value));

export const contextOf = (clock: Clock, given: Partial<ReadContext> = {}): ReadContext => ({
  clock,
  startedAt: clock.now(),
  signal: new AbortController().signal,
  onRequest() {},
  warn() {},
  ...given,
});

/** Reads a source as a run would, and fails if an id comes twice with no page saying that rows moved. */
export async function readThrough<T>(source: Source<T>, given: ReadContext): Promise<Reading> {
  const reading: Reading = { records: new Map(), pages: [], requests: 0 };
  const context = { ...given, onRequest: () => void reading.requests++ };
  const sinceMoved = new Set<string>();
  for await (const page of source.read(context)) {
    if (page.moved) sinceMoved.clear();
    const ids: string[] = [];
    for (const record of await completed(source, page, context)) {
      const id = encodeKey(source.idOf ? source.idOf(record) : source.key(record));
      assert.ok(source.uniqueIds || !sinceMoved.has(id), `${id} came twice, and no page said "moved".`);
      sinceMoved.add(id);
      ids.push(id);
      reading.records.set(id, fingerprint(record));
    }
    reading.pages.push({ ids, checkpoint: stored(page.checkpoint) });
    reading.cursor = stored(page.cursor) ?? reading.cursor;
    reading.total = page.total ?? reading.total;
  }
  return reading;
}

async function completed<T>(source: Source<T>, { records }: Page<T>, context: ReadContext): Promise<T[]> {
  return ((await source.complete?.(records, context)) ?? records).filter((record) => record !== undefined);
}

export function assertHas(read: { has(id: string): boolean }, ids: Iterable<string>, what: string): void {
  const lost = [...ids].filter((id) => !read.has(id));
  assert.equal(
    lost.length,
    0,
    `${what} lost ${lost.length} records, such as ${lost.slice(0, 5).join(', ')}.`,
  );
}
