import { createSync, defineStrategy, fromRecords, memoryStore } from '@sync/core';
import { mysqlStore, mysqlTable } from '@sync/sink-mysql';
import { postgresStore, postgresTable } from '@sync/sink-postgres';
import { Database } from '@sync/sql';
import mysql from 'mysql2/promise';
import pg from 'pg';
import { describe, expect, test } from 'vitest';
import { mysqlDriver } from '../../packages/sink-mysql/src/driver.ts';
import { postgresDriver } from '../../packages/sink-postgres/src/driver.ts';
import { query, useDatabases, useStore } from '../servers/index.ts';
import { useProxy } from './proxy.ts';
import { keysIn, leaseOn, publishing, puts } from './support.ts';

const timeoutMs = 700;

// Pools of one connection with no timeouts of their own: one socket that is not destroyed would stop them for good.
const kinds = {
  postgres: {
    poolOf: (connectionString) => new pg.Pool({ connectionString, max: 1 }),
    borrow: (pool) => pool.connect(),
    store: postgresStore,
    table: postgresTable,
    driver: postgresDriver,
    sleep: 'pg_sleep',
  },
  mysql: {
    poolOf: (uri) => mysql.createPool({ uri, connectionLimit: 1, connectTimeout: 0 }),
    borrow: (pool) => pool.getConnection(),
    store: mysqlStore,
    table: mysqlTable,
    driver: mysqlDriver,
    sleep: 'sleep',
  },
};

for (const [kind, { poolOf, borrow, store: storeOn, table, driver, sleep }] of Object.entries(kinds)) {
  const databases = useDatabases(kind);

  async function behindProxy() {
    const url = await databases.create();
    await useStore(url).migrate();
    const proxy = await useProxy(url);
    return { url, proxy, pool: poolOf(proxy.url) };
  }

  describe.runIf(databases.available)(kind, () => {
    test('a store whose network goes silent fails each call on time, and its pool recovers and ends', async () => {
      const { proxy, pool } = await behindProxy();
      const store = storeOn({ pool, timeoutMs });
      const lease = await leaseOn(store, 'items');
      proxy.freeze();
      await expect(lease.commit(publishing(puts({ lost: 1 })))).rejects.toMatchObject({
        code: 'STORE_FAILED',
        message: expect.stringContaining(`did not answer within ${timeoutMs} ms`),
      });
      await expect(store.heads('default')).rejects.toThrow(`no connection within ${timeoutMs} ms`);

      proxy.thaw();
      await expect.poll(() => keysIn(store, 'items'), { timeout: 10_000 }).toEqual([]);
      await lease.commit(publishing(puts({ k: 1 })));
      expect(await keysIn(store, 'items')).toEqual(['k']);

      proxy.freeze();
      await expect(store.heads('default')).rejects.toThrow('did not answer');
      await store.close();
      await pool.end();
    });

    test('a table sink whose network goes silent fails the run, and the next run delivers', async () => {
      const { url, proxy, pool } = await behindProxy();
      let name = 'first';
      const items = defineStrategy({
        name: 'items',
        source: fromRecords(() => [{ id: 'k', name }], { key: ({ id }) => id }),
        sink: table({ pool, table: 'items', create: true, timeoutMs }),
      });
      const sync = createSync({ store: memoryStore(), strategies: [items] });
      await sync.run(items);
      name = 'second';
      proxy.freeze();
      proxy.thaw();
      await expect(sync.run(items)).rejects.toMatchObject({
        code: 'SINK_FAILED',
        message: expect.stringContaining('did not answer'),
      });
      await sync.run(items);
      expect(await query(url, 'select name from items')).toEqual([{ name: 'second' }]);
      await sync.close();
      await pool.end();
    });

    test('a wait for a pool that the host has drained ends, and takes no connection from the host later', async () => {
      const { pool } = await behindProxy();
      const store = storeOn({ pool, timeoutMs });
      const hosts = await borrow(pool);
      await expect(store.heads('default')).rejects.toThrow('connections are in use');
      hosts.release();
      expect(await store.heads('default')).toEqual(new Map());
      await pool.end();
    });

    test('a long change to a table has no deadline while the server is at it, and has one once that ends', async () => {
      const { proxy, pool } = await behindProxy();
      const database = new Database(driver(pool, timeoutMs));
      const work = (seconds, meanwhile) => (db) => {
        setTimeout(meanwhile, 300);
        return db.selectNoFrom((eb) => eb.fn(sleep, [eb.lit(seconds)]).as('slept')).execute();
      };
      const nothing = () => {};
      await expect(database.transaction(work(2, nothing))).rejects.toThrow('did not answer');
      expect(await database.transaction(work(2.5, nothing), { patient: true })).toHaveLength(1);

      const loseThisSocket = () => {
        proxy.freeze();
        proxy.thaw();
      };
      await expect(database.transaction(work(1, loseThisSocket), { patient: true })).rejects.toThrow(
        'did not answer',
      );
      await pool.end();
    });
  });
}
