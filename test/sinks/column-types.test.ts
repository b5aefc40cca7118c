import pg from 'pg';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { databaseKinds, useDatabases } from '../servers/index.ts';
import { differences, NO_DIFFERENCES, send, tablesIn, upserts } from './tables.ts';

describe.each(databaseKinds)('the columns of a created %s table', (kind) => {
  const databases = useDatabases(kind);
  const it = test.runIf(databases.available);
  async function open() {
    const url = await databases.create();
    const db = tablesIn(kind, url);
    const number = async (sql) => Number(Object.values((await db.run(sql))[0])[0]);
    return { ...db, url, number, table: db.sink({ create: true }) };
  }

  it('hold blanks as NULL, and dates as wall times that SQL can group', async () => {
    const db = await open();
    const types = { total: 'decimal', unit: 'id', at: 'date', on: 'boolean', tags: 'json' };
    const changes = upserts({
      A: { total: '1.5', unit: 7, at: '2026-01-31T20:00:00', on: true, tags: [], name: 'a' },
      B: { total: '', unit: '', at: '', on: '', tags: '', name: '' },
    });
    expect(await send(db.table, changes, types)).toEqual({});
    const columns = [...Object.keys(types).map(db.quote), 'name'];
    expect(await db.rows(columns, "from items where code = 'B'")).toEqual(['null null null null null ']);
    const hour = { sqlite: "strftime('%H', at)", postgres: 'extract(hour from at)', mysql: 'hour(at)' }[kind];
    expect(await db.number(`select max(${hour}) from items where at < '2026-01-31 21:00:00'`)).toBe(20);
    expect(await differences(db.table, changes, types)).toEqual(NO_DIFFERENCES);
  });

  it('get their type once a field that was always blank has a value', async () => {
    const db = await open();
    await send(db.table, upserts({ A: { qty: null }, D: { qty: '' } }), { qty: 'unknown' });
    await db.run('create view mine as select qty from items');
    await send(db.table, upserts({ B: { qty: 92 }, C: { qty: 499 } }), { qty: 'integer' });
    expect(await db.number('select max(qty) from mine')).toBe(499);
  });

  it.each(['now', 'by 0.1.0'])("take a fraction under a user's views, when made %s", async (made) => {
    const db = await open();
    if (made !== 'now')
      await db.run(
        `create table items (_key varchar(99) primary key, code text, qty ${kind === 'sqlite' ? 'integer' : 'bigint'})`,
      );
    await send(db.table, upserts({ A: { qty: 30 } }), { qty: 'integer' });
    await db.runAll(
      'create view mine as select code, qty from items',
      'create view total as select sum(qty) as qty from mine',
      'create index by_qty on items (qty)',
    );
    expect(await send(db.table, upserts({ B: { qty: 9999.5 } }), { qty: 'decimal' })).toEqual({});
    expect(await db.number('select qty from total')).toBe(10029.5);
  });

  it.each(['now', 'by 0.1.0'])('keep their values as they widen, when made %s', async (made) => {
    const db = await open();
    if (made !== 'now')
      await db.run(
        `create table items (_key varchar(99) primary key, code text, v ${kind === 'sqlite' ? 'integer' : 'bigint'} default 5)`,
      );
    const changes = upserts({ A: { v: 10 }, B: { v: 1234567890.123456 }, C: { v: '007' } });
    for (const [index, v] of ['integer', 'decimal', 'string'].entries()) {
      expect(await send(db.table, [changes[index]], { v })).toEqual({});
      if (index === 0) await db.run('create view mine as select code, v from items');
    }
    expect((await db.run('select v from mine order by code')).map(({ v }) => String(v))).toEqual([
      '10',
      '1234567890.123456',
      '007',
    ]);
    expect(await differences(db.table, changes)).toEqual(NO_DIFFERENCES);
    if (made === 'now') return;
    await db.run("insert into items (_key) values ('D')");
    expect(await db.number("select v from items where _key = 'D'")).toBe(5);
  });

  it('stay as 0.1.0 made them when their fields get types, with no row to send again', async () => {
    const db = await open();
    await db.runAll(
      'create table items (_key varchar(99) primary key, code text, qty text, at text, unit text)',
      "insert into items values ('A', 'A', '12.50', '2026-01-31T20:00:00', '')",
    );
    const fields = { qty: '12.50', at: '2026-01-31T20:00:00', unit: '' };
    const types = { qty: 'decimal', at: 'date', unit: 'id' };
    expect(await differences(db.table, upserts({ A: fields }), types)).toEqual(NO_DIFFERENCES);
    await send(db.table, upserts({ B: fields }), types);
    expect(await db.rows(['qty', 'at', 'unit'])).toEqual(
      ['', 'null'].map((unit) => `12.50 ${fields.at} ${unit}`),
    );
  });

  if (kind === 'sqlite') return;

  it.each([
    ['UTC', '+00:00'],
    ['America/New_York', '-05:00'],
    ['Pacific/Apia', '+13:00'],
  ])('give a zoned column the instant, with host and server in %s', async (zone, offset) => {
    vi.stubEnv('TZ', zone);
    onTestFinished(() => void vi.unstubAllEnvs());
    const db = await open();
    const [zoned, wall] = kind === 'mysql' ? ['timestamp(3) null', 'datetime'] : ['timestamptz', 'timestamp'];
    await db.run(
      `create table items (code varchar(9) primary key, at ${zoned}, made ${wall} default localtimestamp)`,
    );
    await db.pool.query(kind === 'mysql' ? `set time_zone = '${offset}'` : `set timezone = '${zone}'`);
    const changes = upserts({ A: { at: '2026-01-31T20:00:00.250' }, B: { at: '2026-01-31T12:00:00.250Z' } });
    const epoch = kind === 'mysql' ? 'unix_timestamp(at)' : 'extract(epoch from at)';
    for (const [timeZone, instant] of [
      ['Asia/Shanghai', '12:00'],
      ['Europe/Berlin', '19:00'],
    ]) {
      const types = { at: { type: 'date', timeZone } };
      expect(await send(db.table, changes, types)).toEqual({});
      expect(
        (await db.run(`select ${epoch} as s from items order by code`)).map(({ s }) =>
          new Date(s * 1000).toISOString(),
        ),
      ).toEqual([`2026-01-31T${instant}:00.250Z`, '2026-01-31T12:00:00.250Z']);
      expect(await differences(db.table, changes, types)).toEqual(NO_DIFFERENCES);
    }
    const recent = await db.pool.query(
      "select code from items where made between localtimestamp - interval '5' minute and localtimestamp",
    );
    expect(recent.rows ?? recent[0]).toHaveLength(2);
  });

  if (kind === 'mysql') return;

  it("keep a view's grants, options and comment as they widen, and name a view that text would break", async () => {
    const db = await open();
    await db.run(`create table items (_key text primary key, code text, qty bigint);
      create view mine with (security_barrier) as select qty from items; comment on view mine is 'it''s mine';
      grant select on mine to public; create view total as select sum(qty) from mine;
      alter default privileges grant select on tables to public`);
    const facts = () =>
      db.run(`select relname, relacl::text like '%,=r/%' is true as open, reloptions, obj_description(oid)
      from pg_class where relname in ('mine', 'total') order by 1`);
    const before = await facts();
    await send(db.table, upserts({ A: { qty: 1.5 } }), { qty: 'decimal' });
    expect(await send(db.table, upserts({ B: { qty: 'n/a' }, C: { qty: 2 } }))).toEqual({
      B: expect.stringMatching(/column "qty".*mine, total/),
    });
    expect(await facts()).toEqual(before);
    expect(await db.number('select * from total')).toBe(3.5);
  });

  it('keep no reader waiting while a long transaction delays a new one', async () => {
    const db = await open();
    await send(db.table, upserts({ A: {} }));
    const long = new pg.Client(db.url);
    onTestFinished(() => long.end());
    await long.connect();
    await long.query('begin; select * from items');
    const writing = send(db.table, upserts({ B: { added: 'x' } }));
    for (let read = 0; read < 10; read++) await db.run("set statement_timeout = '5s'; select * from items");
    await long.query('commit');
    await writing;
    expect(await db.column('added')).toEqual([null, 'x']);
  });
});
