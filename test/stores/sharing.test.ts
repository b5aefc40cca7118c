import { inspect } from 'node:util';
import { describe, expect, test } from 'vitest';
import { databaseKinds, query, useDatabases, useStore } from '../servers/index.ts';
import { startProcess } from './start-process.ts';
import { keysIn, leaseOn, publishing, puts } from './support.ts';

for (const kind of databaseKinds) {
  const databases = useDatabases(kind);

  describe.runIf(databases.available)(kind, () => {
    test('several processes start, migrate and write at once', async () => {
      const url = await databases.create();
      const names = ['a', 'b', 'c', 'd'];
      const processes = names.map((name) => startProcess('publish', url, name));
      await Promise.all(processes.map(({ heard }) => heard()));
      for (const { child } of processes) child.send('go');
      expect(await Promise.all(processes.map(({ exitCode }) => exitCode))).toEqual([0, 0, 0, 0]);
      expect(await query(url, 'select version from sync_format order by version')).toEqual([
        { version: 1 },
        { version: 2 },
      ]);
      for (const name of names) expect(await query(url, `select _key from sync__${name}`)).toHaveLength(20);
    });

    test('many tenants rewrite their records at once through one connection each', async () => {
      const url = await databases.create();
      const tenants = Array.from({ length: 6 }, (_, i) => `tenant${i}`);
      const records = (value: number) =>
        Object.fromEntries(Array.from({ length: 50 }, (_, i) => [`k${i}`, value]));
      const write = async (namespace: string) => {
        const store = useStore(url, { connections: 1 });
        const lease = await leaseOn(store, 'items', { namespace });
        for (let version = 1; version <= 10; version++) {
          await Promise.all([
            lease.commit(publishing(puts(records(version)))),
            lease.renew(1000),
            store.heads(namespace),
          ]);
          await lease.prune(version);
        }
      };
      await Promise.all(tenants.map(write));
      expect(await query(url, 'select version from sync_entries')).toEqual(Array(300).fill({ version: 10 }));
    });

    test('a store of a newer format is refused untouched, also by a process that already had it open', async () => {
      const url = await databases.create();
      const running = useStore(url);
      await (await leaseOn(running, 'items')).commit(publishing(puts({ k: 1 })));
      await query(url, 'insert into sync_format values (3)');
      const before = await query(url, 'select * from sync_datasets');
      const refusal = { code: 'STORE_TOO_NEW', message: expect.stringContaining('format 3') };
      await expect(useStore(url).heads('default')).rejects.toMatchObject(refusal);
      await expect(leaseOn(running, 'other')).rejects.toMatchObject(refusal);
      expect(await query(url, 'select * from sync_datasets')).toEqual(before);
    });

    test('a commit that fails halfway writes nothing, and the lease goes on', async () => {
      const store = useStore(await databases.create());
      const lease = await leaseOn(store, 'items');
      const twice = [...puts({ a: 'CANARY', b: 1 }), ...puts({ a: 'CANARY' })];
      const error = await lease.commit(publishing(twice)).catch((failure) => failure);
      expect(error).toMatchObject({ code: 'STORE_FAILED' });
      expect(inspect(error, { depth: null })).not.toContain('CANARY');
      await lease.commit(publishing(puts({ c: 1 })));
      expect(await keysIn(store, 'items')).toEqual(['c']);
    });

    test('a drop leaves no row behind, and finishes one that a crash cut short', async () => {
      const url = await databases.create();
      const store = useStore(url);
      const fill = async (name: string) => {
        const lease = await leaseOn(store, name);
        await lease.commit(publishing([{ op: 'put', shelf: 'records', key: 'k', data: '1', terms: ['t'] }]));
        await store.dataset('default', name).addRun('{}', 5);
        return lease;
      };
      await fill('crashed');
      await query(url, 'update sync_datasets set namespace = null, name = null, lease = null');
      await (await fill('items')).drop();
      for (const table of ['datasets', 'entries', 'terms', 'runs']) {
        expect(await query(url, `select * from sync_${table}`)).toEqual([]);
      }
    });

    if (kind === 'sqlite') return;

    test('a process frozen inside a commit loses its locks and its lease, and writes nothing', async () => {
      const url = await databases.create();
      const frozen = startProcess('freeze', url, 'items');
      await frozen.heard();
      const store = useStore(url);
      await (await leaseOn(store, 'items', { now: 1000 })).commit(publishing(puts({ k: 'successor' })));
      frozen.child.kill('SIGCONT');
      expect(await frozen.heard()).toEqual(['STORE_FAILED', 'LEASE_LOST']);
      expect(await frozen.exitCode).toBe(0);
      expect(await keysIn(store, 'items')).toEqual(['k']);
    });
  });
}
