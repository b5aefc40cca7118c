import { createSync, defineStrategy, fromRecords, memoryStore } from '@sync/core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createDatabase } from '../servers/databases.ts';
import { isInstalled, query, startServer, useStore } from '../servers/index.ts';
import { tablesIn } from '../sinks/tables.ts';
import { fullServers } from './full-server.ts';

const items = (count: number, filling: string) =>
  Array.from({ length: count }, (_, n) => ({ id: `${10_000 + n}`, name: filling.repeat(1000) }));
const [before, after] = [items(1000, 'a'), items(12_000, 'b')];

for (const kind of ['postgres', 'mysql'] as const) {
  describe.runIf(isInstalled(kind))(`a ${kind} server that runs out of space`, () => {
    const { flags, refusal, fill, free } = fullServers[kind];

    /** Loads some records, and then fails to load many more. Gives the error, and the next run once there is room. */
    async function runOut(partsIn) {
      const server = await startServer(kind, flags);
      onTestFinished(server.stop);
      const { url } = await createDatabase(server.url);
      const { store, sink } = partsIn(url);
      let records = before;
      const source = fromRecords(() => records, { key: ({ id }) => id });
      const strategies = [defineStrategy({ name: 'items', source, sink })];
      const sync = createSync({ store, strategies, leaseMs: 3000 });
      onTestFinished(() => sync.close());
      await sync.run('items');
      await fill(url);
      records = after;
      return {
        sync,
        error: await sync.run('items').catch((error) => error),
        runWithRoom: () => free(server).then(() => sync.run('items')),
        rowsOf: (table: string) => query(url, `select id, name from ${table} order by id`),
      };
    }

    test('keeps what the store had published, and the next run stores the rest', async () => {
      const { error, runWithRoom, rowsOf } = await runOut((url) => ({ store: useStore(url) }));
      expect(error).toMatchObject({ code: 'STORE_FAILED', message: expect.stringMatching(refusal) });
      expect(await rowsOf('sync__items')).toEqual(before);
      await runWithRoom();
      expect(await rowsOf('sync__items')).toEqual(after);
    });

    test('has no row set aside by a table sink, and the next run delivers the rest', async () => {
      const { sync, error, runWithRoom, rowsOf } = await runOut((url) => ({
        store: memoryStore(),
        sink: tablesIn(kind, url).sink({ create: true, batchSize: 200 }),
      }));
      expect(error).toMatchObject({ code: 'SINK_FAILED', message: expect.stringMatching(refusal) });
      expect(await sync.rejectedRecords('items')).toEqual([]);
      const { delivered } = await runWithRoom();
      expect(delivered).toBe(after.length - error.report.delivered);
      expect(await rowsOf('items')).toEqual(after);
    });
  });
}
