import { type Key, type PageRequest, pagedSource, type Source, timeWindow, watermark } from '@sync/core';
import { type SourceFactory, sourceConformance } from '@sync/testing';
import { describe, expect, test } from 'vitest';

interface Row {
  id: number;
  name: number;
  changedAt: number;
}
type Ask = Pick<PageRequest, 'page' | 'pageSize'> & { where?(row: Row): boolean };
type List = (ask: Ask) => Promise<{ records: Row[]; total: number }>;

/** A list sorted by name, behind the source that `build` makes. */
const subject =
  (build: (list: List) => Source<Row>, follows?: 'additions'): SourceFactory<Row> =>
  ({ clock }) => {
    const rows = new Map<Key, Row>();
    const hooks = new Set<() => unknown>();
    let writes = 0;
    const write = (id: number, at: Date) => {
      rows.set(id, { id, name: (++writes * 7919) % 10_007, changedAt: at.getTime() });
      return id;
    };
    for (let id = 1; id <= 200; id++) write(id, new Date(clock.now() - 86_400_000));
    const source = build(async ({ page, pageSize, where = () => true }) => {
      for (const hook of hooks) await hook();
      const listed = [...rows.values()].filter(where).sort((a, b) => a.name - b.name);
      return { records: listed.slice((page - 1) * pageSize, page * pageSize), total: listed.length };
    });
    return {
      source,
      follows,
      ids: () => [...rows.keys()],
      add: (at) => write(writes + 1, at),
      edit: (id, at) => write(Number(id), at),
      remove: (id) => rows.delete(id),
      beforeRequest(hook) {
        hooks.add(hook);
        return () => void hooks.delete(hook);
      },
    };
  };

const windowed = (options: { fixedPageSize?: boolean; lookbackMs?: number }) =>
  subject((list) =>
    pagedSource({
      id: 'rows',
      fetchPage: ({ page, pageSize, window }) =>
        list({ page, pageSize, where: (row) => !window || row.changedAt >= window.since.getTime() }),
      key: (row) => row.id,
      pageSize: 25,
      fixedPageSize: options.fixedPageSize,
      cursor: timeWindow({ lookbackMs: options.lookbackMs }),
    }),
  );

describe('pagedSource by time', () => sourceConformance(test, windowed({})));

describe('pagedSource with a fixed page size', () =>
  sourceConformance(test, windowed({ fixedPageSize: true })));

describe('pagedSource by watermark', () =>
  sourceConformance(
    test,
    subject(
      (list) =>
        pagedSource({
          id: 'rows',
          fetchPage: ({ page, pageSize, window }) =>
            list({ page, pageSize, where: (row) => !window || row.id >= window.since }),
          key: (row) => row.id,
          pageSize: 25,
          cursor: watermark<number>('id'),
        }),
      'additions',
    ),
  ));

async function failuresOf(factory: SourceFactory<Row>) {
  const bodies = new Map<string, () => Promise<void>>();
  sourceConformance((name, body) => bodies.set(name, body), factory);
  const failed: string[] = [];
  for (const [name, body] of bodies) await body().catch(() => failed.push(name));
  return failed;
}

test('fails a plain paging loop, on just the checks where rows move', async () => {
  const loop = subject((list) => ({
    id: 'loop',
    key: (row) => row.id,
    async *read({ checkpoint, signal, onRequest }) {
      for (let page = Number(checkpoint ?? 0) + 1; ; page++) {
        const { records } = await list({ page, pageSize: 25 });
        onRequest({ durationMs: 0 });
        signal.throwIfAborted();
        if (records.length === 0) return;
        yield { records, checkpoint: page, moved: true };
      }
    },
  }));
  expect(await failuresOf(loop)).toEqual([
    'resumes after records before the checkpoint were removed',
    'loses no record that stands still while others change',
  ]);
});

test('fails a source with no look-back', async () => {
  expect(await failuresOf(windowed({ lookbackMs: 0 }))).toEqual([
    'finds a record that was stamped before the last read and committed after it',
  ]);
});
