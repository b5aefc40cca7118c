import { describe, expect, test } from 'vitest';
import { databaseKinds, useDatabases } from '../servers/index.ts';
import {
  countQueries,
  differences,
  NO_DIFFERENCES,
  remove,
  send,
  tablesIn,
  upsert,
  upserts,
} from './tables.ts';

const numbered = (count, fields) =>
  Array.from({ length: count }, (_, n) => upsert({ code: `A${n}`, ...fields(n) }));

describe.each(databaseKinds)("the constraints of a host's %s table", (kind) => {
  const databases = useDatabases(kind);
  const it = test.runIf(databases.available);
  async function open(columns, ...more) {
    const db = tablesIn(kind, await databases.create());
    await db.runAll(`create table items (${columns.replace('IDENTITY', db.identity)})`, ...more);
    return { ...db, table: db.sink({ key: 'code' }) };
  }

  it('leaves an absent field to the default, and writes a null as NULL', async () => {
    const db = await open(`code varchar(9) primary key, status varchar(9) not null default 'new',
      note varchar(9) default 'none'`);
    const first = upserts({ A: { status: 'paid', note: 'x' }, B: {}, C: { note: null } });
    expect(await send(db.table, first)).toEqual({});
    expect(await db.rows(['code', 'status', 'note'])).toEqual(['A paid x', 'B new none', 'C new null']);
    expect(await differences(db.table, first)).toEqual(NO_DIFFERENCES);
    await send(db.table, upserts({ A: {} }), { status: 'string', note: 'string' });
    expect(await db.rows(['status', 'note'], "from items where code = 'A'")).toEqual(['new none']);
  });

  it('writes an identity key, and leaves a generated column to its formula', async () => {
    const db = await open('code IDENTITY, qty integer, twice integer generated always as (qty * 2) stored');
    await send(db.table, upserts({ 7: { qty: 1, twice: 0 } }));
    const changes = upserts({ 7: { qty: 2, twice: 0 }, 9: { qty: 5 } });
    expect(await send(db.table, changes)).toEqual({});
    expect(await db.rows(['code', 'twice'])).toEqual(['7 4', '9 10']);
    expect(await differences(db.table, changes)).toEqual(NO_DIFFERENCES);
  });

  it("keeps a row's identity, and never takes over the row of another key", async () => {
    const db = await open(
      'id IDENTITY, barcode varchar(9) unique, code varchar(9) not null unique, name text',
    );
    await send(db.table, upserts({ A: { barcode: '1', name: 'a' }, B: { barcode: '2', name: 'b' } }));
    const ids = await db.rows(['code', 'id']);
    const refused = await send(
      db.table,
      upserts({ A: { barcode: '2', name: 'thief' }, C: { barcode: '2', name: 'thief' } }),
    );
    expect(Object.keys(refused)).toEqual(['A', 'C']);
    await send(db.table, upserts({ B: { barcode: '3', name: 'b' } }));
    expect(await db.rows(['code', 'barcode', 'name'])).toEqual(['A 1 a', 'B 3 b']);
    expect(await db.rows(['code', 'id'])).toEqual(ids);
  });

  it.each([
    ['varchar(9) unique', (n) => `b${n}`],
    ['varchar(9) not null unique', (n) => `b${n}`],
    ['smallint not null unique check (slot > 0)', (n) => n + 1],
    ['date not null unique', (n) => `2026-01-${10 + n}`],
  ])('lands swaps, cycles and shifts in a column that is %s, beside a bad row', async (type, value) => {
    const db = await open(
      `code varchar(9) primary key, slot ${type}, mine integer, qty integer check (qty >= 0)`,
    );
    await send(
      db.table,
      numbered(10, (n) => ({ slot: value(n), qty: 0 })),
    );
    await db.run('update items set mine = 1');
    const moves = [1, 0, 3, 4, 2, 6, 7, 8, 15, 9];
    const moved = numbered(10, (n) => ({ slot: value(moves[n]), qty: n === 9 ? -1 : 1 }));
    expect(Object.keys(await send(db.table, moved))).toEqual(['A9']);
    expect(await db.rows(['code', 'slot', 'mine'])).toEqual(moves.map((to, n) => `A${n} ${value(to)} 1`));
  });

  it('leaves both rows of a swap as they were if one of them is bad', async () => {
    const db = await open(
      'code varchar(9) primary key, slot integer not null unique, qty integer check (qty >= 0)',
    );
    await send(db.table, upserts({ A: { slot: 1, qty: 0 }, B: { slot: 2, qty: 0 } }));
    const refused = await send(db.table, upserts({ A: { slot: 2, qty: 0 }, B: { slot: 1, qty: -1 } }));
    expect(Object.keys(refused).sort()).toEqual(['A', 'B']);
    expect(await db.rows(['code', 'slot'])).toEqual(['A 1', 'B 2']);
  });

  it('keeps the rows that point at a swapped value with their own row', async () => {
    const db = await open(
      'code varchar(9) primary key, barcode varchar(20) unique',
      'create table scans (n integer, barcode varchar(20), foreign key (barcode) references items (barcode) on update cascade)',
    );
    await send(db.table, upserts({ A: { barcode: 'x' }, B: { barcode: 'y' } }));
    await db.run("insert into scans values (1, 'x'), (2, 'y')");
    expect(await send(db.table, upserts({ A: { barcode: 'y' }, B: { barcode: 'x' } }))).toEqual({});
    expect(await db.rows(['n', 'barcode'], 'from scans')).toEqual(['1 y', '2 x']);
  });

  const tree = (action = '') =>
    open(`code varchar(9) primary key, parent varchar(9), name varchar(20) unique, qty integer default 0,
      foreign key (parent) references items (code) ${action}`);

  it('writes and deletes a tree in any order, circles included, and refuses only the orphan', async () => {
    const db = await tree();
    const chain = numbered(60, (n) => ({ parent: n === 59 ? null : `A${n + 1}`, ...(n % 2 && { qty: 1 }) }));
    const circle = upserts({ X: { parent: 'Y' }, Y: { parent: 'X', qty: 1 }, Z: { parent: 'Z' } });
    const refused = await send(db.table, [...chain, ...upserts({ lost: { parent: 'none' } }), ...circle]);
    expect(refused).toEqual({ lost: expect.stringMatching(/foreign key/i) });
    expect(await differences(db.table, [...chain, ...circle])).toEqual(NO_DIFFERENCES);
    expect(
      await send(
        db.table,
        [...chain, ...circle].reverse().map(({ record }) => remove(record)),
      ),
    ).toEqual({});
    expect(await db.column('code')).toEqual([]);
  });

  it.each(['', 'on delete cascade'])(
    'replaces a parent by one of the same name, and keeps its children %s',
    async (action) => {
      const db = await tree(action);
      await send(
        db.table,
        upserts({ old: { name: 'Tools' }, child: { parent: 'old' }, leaf: { parent: 'child' } }),
      );
      expect(Object.keys(await send(db.table, [remove({ code: 'old' })], { parent: 'string' }))).toEqual([
        'old',
      ]);
      const changes = [
        remove({ code: 'old' }),
        ...upserts({ child: { parent: 'new' }, new: { name: 'Tools' } }),
      ];
      expect(await send(db.table, changes)).toEqual({});
      expect(await db.rows(['code', 'parent', 'name'])).toEqual([
        'child new null',
        'leaf child null',
        'new null Tools',
      ]);
    },
  );

  it("cuts a time to its column's precision, and never into the next month", async () => {
    const db = await open(
      `code varchar(9) primary key, day date, at ${kind === 'postgres' ? 'timestamp(0)' : 'datetime'}`,
    );
    const late = '2026-01-31T23:59:59.997';
    const [changes, types] = [upserts({ A: { day: late, at: late } }), { day: 'date', at: 'date' }];
    expect(await send(db.table, changes, types)).toEqual({});
    const whole = '2026-01-31 23:59:59.997';
    expect(await db.rows(['day', 'at'])).toEqual([
      kind === 'sqlite' ? `${whole} ${whole}` : '2026-01-31 2026-01-31 23:59:59',
    ]);
    expect(await differences(db.table, changes, types)).toEqual(NO_DIFFERENCES);
  });

  it('deletes from a table although the dataset has no fields any more', async () => {
    const db = await open('code varchar(9) primary key', "insert into items values ('A'), ('B')");
    const sink = db.sink({});
    const context = { fields: [], signal: new AbortController().signal };
    expect(await sink.write([remove({ code: 'A' })], context)).toEqual({ rejected: [] });
    expect(await differences(sink, [], { declared: 'decimal' })).toMatchObject({
      extra: [{ key: 'B', record: { code: 'B' } }],
    });
  });

  if (kind === 'sqlite') return;

  it('lets a trigger fill in a column that must not be null', async () => {
    const db = await open(
      'code varchar(9) primary key, name varchar(9) not null, qty integer check (qty >= 0)',
      kind === 'mysql'
        ? "create trigger named before insert on items for each row set new.name = coalesce(new.name, 'unnamed')"
        : `create function named() returns trigger language plpgsql as
            'begin new.name = coalesce(new.name, ''unnamed''); return new; end';
          create trigger named before insert on items for each row execute function named()`,
    );
    const [good, bad] = upserts({ A: { name: null, qty: 1 }, B: { name: 'b', qty: -1 } });
    expect(Object.keys(await send(db.table, [good, bad]))).toEqual(['B']);
    expect(await db.column('name')).toEqual(['unnamed']);
    expect(await differences(db.table, [good])).toEqual(NO_DIFFERENCES);
  });

  it('spends few queries on refused rows', async () => {
    const db = await open(
      'id IDENTITY, code varchar(9) unique, name text not null, qty integer check (qty >= 0), barcode varchar(9) unique',
      'create table uses (code varchar(9), foreign key (code) references items (code))',
    );
    const tally = countQueries(db.pool);
    async function cost(changes) {
      tally.queries = 0;
      expect(Object.keys(await send(db.table, changes))).toHaveLength(changes.length);
      return tally.queries;
    }
    expect(await cost(numbered(2000, () => ({ name: null })))).toBeLessThan(40);
    expect(await cost(numbered(10, () => ({ name: 'a', qty: -1 })))).toBeLessThan(70);
    expect(await cost(numbered(200, () => ({ name: 'a', qty: -1 })))).toBeLessThan(
      kind === 'mysql' ? 700 : 450,
    );
    const used = numbered(10, () => ({ name: 'a' }));
    await send(db.table, used);
    await db.run('insert into uses select code from items');
    expect(await cost(used.map(({ record }) => remove(record)))).toBeLessThan(100);
  });

  if (kind === 'mysql') return;

  it('swaps values under indexes on an expression or on some rows, and under a deferred constraint', async () => {
    const db = await open(
      'code text primary key, mail text not null, tag uuid not null, slot integer not null unique deferrable',
      'create unique index on items (lower(mail)); create unique index on items (tag) where slot > 0',
    );
    const [a, b] = [1, 2].map((n) => ({
      mail: `M${n}`,
      tag: `00000000-0000-0000-0000-00000000000${n}`,
      slot: n,
    }));
    await send(db.table, upserts({ A: a, B: b }));
    const swapped = upserts({ A: { ...b, mail: 'm2' }, B: a });
    expect(await send(db.table, swapped)).toEqual({});
    expect(await db.rows(['code', 'mail', 'slot'])).toEqual(['A m2 2', 'B M1 1']);
  });
});
