import type { Store, Write } from '@sync/core';
import { mysqlStore } from '@sync/sink-mysql';
import { postgresStore } from '@sync/sink-postgres';
import mysql from 'mysql2/promise';
import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { useDatabases } from '../servers/index.ts';
import { leaseOn, publishing, staging } from './support.ts';

/** A store on one connection, with the server's own count of the rows and index entries that it has read. */
const metered = {
  postgres(connectionString: string) {
    const pool = new pg.Pool({ connectionString, max: 1 });
    onTestFinished(() => pool.end());
    const reads = `select (select sum(seq_tup_read) from pg_stat_user_tables) + sum(idx_tup_read) as n from pg_stat_user_indexes`;
    return {
      store: postgresStore({ pool }),
      analyze: () => pool.query('analyze'),
      async rowsRead() {
        await pool.query('select pg_stat_force_next_flush()');
        return Number((await pool.query(reads)).rows[0].n);
      },
    };
  },
  mysql(uri: string) {
    const pool = mysql.createPool({ uri, connectionLimit: 1 });
    onTestFinished(() => pool.end());
    return {
      store: mysqlStore({ pool }),
      analyze: () => pool.query('analyze table sync_entries, sync_terms'),
      async rowsRead() {
        const sql = "show session status where variable_name regexp '^Handler_(read|icp_attempts)'";
        const [rows] = await pool.query<mysql.RowDataPacket[]>(sql);
        return rows.reduce((sum, { Value }) => sum + Number(Value), 0);
      },
    };
  },
};

const RECORDS = 20_000;
const put = (n: number): Write => ({
  op: 'put',
  shelf: 'records',
  key: `k${n}`,
  data: '{}',
  terms: [`t${n}`, 'all'],
});
const numbers = (count: number, step = 1) => Array.from({ length: count }, (_, i) => i * step);

async function load(store: Store, name: string, count: number) {
  const lease = await leaseOn(store, name);
  await lease.commit(publishing(numbers(count).map(put)));
  return lease;
}

for (const kind of ['postgres', 'mysql'] as const) {
  const databases = useDatabases(kind);

  describe.runIf(databases.available)(kind, () => {
    test('one slice finds a record behind any number of its old versions', async () => {
      const { store } = metered[kind](await databases.create());
      const lease = await load(store, 'items', 1);
      for (const _ of numbers(80)) await lease.commit(publishing([put(0)]));
      expect(await store.dataset('default', 'items').find('records', 81, ['t0'], { limit: 1 })).toEqual({
        entries: [expect.objectContaining({ key: 'k0', version: 81 })],
      });
    });

    test('a search reads no old versions, and one of an earlier version still finds its own', async () => {
      const { store, rowsRead } = metered[kind](await databases.create());
      const lease = await load(store, 'items', 1);
      await lease.expose([{ name: 'n', type: 'integer' }], []);
      const dataset = store.dataset('default', 'items');
      const versionsAt = async (at: number) =>
        (await dataset.find('records', at, ['t0'], { limit: 5 })).entries.map(({ version }) => version);
      for (const _ of numbers(80)) await lease.commit(publishing([put(0)]));
      await lease.commit(staging([put(0)]));
      // PostgreSQL marks the index entries of moved rows as dead when it first meets them.
      await versionsAt(81);

      const before = await rowsRead();
      expect(await versionsAt(81)).toEqual([81]);
      expect((await rowsRead()) - before).toBeLessThan(40);
      for (const at of [1, 40, 80, 82]) expect(await versionsAt(at)).toEqual([at]);
    });

    test.for(['no', 'stale', 'fresh'])(
      'with %s statistics, work on 100 records reads no whole dataset',
      async (statistics) => {
        const { store, analyze, rowsRead } = metered[kind](await databases.create());
        await load(store, 'earlier', 300);
        if (statistics === 'stale') await analyze();
        const lease = await load(store, 'items', RECORDS);
        await lease.expose([{ name: 'n', type: 'integer' }], ['n']);
        if (statistics === 'fresh') await analyze();

        const dataset = store.dataset('default', 'items');
        const some = numbers(100, 199);
        const after = {
          scan: (await dataset.scan('records', 1, { limit: RECORDS / 2 })).next,
          find: (await dataset.find('records', 1, ['all'], { limit: RECORDS / 2 })).next,
          changes: (await dataset.changes('records', 1, 0, { limit: RECORDS / 2 })).next,
        };
        const steps = {
          get: () =>
            dataset.get(
              'records',
              1,
              some.map((n) => `k${n}`),
            ),
          history: () => dataset.history('records', 1, 'k7'),
          scan: () => dataset.scan('records', 1, { after: after.scan, limit: 100 }),
          findMany: () =>
            dataset.find(
              'records',
              1,
              some.map((n) => `t${n}`),
              { limit: 1000 },
            ),
          findFirst: () => dataset.find('records', 1, ['all', 't1'], { limit: 100 }),
          findLater: () => dataset.find('records', 1, ['all'], { after: after.find, limit: 100 }),
          changesLater: () => dataset.changes('records', 1, 0, { after: after.changes, limit: 100 }),
          stage: () => lease.commit(staging(some.map(put))),
          rollback: () => lease.rollback(),
          publish: () => lease.commit(publishing(some.map(put))),
          changes: () => dataset.changes('records', 2, 1, { limit: 1000 }),
          prune: () => lease.prune(2),
        };
        for (const [name, step] of Object.entries(steps)) {
          const before = await rowsRead();
          await step();
          const read = (await rowsRead()) - before;
          expect(read, name).toBeGreaterThan(0);
          expect.soft(read, name).toBeLessThan(RECORDS / 8);
        }
      },
    );
  });
}
