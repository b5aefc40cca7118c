import { describe, expect, test } from 'vitest';
import { useDatabases } from '../servers/index.ts';
import { remove, send, tablesIn, upsert, upserts } from './tables.ts';

describe.each(['postgres', 'mysql'] as const)("a host's own %s table", (kind) => {
  const databases = useDatabases(kind);
  const open = async () => tablesIn(kind, await databases.create());
  const it = test.runIf(databases.available);

  it('sets aside a row that no partition takes', async () => {
    const db = await open();
    await db.run(`create table items (code integer primary key) partition by range (code)
      ${kind === 'mysql' ? '(partition low values less than (10))' : '; create table low partition of items for values from (0) to (10)'}`);
    expect(await send(db.sink({}), upserts({ 1: {}, 11: {} }))).toEqual({
      11: expect.stringContaining('partition'),
    });
    expect(await db.column('code')).toEqual(['1']);
  });

  it('sets aside a date that a column for the time of day would drop', async () => {
    const db = await open();
    await db.run('create table items (code varchar(9) primary key, opens time)');
    const records = { time: { opens: '09:30:00' }, dated: { opens: '2026-01-05 09:30:00' } };
    expect(await send(db.sink({}), upserts(records))).toEqual({ dated: expect.stringContaining('its date') });
    expect(await db.column('opens')).toEqual(['09:30:00']);
  });

  it('lets a delete of a key that it cannot hold succeed', async () => {
    const db = await open();
    await db.run('create table items (code date primary key)');
    const sink = db.sink({});
    const [held, unfit] = [{ code: '2026-01-05' }, { code: 'soon' }];
    expect(Object.keys(await send(sink, [upsert(held), upsert(unfit)]))).toEqual(['soon']);
    expect(await send(sink, [remove(held), remove(unfit)])).toEqual({});
    expect(await db.column('code')).toEqual([]);
  });

  it('sets aside a delete that a foreign key refuses', async () => {
    const db = await open();
    await db.run('create table items (code varchar(9) primary key)');
    await db.run('create table uses (code varchar(9), foreign key (code) references items (code))');
    const sink = db.sink({});
    await send(sink, upserts({ A: {}, B: {} }));
    await db.run("insert into uses values ('A')");
    expect(await send(sink, [remove({ code: 'A' }), remove({ code: 'B' })])).toEqual({
      A: expect.stringContaining('foreign key'),
    });
    expect(await db.column('code')).toEqual(['A']);
  });

  if (kind === 'postgres') {
    it('sets aside what a domain of a domain would round or cut', async () => {
      const db = await open();
      await db.run(`create domain short as varchar(2); create domain unit as short;
        create domain cents as numeric(9, 2); create domain price as cents;
        create table items (code text primary key, unit unit, price price)`);
      const records = { exact: { unit: 'kg', price: 1.25 }, long: { unit: 'box' }, fine: { price: 1.005 } };
      expect(Object.keys(await send(db.sink({}), upserts(records))).sort()).toEqual(['fine', 'long']);
      expect(await db.run('select * from items')).toEqual([{ code: 'exact', unit: 'kg', price: '1.25' }]);
    });

    it("finds its keys whatever the pool's style of dates", async () => {
      const db = await open();
      await db.run('create table items (code date primary key)');
      await db.pool.query("set datestyle = 'German'");
      const sink = db.sink({});
      expect(await send(sink, upserts({ '2026-01-05': {}, '2026-01-06': {} }))).toEqual({});
      await send(sink, [remove({ code: '2026-01-06' })]);
      expect(await db.column('code')).toEqual(['2026-01-05']);
    });
    return;
  }

  it('sets aside what an enum would take for another of its choices', async () => {
    const db = await open();
    await db.run(`create table items (code varchar(9) primary key,
      state enum('open', 'it''s, done', 'a\\\\b', '已审核')) character set utf8mb4`);
    const fit = ['a\\b', "it's, done", 'open', '已审核'];
    const unfit = ['0', '2', 'OPEN'];
    const changes = [...fit, ...unfit].map((state, code) => upsert({ code, state }));
    expect(Object.keys(await send(db.sink({}), changes))).toEqual(['4', '5', '6']);
    expect(await db.column('state')).toEqual(fit);
  });

  it('keeps a zero in a column that numbers its rows', async () => {
    const db = await open();
    await db.run('create table items (code varchar(9) primary key, n integer auto_increment, key (n))');
    await send(db.sink({}), upserts({ A: { n: 0 } }));
    expect(await db.column('n')).toEqual(['0']);
  });

  it('widens a column on a pool that refuses updates with no key', async () => {
    const db = await open();
    await db.pool.query('set sql_safe_updates = 1');
    const sink = db.sink({ create: true });
    await send(sink, upserts({ A: { flag: true } }), { flag: 'boolean' });
    await send(sink, upserts({ B: { flag: 'maybe' } }));
    expect(await db.column('flag')).toEqual(['maybe', 'true']);
  });
});
