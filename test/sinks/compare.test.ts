import { symlinkSync } from 'node:fs';
import { relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { databaseKinds, useDatabases } from '../servers/index.ts';
import { differences, NO_DIFFERENCES, send, tablesIn, upsert, upserts } from './tables.ts';

const asDeletes = (extra) => extra.map((change) => ({ ...change, op: 'delete' }));

describe.each(databaseKinds)('a %s table beside its dataset', (kind) => {
  const databases = useDatabases(kind);
  const it = test.runIf(databases.available);
  const open = async () => tablesIn(kind, await databases.create());

  it('shows missing, edited and left-over rows, on more than one page', async () => {
    const db = await open();
    const sink = db.sink({ create: true, key: ['bill', 'seq'] });
    const all = Array.from({ length: 2300 }, (_, seq) =>
      upsert({ bill: `B${seq % 2}`, seq, name: 'a' }, [`B${seq % 2}`, seq]),
    );
    expect((await differences(sink, all)).stale).toHaveLength(2300);
    await send(sink, all);
    await db.runAll("delete from items where seq = '5'", "update items set name = 'A' where seq = '6'");
    await db.run("insert into items values ('', '', 'blank')");
    const live = all.filter(({ record }) => ![0, 999].includes(record.seq));
    const { stale, extra, exclusive } = await differences(sink, live);
    expect([stale, exclusive]).toEqual([['["B1","5"]', '["B0","6"]'], true]);
    expect(extra.map(({ key }) => key)).toEqual(['["",""]', '["B0","0"]', '["B1","999"]']);
    await send(sink, [...asDeletes(extra), all[5], all[6]]);
    expect(await differences(sink, live)).toEqual(NO_DIFFERENCES);
    await db.run('alter table items drop column name');
    expect((await differences(sink, live)).stale).toHaveLength(live.length);
  });

  const spellings = {
    sqlite: { numeric: ['12.50', 3], real: ['0.1', 3], datetime: ['2026-01-05T09:30', 'x'], '': [true, 'x'] },
    postgres: {
      uuid: ['AAAAAAAA-0000-0000-0000-000000000001', 'aaaaaaaa-0000-0000-0000-000000000002'],
      'char(5)': ['ab ', 'abc'],
      'numeric(9, 4)': ['12.50', 3],
      money: ['1234.5', 3],
      real: [0.1, 3],
      'double precision': [1e21, 3],
      boolean: ['yes', false],
      jsonb: [{ b: 1.5, a: [1] }, []],
      interval: ['90 minutes', '1 day'],
      'integer[]': ['{1, 2}', '{3}'],
      time: ['9:30', '10:00'],
      date: ['20260105', '2026-01-06'],
      timestamptz: ['0001-01-01T00:00:00', '1900-01-01'],
    },
    mysql: {
      'decimal(9, 4)': ['12.50', 3],
      'int(5) zerofill': [12, 3],
      'bit(1)': [true, false],
      float: [0.1, 3],
      double: [1e21, 3],
      json: [{ b: 1.5, a: [1] }, []],
      time: ['9:30', '10:00'],
      date: ['20260105', '2026-01-06'],
      'datetime(3)': ['2026/1/5 9:30', '2026-01-06'],
      'timestamp null': ['2026-01-05T01:30:00.500Z', '2026-01-06'],
    },
  }[kind];

  it('takes a value in the spelling of its column for the same, and another value for another', async () => {
    const db = await open();
    const types = Object.keys(spellings);
    await db.run(
      `create table items (code varchar(20) primary key, ${types.map((type, i) => `c${i} ${type}`)})`,
    );
    const sink = db.sink({});
    const changes = (which) =>
      types.map((type, i) => upsert({ code: `c${i}`, [`c${i}`]: spellings[type][which] }));
    expect(await send(sink, changes(0))).toEqual({});
    expect(await differences(sink, changes(0))).toEqual(NO_DIFFERENCES);
    expect((await differences(sink, changes(1))).stale).toEqual(types.map((_, i) => `c${i}`));
  });

  it("does not take a refused record's old row for a left-over, nor fail on a key that is no date", async () => {
    const db = await open();
    await db.run('create table items (code date primary key, n bigint)');
    const sink = db.sink({});
    await send(sink, upserts({ '2026-01-05': { n: 1 }, '2026-01-06': { n: 1 } }));
    const now = upserts({ '2026-01-05': { n: '007' }, '2026-01-06': { n: 1 }, soon: { n: 1 } });
    expect(await differences(sink, now)).toEqual({ stale: ['2026-01-05', 'soon'], extra: [] });
  });

  it("is a strategy's own only if that created it, and only until another writes to it", async () => {
    const db = await open();
    const sink = db.sink({ create: true });
    const isOwn = async (strategy) => (await differences(sink, [], {}, strategy)).exclusive;
    const north = "华北's";
    await send(sink, upserts({ A: {} }), {}, north);
    expect([await isOwn(north), await isOwn('south')]).toEqual([true, false]);
    await send(sink, upserts({ B: {} }), {}, 'south');
    await send(sink, upserts({ C: {} }), {}, north);
    expect([await isOwn(north), await isOwn('south')]).toEqual([false, false]);

    await db.run('drop table items');
    await send(sink, upserts({ A: {} }), {}, north);
    expect(await isOwn(north)).toBe(true);
    await db.runAll('drop table items', 'create table items (_key varchar(9) primary key, code text)');
    await send(sink, upserts({ A: {} }), {}, north);
    expect(await isOwn(north)).toBe(false);
  });

  it('is shared if two strategies create it at once', async () => {
    const url = await databases.create();
    const sinks = [0, 1].map(() => tablesIn(kind, url).sink({ create: true }));
    await Promise.all(
      sinks.map((sink, n) => send(sink, upserts({ [`A${n}`]: { [`f${n}`]: 'x', both: 'x' } }), {}, `s${n}`)),
    );
    for (const [n, sink] of sinks.entries())
      expect(await differences(sink, [], {}, `s${n}`)).toMatchObject({ extra: [{}, {}], exclusive: false });
  });

  /** Another way to the same database. On a server that is a user who may only read and write rows. */
  async function otherWay(db, url) {
    if (kind === 'sqlite') {
      symlinkSync(url, `${url}.link`);
      return relative('.', `${url}.link`);
    }
    const username = `clerk_${new URL(url).pathname.slice(-12)}`;
    await db.runAll(
      ...(kind === 'mysql'
        ? [
            `create user ${username}`,
            `grant select, insert, update, delete on ${new URL(url).pathname.slice(1)}.* to ${username}`,
          ]
        : [
            `create user ${username}`,
            `alter default privileges grant select, insert, update, delete on tables to ${username}`,
          ]),
    );
    return Object.assign(new URL(url), { username, hostname: 'localhost' }).href;
  }

  it('has one location however it is reached, before and after it is created', async () => {
    const url = await databases.create();
    const db = tablesIn(kind, url);
    const sink = db.sink({ create: true });
    const respelt = tablesIn(kind, await otherWay(db, url)).sink(
      { sqlite: { table: 'ITEMS' }, postgres: { schema: 'public' }, mysql: {} }[kind],
    );
    const location = await respelt.locate();
    expect(respelt.id).not.toBe(sink.id);
    expect(await sink.locate()).toBe(location);
    await send(sink, upserts({ A: {} }));
    expect([await sink.locate(), await respelt.locate()]).toEqual([location, location]);
    const others = [db.sink({ table: 'other' }), (await open()).sink({})];
    for (const other of others) expect(await other.locate()).not.toBe(location);
  });

  if (kind === 'sqlite') return;

  it("takes no rows from a strategy that may not take away its owner's mark", async () => {
    const url = await databases.create();
    const db = tablesIn(kind, url);
    const clerk = tablesIn(kind, await otherWay(db, url)).sink({});
    await send(db.sink({ create: true }), upserts({ A: {} }), {}, 'north');
    const { message } = await send(clerk, upserts({ B: {} }), {}, 'south').catch((error) => error);
    expect(await db.column('code')).toEqual(['A']);
    await db.run(message.split('Have its owner run: ')[1]);
    await send(clerk, upserts({ B: {} }), {}, 'south');
    expect(await db.column('code')).toEqual(['A', 'B']);
  });
});
