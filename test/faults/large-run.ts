// Syncs 200,000 rows with a detail call each into a slow sink, and prints how its memory went: large-run.ts <file>
import { setTimeout as sleep } from 'node:timers/promises';
import { createHttpClient, createSync, defineSink, defineStrategy, pagedSource } from '@sync/core';
import { sqliteStore } from '@sync/sink-sqlite';

const total = 200_000;
const store = sqliteStore(process.argv[2] ?? '');
const detailOf = (id: string) => ({ id, remark: `${id} `.repeat(20) });
const http = createHttpClient({
  name: 'ERP',
  baseUrl: 'http://127.0.0.1',
  fetch: async ({ url }: Request) => Response.json(detailOf(new URL(url).pathname.slice(1))),
});

const source = pagedSource({
  id: 'rows',
  pageSize: 1000,
  key: ({ id }) => id,
  fetchPage({ page, pageSize }) {
    const start = (page - 1) * pageSize;
    const length = Math.max(0, Math.min(pageSize, total - start));
    return { records: Array.from({ length }, (_, i) => ({ id: String(1e6 + start + i) })), total };
  },
  // One call in fifty goes through the HTTP client: enough to show a leak there, without making the test slow.
  complete: (rows, call) =>
    Promise.all(rows.map(({ id }, i) => (i % 50 ? detailOf(id) : http.request({ path: id }, call)))),
});

let delivered = 0;
const sink = defineSink({
  id: 'slow',
  async write(changes) {
    await sleep(3);
    delivered += changes.filter(({ key, record }) => record.remark === detailOf(key).remark).length;
  },
});

const sync = createSync({ store, strategies: [defineStrategy({ name: 'rows', source, sink })] });
const heapMb: number[] = [];
const stateBytes: Promise<number>[] = [];
let steps = 0;
sync.on('progress', () => {
  if (++steps % 40) return;
  globalThis.gc?.();
  heapMb.push(Math.round(process.memoryUsage().heapUsed / 2 ** 20));
  const head = store.dataset('default', 'rows').head();
  stateBytes.push(head.then(({ state = '' }) => state.length));
});
await sync.run('rows');
console.log(JSON.stringify({ delivered, heapMb, stateBytes: await Promise.all(stateBytes) }));
await sync.close();
