import { createSync, defineStrategy, fromRecords, type Lease, type Store } from '@sync/core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { createDatabase } from '../servers/databases.ts';
import { databaseKinds, isInstalled, query, startServer, useDatabases, useStore } from '../servers/index.ts';
import { useProxy } from './proxy.ts';
import { withoutKeyBytes } from './support.ts';

const item = (n: number) => ({ id: `${1900000000000000000n + BigInt(n)}`, name: `物料${n}` });
const items = (count: number) => Array.from({ length: count }, (_, n) => item(n));

function syncOf(store: Store, read, options = {}) {
  const strategy = defineStrategy({ name: 'items', source: fromRecords(read, { key: ({ id }) => id }) });
  const sync = createSync({ store, strategies: [strategy], leaseMs: 2000, ...options });
  onTestFinished(() => sync.close());
  return sync;
}

/** Loads 6,000 records, with a mishap halfway through the first attempt, and then again. */
async function loadThrough(url: string, mishap: () => Promise<unknown>, mend?: () => Promise<unknown>) {
  let attempts = 0;
  const sync = syncOf(useStore(url), async function* () {
    for (const [n, record] of items(6000).entries()) {
      if (n === 3000 && ++attempts === 1) await mishap();
      yield record;
    }
  });
  await expect(sync.run('items')).rejects.toMatchObject({ code: 'STORE_FAILED' });
  await mend?.();
  await expect(sync.dataset('items').count()).rejects.toMatchObject({ code: 'NOT_PUBLISHED' });
  await sync.run('items');
  expect(await query(url, 'select id, name from sync__items order by id')).toEqual(items(6000));
}

for (const kind of databaseKinds) {
  const databases = useDatabases(kind);

  describe.runIf(databases.available)(kind, () => {
    test('two namespaces in one database keep their own records and views', async () => {
      const url = await databases.create();
      const north = syncOf(useStore(url), () => items(3), { namespace: 'north' });
      const south = syncOf(useStore(url), () => [{ ...item(0), name: '南' }], { namespace: 'south' });
      await Promise.all([north.run('items'), south.run('items')]);
      expect(await south.dataset('items').get(item(0).id)).toEqual({ ...item(0), name: '南' });
      expect(await query(url, 'select name from sync__south__items')).toEqual([{ name: '南' }]);
      await south.drop('items');
      expect(await query(url, 'select id, name from sync__north__items order by id')).toEqual(items(3));
    });

    test('the view is there from the moment of the first publish', async () => {
      const url = await databases.create();
      const store = useStore(url);
      let shown: unknown;
      const watched = (lease): Lease => ({
        ...lease,
        async commit(commit) {
          await lease.commit(commit);
          if (commit.publish) shown = await query(url, 'select id, name from sync__items order by id');
        },
      });
      const dataset = (namespace, name) => {
        const stored = store.dataset(namespace, name);
        return { ...stored, acquire: (now, until) => stored.acquire(now, until).then(watched) };
      };
      await syncOf({ ...store, dataset }, () => items(3)).run('items');
      expect(shown).toEqual(items(3));
    });

    test('a new field becomes a column of the view', async () => {
      const url = await databases.create();
      let records: object[] = items(2);
      const sync = syncOf(useStore(url), () => records);
      await sync.run('items');
      records = [item(0), { ...item(1), colour: '红' }];
      await sync.run('items');
      expect(withoutKeyBytes(await query(url, 'select * from sync__items order by id'))).toEqual([
        { _key: item(0).id, ...item(0), colour: null },
        { _key: item(1).id, ...item(1), colour: '红' },
      ]);
    });

    test("a schema gives the view's columns", async () => {
      const url = await databases.create();
      const stock = defineStrategy({
        name: 'stock',
        source: fromRecords(
          () => [
            { id: 'a', qty: 9 },
            { id: 'b', qty: 10.5 },
          ],
          { key: ({ id }) => id },
        ),
        schema: z.object({ id: z.string(), qty: z.number(), note: z.string().optional() }),
      });
      const sync = createSync({ store: useStore(url), strategies: [stock] });
      await sync.runAll().finally(() => sync.close());
      expect(await query(url, 'select id, note from sync__stock where qty > 10')).toEqual([
        { id: 'b', note: null },
      ]);
    });

    if (kind === 'sqlite') return;

    test('a connection lost in mid-run fails the run, and the next run stores everything', async () => {
      const proxy = await useProxy(await databases.create());
      await loadThrough(proxy.url, async () => proxy.afterBytes(20_000, 'cut'));
    });

    test.runIf(isInstalled(kind))(
      'a server that crashes in mid-run fails the run, and the next run stores everything',
      async () => {
        const server = await startServer(kind);
        onTestFinished(server.stop);
        await loadThrough((await createDatabase(server.url)).url, server.kill, server.restart);
      },
    );
  });
}
