import { Socket } from 'node:net';
import { inspect } from 'node:util';
import { postgresStore, postgresTable } from '@sync/sink-postgres';
import { storeConformance } from '@sync/testing';
import pg from 'pg';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { query, useDatabases, useStore } from '../servers/index.ts';
import { useProxy } from './proxy.ts';
import { keysIn, leaseOn, publishing, puts } from './support.ts';

const databases = useDatabases('postgres');

function usePool(connectionString: string, config: pg.PoolConfig = {}) {
  const pool = new pg.Pool({ connectionString, max: 1, ...config });
  onTestFinished(() => pool.end());
  return pool;
}

test('anything but a pool is refused', () => {
  for (const pool of [undefined, 'postgres://', new pg.Client()]) {
    expect(() => postgresStore({ pool } as never)).toThrow('expected a pg Pool');
  }
});

test("the pool's settings are read without opening a stream of its own, as a cloud connector has", () => {
  let opened = 0;
  const stream = () => {
    opened++;
    return new Socket();
  };
  const pool = usePool('postgres://app@127.0.0.1:1/shop', { stream });
  expect(postgresTable({ pool, table: 'items' }).id).toContain('app@127.0.0.1:1/shop');
  expect(opened).toBe(0);
});

describe.runIf(databases.available)('postgresStore', () => {
  describe('on one connection with a collation, parsers and settings of the host', () => {
    let url = '';
    beforeAll(async () => {
      url = await databases.create({ with: "template template0 locale_provider icu icu_locale 'zh'" });
    });
    const config = {
      binary: true,
      types: { getTypeParser: () => () => 'parsed by the host' },
      options: '-c standard_conforming_strings=off -c default_transaction_isolation=serializable',
    };
    storeConformance(test, () => postgresStore({ pool: usePool(url, config) }));
  });

  test('the pool is left open and as it was', async () => {
    const pool = usePool(await databases.create());
    const settings = async () => (await pool.query('show all')).rows;
    const before = await settings();
    const store = postgresStore({ pool });
    await (await leaseOn(store, 'items')).commit(publishing(puts({ k: 1 })));
    await store.close();
    expect(await settings()).toEqual(before);
    expect(pool.eventNames()).toEqual([]);
  });

  test('the loss of an idle connection is survived while any store on the pool is open', async () => {
    const url = await databases.create();
    const pool = usePool(url);
    const [closed, open] = [postgresStore({ pool }), postgresStore({ pool })];
    await Promise.all([closed.migrate(), open.migrate()]);
    await closed.close();
    const { rows } = await pool.query('select pg_backend_pid() as pid');
    const removed = new Promise((resolve) => pool.once('remove', resolve));
    await query(url, `select pg_terminate_backend(${rows[0].pid})`);
    await removed;
    expect(await open.heads('default')).toEqual(new Map());
  });

  test('a connection that the server ends just as the pool hands it over does not end the process', async () => {
    const url = await databases.create();
    const pool = usePool(url);
    const store = postgresStore({ pool });
    await store.migrate();
    const client = await pool.connect();
    const heads = store.heads('default').catch(({ code }) => code);
    await expect.poll(() => pool.waitingCount).toBe(1);
    // The host's answer and the server's last word are read together.
    const { stream } = client.connection;
    stream.pause();
    client.query('select 1', () => client.release());
    await expect.poll(() => stream.readableLength).toBeGreaterThan(0);
    const answerBytes = stream.readableLength;
    await query(url, `select pg_terminate_backend(${client.processID}, 5000)`);
    await expect.poll(() => stream.readableLength).toBeGreaterThan(answerBytes);
    stream.read();
    stream.resume();
    expect(await heads).toBe('STORE_FAILED');
    expect(await store.heads('default')).toEqual(new Map());
  });

  test('a database that cannot hold all text is refused', async () => {
    const url = await databases.create({ with: "template template0 encoding 'LATIN1' locale 'C'" });
    await expect(useStore(url).migrate()).rejects.toThrow('encoding LATIN1');
  });

  test('a connection that has become read-only, as after a failover, is not used again', async () => {
    const pool = usePool(await databases.create());
    const store = postgresStore({ pool });
    const lease = await leaseOn(store, 'items');
    await pool.query('set default_transaction_read_only = on');
    await expect(lease.commit(publishing(puts({ k: 1 })))).rejects.toThrow('read-only');
    await lease.commit(publishing(puts({ k: 1 })));
    expect(await keysIn(store, 'items')).toEqual(['k']);
  });

  test("a connection whose query outlasts the pool's query_timeout is not lent to the host", async () => {
    const url = await databases.create();
    const pool = usePool(url, { query_timeout: 2000 });
    const store = postgresStore({ pool });
    await useStore(url).migrate();
    await usePool(url).query('begin; lock table sync_datasets');
    await expect(store.heads('default')).rejects.toThrow('timeout');
    expect((await pool.query('select 1 as n')).rows).toEqual([{ n: 1 }]);
  });

  test('a role that may not change tables works once they are migrated', async () => {
    const url = await databases.create();
    const role = `${new URL(url).pathname.slice(1)}_app`;
    await query(
      url,
      `create role ${role} login password 'CANARY'; revoke create on schema public from public`,
    );
    onTestFinished(async () => void (await query(url, `drop owned by ${role}; drop role ${role}`)));
    const store = useStore(Object.assign(new URL(url), { username: role, password: 'CANARY' }).href);
    const error = await store.heads('default').catch((failure) => failure);
    expect(error).toMatchObject({
      code: 'STORE_FAILED',
      message: expect.stringContaining('store.migrate()'),
    });
    expect(inspect([error, store], { depth: null })).not.toContain('CANARY');

    await useStore(url).migrate();
    await query(url, `grant select, insert, update, delete on all tables in schema public to ${role}`);
    const lease = await leaseOn(store, 'items');
    await expect(lease.expose([])).rejects.toMatchObject({ code: 'STORE_FAILED' });
    await lease.commit(publishing(puts({ k: 1 })));
    await lease.rename('renamed');
    expect(await keysIn(store, 'renamed')).toEqual(['k']);
    await (await leaseOn(store, 'renamed')).drop();
  });

  test('a client that goes silent in the middle of a message does not keep the lease from others', async () => {
    const url = await databases.create();
    const proxy = await useProxy(url);
    const lease = await leaseOn(useStore(proxy.url), 'items');
    const silent = new Promise<void>((resolve) => proxy.afterBytes(100_000, 'silence', resolve));
    const stuck = lease.commit(publishing(puts({ lost: 'x'.repeat(1e6) }))).catch(({ code }) => code);
    await silent;
    const store = useStore(url);
    await (await leaseOn(store, 'items', { now: 1000 })).commit(publishing(puts({ k: 1 })));
    expect(await stuck).toBe('STORE_FAILED');
    expect(await keysIn(store, 'items')).toEqual(['k']);
  });
});
