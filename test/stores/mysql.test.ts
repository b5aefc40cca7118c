import { inspect } from 'node:util';
import { mysqlStore } from '@sync/sink-mysql';
import { storeConformance } from '@sync/testing';
import mysql from 'mysql2';
import oldestMysql from 'mysql2-oldest';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { query, useDatabases, useStore } from '../servers/index.ts';
import { useProxy } from './proxy.ts';
import { keysIn, leaseOn, publishing, puts, withoutKeyBytes } from './support.ts';

const databases = useDatabases('mysql');

/** A callback pool of one connection, set up as unlike ours as can be. */
function useOddPool(uri: string, charset = 'latin1', client = mysql) {
  const pool = client.createPool({
    uri,
    charset,
    connectionLimit: 1,
    rowsAsArray: true,
    nestTables: true,
    namedPlaceholders: true,
    decimalNumbers: true,
    flags: ['-FOUND_ROWS'],
    typeCast: (field) => `host:${field.string()}`,
  });
  pool.on('connection', (connection) =>
    connection.query(`set sql_mode = 'ANSI,NO_BACKSLASH_ESCAPES', autocommit = 0, sql_select_limit = 1,
      completion_type = 'CHAIN', sql_safe_updates = 1, unique_checks = 0, foreign_key_checks = 0`),
  );
  onTestFinished(() => pool.promise().end());
  return pool;
}

test('anything but a pool is refused', () => {
  for (const pool of [undefined, 'mysql://', { query() {}, execute() {} }]) {
    expect(() => mysqlStore({ pool } as never)).toThrow('expected a mysql2 pool');
  }
});

describe.runIf(databases.available)('mysqlStore', () => {
  describe('on one connection with a character set, parsers and modes of the host', () => {
    let url = '';
    beforeAll(async () => {
      url = await databases.create({ with: 'character set latin1 collate latin1_swedish_ci' });
    });
    storeConformance(test, () => mysqlStore({ pool: useOddPool(url) }));
  });

  const clients = { newest: mysql, oldest: oldestMysql };
  test.for(['latin1', 'gbk', 'utf8'].flatMap((charset) => Object.keys(clients).map((age) => [charset, age])))(
    'a %s pool of the %s mysql2 makes the same views, and is left open and as it was',
    async ([charset, age]) => {
      const url = await databases.create();
      const pool = useOddPool(url, charset, clients[age]);
      const settings = async () => {
        const names = [
          'sql_mode',
          'autocommit',
          'completion_type',
          'wait_timeout',
          'character_set_client',
          'collation_connection',
        ];
        const sql = `select ${names.map((name) => `@@${name}`)}, @@session_track_system_variables, hex('é')`;
        return (await pool.promise().query(sql))[0];
      };
      const before = await settings();
      const store = mysqlStore({ pool });
      const lease = await leaseOn(store, '物料');
      await lease.commit(publishing(puts({ '😀': { 名称: '螺栓😀', 'a\\"b': 'x' } })));
      await lease.expose([
        { name: '名称', type: 'string' },
        { name: 'a\\"b', type: 'string' },
      ]);
      const plain = await leaseOn(store, 'plain');
      await plain.commit(publishing(puts({ k: { 'a:b?': '物' } })));
      await plain.expose([{ name: 'a:b?', type: 'string' }]);
      await store.close();
      expect(await query(url, 'select * from sync__plain')).toMatchObject([{ 'a:b?': '物' }]);
      expect(withoutKeyBytes(await query(url, 'select * from sync__物料'))).toEqual([
        { _key: '😀', 名称: '螺栓😀', 'a\\"b': 'x' },
      ]);
      expect(await settings()).toEqual(before);
    },
  );

  test('no prepared statement is left on the server', async () => {
    const pool = mysql.createPool({ uri: await databases.create(), connectionLimit: 1 }).promise();
    onTestFinished(() => pool.end());
    await (await leaseOn(mysqlStore({ pool }), 'items')).commit(publishing(puts({ k: 1 })));
    const count = async (name: string) =>
      Number((await pool.query(`show session status like '${name}'`))[0][0].Value);
    expect(await count('Com_stmt_prepare')).toBeGreaterThan(0);
    expect(await count('Com_stmt_close')).toBe(await count('Com_stmt_prepare'));
  });

  test('a look-up or a join by _key_bytes, as 0.1.0 advised, reads no whole dataset', async () => {
    const pool = mysql.createPool({ uri: await databases.create(), connectionLimit: 1 }).promise();
    onTestFinished(() => pool.end());
    const lease = await leaseOn(mysqlStore({ pool }), 'items');
    await lease.commit(
      publishing(puts(Object.fromEntries([...Array(2000).keys()].map((n) => [`物${n}`, {}])))),
    );
    await lease.expose([{ name: '_key_bytes', type: 'string' }]);
    await pool.query("create table wanted select convert('物7' using utf8mb4) as code");
    const rowsRead = async () => {
      const [rows] = await pool.query(
        "show session status where variable_name regexp '^Handler_(read|icp_att)'",
      );
      return rows.reduce((sum, { Value }) => sum + Number(Value), 0);
    };
    for (const rest of [
      "where _key_bytes = '物7'",
      "where _key_bytes in ('物7', 'x')",
      'join wanted on _key_bytes = code',
    ]) {
      const before = await rowsRead();
      expect((await pool.query(`select _key from sync__items ${rest}`))[0]).toEqual([{ _key: '物7' }]);
      expect((await rowsRead()) - before, rest).toBeLessThan(1000);
    }
  });

  test('a pool that reads uncommitted rows is refused', async () => {
    const pool = useOddPool(await databases.create());
    pool.on('connection', (connection) =>
      connection.query('set session transaction isolation level read uncommitted'),
    );
    await expect(mysqlStore({ pool }).migrate()).rejects.toThrow('READ UNCOMMITTED');
  });

  test('a connection that has become read-only, as after a failover, is not used again', async () => {
    const pool = useOddPool(await databases.create());
    const store = mysqlStore({ pool });
    const lease = await leaseOn(store, 'items');
    await pool.promise().query('set session transaction read only');
    await expect(lease.commit(publishing(puts({ k: 1 })))).rejects.toThrow('READ ONLY');
    await lease.commit(publishing(puts({ k: 1 })));
    expect(await keysIn(store, 'items')).toEqual(['k']);
  });

  test('a connection lost in the middle of a statement is reported as that', async () => {
    const proxy = await useProxy(await databases.create());
    const lease = await leaseOn(useStore(proxy.url), 'items');
    proxy.afterBytes(10_000, 'cut');
    await expect(lease.commit(publishing(puts({ k: 'x'.repeat(20_000) })))).rejects.toThrow(
      /PROTOCOL_CONNECTION_LOST|ECONNRESET|EPIPE/,
    );
  });

  test('a refused sign-in fails without showing the password', async () => {
    const store = useStore(Object.assign(new URL(await databases.create()), { password: 'CANARY' }).href);
    const error = await store.migrate().catch((failure) => failure);
    expect(error).toMatchObject({ code: 'STORE_FAILED' });
    expect(inspect([error, store], { depth: null })).not.toContain('CANARY');
  });

  test('a user that may not change tables works once they are migrated', async () => {
    const url = await databases.create();
    const database = new URL(url).pathname.slice(1);
    await query(url, `create user ${database}`);
    onTestFinished(async () => void (await query(url, `drop user ${database}`)));
    await query(url, `grant select, insert, update, delete on ${database}.* to ${database}`);
    const store = useStore(Object.assign(new URL(url), { username: database, password: '' }).href);
    const error = await store.heads('default').catch((failure) => failure);
    expect(error).toMatchObject({
      code: 'STORE_FAILED',
      message: expect.stringContaining('store.migrate()'),
    });

    await useStore(url).migrate();
    const lease = await leaseOn(store, 'items');
    await expect(lease.expose([])).rejects.toMatchObject({ code: 'STORE_FAILED' });
    await lease.commit(publishing(puts({ k: 1 })));
    await lease.rename('renamed');
    expect(await keysIn(store, 'renamed')).toEqual(['k']);
    await (await leaseOn(store, 'renamed')).drop();
  });
});
