import { inspect } from 'node:util';
import { describe, expect, test } from 'vitest';
import { databaseKinds, useDatabases } from '../servers/index.ts';
import { remove, send, tablesIn, upsert } from './tables.ts';

const unpadded = (digits) => digits?.replace(/(\.\d*?)0+$/, '$1').replace(/\.$/, '') ?? null;

describe.each(databaseKinds)('a %s table', (kind) => {
  const databases = useDatabases(kind);
  const open = async (poolOptions?) => tablesIn(kind, await databases.create(), poolOptions);
  const unicode = kind === 'mysql' ? 'character set utf8mb4' : '';
  const it = test.runIf(databases.available);

  it('keeps every digit of long ids and decimals', async () => {
    const db = await open();
    const records = [
      { code: '1900000000000000001', amount: '1234567890.1234567891', count: 2 ** 53 - 1 },
      { code: '1900000000000000002', amount: 0.1, count: '9223372036854775807' },
      { code: '1900000000000000003', amount: 1e-7, count: null },
    ];
    const types = { amount: 'decimal', count: 'integer' };
    const sink = db.sink({ create: true, key: 'code', types: { code: 'bigint' } });
    expect(
      await send(
        sink,
        records.map((record) => upsert(record)),
        types,
      ),
    ).toEqual({});
    await send(sink, [remove(records[2])], types);
    expect(await db.column('code')).toEqual(['1900000000000000001', '1900000000000000002']);
    expect((await db.column('amount')).map(unpadded)).toEqual(['0.1', '1234567890.1234567891']);
    expect(await db.column('count')).toEqual(['9007199254740991', '9223372036854775807']);
  });

  it("sets aside what the host's columns would round or cut", async () => {
    const db = await open();
    await db.run(`create table items (code varchar(9) primary key, price decimal(30, 2), n bigint,
      ratio double precision, unit varchar(2), day date, moment timestamp(0) null) ${unicode}`);
    const lossy = {
      digits: { price: '1234567890.1234567891' },
      zeros: { n: '0012' },
      ratio: { ratio: '1900000000000000001' },
      ...(kind !== 'sqlite' && {
        cents: { price: 1.005 },
        half: { n: 1.5 },
        long: { unit: 'box' },
        spaces: { unit: 'kg  ' },
        time: { day: '2026-01-05 09:30:00' },
      }),
    };
    const exact = {
      code: 'exact',
      price: '1.2500',
      n: '12.00',
      ratio: 0.1,
      unit: '𠮷个',
      day: '2026-01-05',
      moment: '',
    };
    const changes = [exact, ...Object.entries(lossy).map(([code, fields]) => ({ code, ...fields }))];
    const refused = await send(
      db.sink({}),
      changes.map((record) => upsert(record)),
    );
    expect(Object.keys(refused).sort()).toEqual(Object.keys(lossy).sort());
    expect(refused.digits).toContain('"1234567890.1234567891", which would be rounded');
    expect([await db.column('price'), await db.column('n'), await db.column('unit')]).toEqual([
      ['1.25'],
      ['12'],
      ['𠮷个'],
    ]);
  });

  it("sets aside refused rows with the database's reason, and lands the others", async () => {
    const db = await open();
    await db.run(`create table items (code varchar(9) primary key, name text not null, qty integer,
      note varchar(9) default 'mine', constraint in_stock check (qty >= 0)) ${unicode}`);
    const records = Array.from({ length: 100 }, (_, index) => ({
      code: `A${index}`,
      name: '😀𠮷',
      qty: index,
    }));
    records[13].qty = -1;
    records[70].name = null;
    records[99].name = 'a\0b';
    const refused = await send(
      db.sink({}),
      records.map((record) => upsert(record)),
    );
    expect(refused).toEqual({
      A13: expect.stringContaining('in_stock'),
      A70: expect.stringMatching(/null/i),
      ...(kind !== 'mysql' && { A99: expect.stringContaining('NUL') }),
    });
    const landed = records.filter(({ code }) => !refused[code]);
    expect(await db.column('name')).toEqual(landed.map(({ name }) => name).sort());
    expect(new Set(await db.column('note'))).toEqual(new Set(['mine']));
  });

  const looseTypes = {
    sqlite: ['text collate nocase'],
    postgres: ['citext', 'text collate loose'],
    mysql: ['varchar(9) collate gbk_chinese_ci', 'varchar(9) collate utf8mb4_unicode_ci'],
  };
  it.each(looseTypes[kind])(
    'neither overwrites nor deletes a row whose key looks the same as %s',
    async (type) => {
      const db = await open();
      if (kind === 'postgres') {
        await db.run(`create extension citext;
        create collation loose (provider = icu, locale = 'und-u-ks-level2', deterministic = false)`);
      }
      await db.run(`create table items (code ${type} primary key, name text)`);
      const sink = db.sink({ key: 'code' });
      const [lower, upper] = [
        { code: '螺abc', name: 'first' },
        { code: '螺ABC', name: 'second' },
      ];
      expect(await send(sink, [upsert(lower), upsert(upper)])).toEqual({
        螺ABC: expect.stringContaining('letter case'),
      });
      await send(sink, [remove(upper)]);
      expect(await db.run('select * from items')).toEqual([lower]);
    },
  );

  it('does not overwrite a row that shares only another unique value', async () => {
    const db = await open();
    await db.run('create table items (code varchar(9) primary key, barcode varchar(9) unique, name text)');
    const sink = db.sink({});
    const [a, b] = ['A', 'B'].map((code) => ({ code, barcode: '690', name: code }));
    await send(sink, [upsert(a)]);
    expect(Object.keys(await send(sink, [upsert(b)]))).toEqual(['B']);
    expect(await db.run('select * from items')).toEqual([a]);
    expect(await send(sink, [upsert(b), remove(a)])).toEqual({});
    expect(await db.run('select * from items')).toEqual([b]);
  });

  it("takes a composite key, but not one that is not the strategy's", async () => {
    const db = await open();
    const sink = db.sink({ create: true, key: ['bill', 'seq'] });
    const lines = Array.from({ length: 1200 }, (_, seq) => ({ bill: 'B1', seq }));
    await send(
      sink,
      lines.map((line) => upsert(line, [line.bill, line.seq])),
    );
    await send(
      sink,
      lines.slice(2).map((line) => remove(line, [line.bill, line.seq])),
    );
    expect(await send(sink, [upsert({ bill: 'B1', seq: 7 }, 'id7')])).toEqual({
      id7: expect.stringContaining('keyed by bill, seq'),
    });
    expect(await db.column('seq')).toEqual(['0', '1']);
  });

  it("keys rows on the change's key, exactly, unless told otherwise", async () => {
    const db = await open();
    const sink = db.sink({ create: true });
    const keys = ['a', 'A', 'a ', ['a', 'b'], 'a\0', '长'.repeat(333)];
    expect(
      await send(
        sink,
        keys.map((key, n) => upsert({ n }, key)),
        { n: 'integer' },
      ),
    ).toEqual({});
    await send(sink, [remove({ n: 0 }, 'a'), remove({ n: 3 }, ['a', 'b'])], { n: 'integer' });
    expect(await db.column('n')).toEqual(['1', '2', '4', '5']);
  });

  it('writes 70,000 values in one batch', async () => {
    const db = await open();
    const wide = (row) =>
      Object.fromEntries(Array.from({ length: 70 }, (_, field) => [`f${field}`, `${row}:${field}`]));
    const records = Array.from({ length: 1000 }, (_, row) => wide(row));
    await send(
      db.sink({ create: true }),
      records.map((record) => upsert(record, record.f0)),
    );
    expect(await db.column('f69')).toEqual(records.map(({ f69 }) => f69).sort());
  });

  it('keeps hostile, long and look-alike names as distinct names, across restarts', async () => {
    const db = await open({ charset: 'latin1' });
    const table = '物料.a"b`; drop table x; -- ?';
    const names = ['a"b`c', '$1 ?', 'a.b', 'select', 'xmin', '_key', 'toString', 'Name', 'name', '😀', ''];
    names.push(`${'长'.repeat(21)}甲`, `${'长'.repeat(21)}乙`);
    for (const run of [1, 2]) {
      const record = Object.fromEntries(names.map((name, index) => [name, `值${run}.${index}`]));
      expect(await send(db.sink({ table, create: true }), [upsert(record, '键')])).toEqual({});
      const rows = await db.run(`select * from ${db.quote(table)}`);
      expect(rows.map(Object.values)).toEqual([['键', ...Object.values(record)]]);
    }
  });

  it('adds and widens columns as the fields change', async () => {
    const db = await open();
    const sink = db.sink({ create: true });
    await send(sink, [upsert({ code: 'A', qty: 1, ref: 7, flag: true })], {
      qty: 'integer',
      ref: 'integer',
      flag: 'boolean',
    });
    const later = { code: 'B', qty: '1234567890.1234567891', ref: '007', flag: '007', lines: [{ n: 1 }] };
    expect(await send(sink, [upsert(later)], { qty: 'decimal', lines: 'json' })).toEqual({});
    expect((await db.column('qty')).map(unpadded)).toEqual(['1', '1234567890.1234567891']);
    expect(await db.column('ref')).toEqual(['007', '7']);
    expect(await db.column('flag')).toEqual(['007', 'true']);
    expect((await db.column(db.quote('lines'))).map(JSON.parse)).toEqual([[{ n: 1 }], null]);
  });

  it('fails, and changes nothing, if the table, a column or a unique index is missing', async () => {
    const db = await open();
    const write = (record) => send(db.sink({}), [upsert(record)]);
    await expect(write({ code: 'A' })).rejects.toMatchObject({
      code: 'SINK_FAILED',
      message: expect.stringContaining('no table "items"'),
    });
    await db.run('create table items (code varchar(9))');
    await expect(write({ code: 'A' })).rejects.toThrow('no primary key or unique index');
    await db.run('create unique index by_code on items (code)');
    await expect(write({ code: 'A', unit: '个' })).rejects.toThrow('no column for the fields ["unit"]');
    expect(await db.column('code')).toEqual([]);
    await write({ code: 'A', unit: null });
    expect(await db.column('code')).toEqual(['A']);
  });

  it('has an id that tells tables and databases apart, and shows no password', async () => {
    const urls = [await databases.create(), await databases.create()];
    const sinkIn = (url, table) =>
      tablesIn(kind, kind === 'sqlite' ? url : Object.assign(new URL(url), { password: 'CANARY' }).href).sink(
        { table },
      );
    const sinks = [sinkIn(urls[0], 'a'), sinkIn(urls[0], 'b'), sinkIn(urls[1], 'a')];
    expect(new Set(sinks.map(({ id }) => id)).size).toBe(3);
    expect(inspect(sinks, { depth: null, showHidden: true })).not.toContain('CANARY');
  });

  it('refuses a type that is more than a type', async () => {
    const db = await open();
    expect(() => db.sink({ types: { a: 'text); drop table x; --' } })).toThrow('types.a: expected a type');
  });

  if (kind === 'sqlite') return;

  it('fails, rather than refuse rows, if the connection is lost in a write', async () => {
    const db = await open();
    const sink = db.sink({ create: true });
    await send(sink, [upsert({ code: 'A' })]);
    const borrow = kind === 'postgres' ? 'connect' : 'getConnection';
    const lend = db.pool[borrow].bind(db.pool);
    let loans = 0;
    db.pool[borrow] = async () => {
      const connection = await lend();
      const kill =
        kind === 'postgres'
          ? `select pg_terminate_backend(${connection.processID}, 5000)`
          : `kill ${connection.threadId}`;
      if (++loans !== 2) return connection;
      // Until the sink has the connection, its loss is this test's to hear.
      connection.on('error', () => {});
      await db.run(kill);
      return connection;
    };
    await expect(send(sink, [upsert({ code: 'B' })])).rejects.toMatchObject({ code: 'SINK_FAILED' });
    await sink.close();
    expect(await send(sink, [upsert({ code: 'B' })])).toEqual({});
    expect(await db.column('code')).toEqual(['A', 'B']);
  });

  if (kind !== 'mysql') return;

  it('refuses a table that has no transactions', async () => {
    const db = await open();
    await db.run('create table items (code varchar(9) primary key) engine = MyISAM');
    await expect(send(db.sink({}), [upsert({ code: 'A' })])).rejects.toThrow('Change its engine to InnoDB');
  });
});
