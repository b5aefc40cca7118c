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

const lines = { field: 'entries', table: 'item_lines', parentKey: 'bill' };
const FROM = 'from item_lines';

describe.each(databaseKinds)('a %s table with a line table', (kind) => {
  const databases = useDatabases(kind);
  const it = test.runIf(databases.available);
  const open = async () => tablesIn(kind, await databases.create());

  it('creates both, types the lines, and follows edits and deletes', async () => {
    const db = await open();
    const sink = db.sink({ create: true, lines });
    const types = { entries: { type: 'json', fields: [{ name: 'qty', type: 'decimal' }] } };
    await send(
      sink,
      upserts({
        A: { entries: [{ qty: '92' }, { qty: '499' }, { qty: '' }] },
        B: { entries: [{ qty: '1' }] },
      }),
      types,
    );
    expect(Number((await db.run(`select max(qty) as most ${FROM}`))[0].most)).toBe(499);
    const later = upserts({ A: { entries: [{ qty: '499', sku: 'x' }] }, C: { entries: null } });
    expect(await send(sink, [...later, remove({ code: 'B' })], types)).toEqual({});
    expect(await db.rows(['bill', '_line', 'sku'], FROM)).toEqual(['A 1 x']);
    expect(await db.run('select * from items order by code')).toEqual(
      ['A', 'C'].map((code) => ({ _key: code, code })),
    );
    expect(await differences(sink, later, types)).toEqual(NO_DIFFERENCES);
    await db.run('drop table item_lines');
    expect(await sink.exists()).toBe(false);
  });

  async function own(lineColumns) {
    const db = await open();
    await db.runAll(
      `create table items (id ${db.identity}, code varchar(9) not null unique, name text)`,
      `create table item_lines (${lineColumns.replace('IDENTITY', db.identity)}, qty integer check (qty >= 0),
        bill integer not null, foreign key (bill) references items (id))`,
    );
    const read = (...columns) => db.rows(['code', ...columns], `${FROM} join items on items.id = bill`);
    return { ...db, read, table: db.sink({ key: 'code', lines }) };
  }

  it("points lines at the header's identity, and writes a bill whole or not at all", async () => {
    const db = await own('n IDENTITY');
    await send(db.table, upserts({ A: { name: 'old', entries: [{ qty: 1 }, { qty: 1 }] } }));
    const [bad, good, odd] = upserts({
      A: { name: 'new', entries: [{ qty: 2 }, { qty: -1 }] },
      B: { name: 'b', entries: [{ qty: 3 }] },
      C: { name: 'c', entries: ['text'] },
    });
    expect(Object.keys(await send(db.table, [bad, good, odd])).sort()).toEqual(['A', 'C']);
    expect(await db.read('name', 'qty')).toEqual(['A old 1', 'A old 1', 'B b 3']);
    expect(
      await differences(db.table, [bad, good], {
        entries: { type: 'json', fields: [{ name: 'qty', type: 'integer' }] },
      }),
    ).toEqual({ stale: ['A'], extra: [] });
    expect(await send(db.table, [remove({ code: 'A' }), remove({ code: 'never' })])).toEqual({});
    expect(await db.rows(['qty'], FROM)).toEqual(['3']);
  });

  it('updates keyed lines in place, reorders them, and lets one move to another bill', async () => {
    const db = await own('entry integer primary key, seq integer not null, mine integer');
    await db.run('create unique index by_seq on item_lines (bill, seq)');
    const line = (entry, seq) => ({ entry, seq });
    await send(
      db.table,
      upserts({ A: { entries: [line(1, 1), line(2, 2), line(3, 3)] }, B: { entries: [] } }),
    );
    await db.run('update item_lines set mine = 1');
    expect(
      await send(
        db.table,
        upserts({ B: { entries: [line(3, 1)] }, A: { entries: [line(2, 1), line(1, 2)] } }),
      ),
    ).toEqual({});
    const held = ['A 1 2 1', 'A 2 1 1', 'B 3 1 null'];
    expect(await db.read('entry', 'seq', 'mine')).toEqual(held);
    const twins = upserts({ B: { entries: [line(3, 1), line(3, 2)] }, C: { entries: [line(1, 1)] } });
    expect(Object.keys(await send(db.table, twins))).toEqual(['B', 'C']);
    expect(await db.read('entry', 'seq', 'mine')).toEqual(held);
  });

  it('finds lines that are edited, missing, added or without a header, under a composite key', async () => {
    const db = await open();
    const sink = db.sink({
      create: true,
      key: ['org', 'no'],
      lines: { ...lines, parentKey: ['org', 'bill'] },
    });
    const bills = [...'ABCDE'].map((no) =>
      upsert({ org: '1', no, entries: [{ sku: 'x' }, { sku: 'y' }] }, [no, '1']),
    );
    await send(sink, bills);
    await db.runAll(
      "update item_lines set sku = 'z' where bill = 'A' and _line = 2",
      "delete from item_lines where bill = 'B' and _line = 1",
      "insert into item_lines values ('1', 'C', 3, 'x'), ('1', 'ghost', 1, 'x')",
    );
    const live = bills.slice(0, 4);
    const { stale, extra, exclusive } = await differences(sink, live, {
      entries: { type: 'json', fields: [{ name: 'sku', type: 'string' }] },
    });
    expect(stale).toEqual(live.slice(0, 3).map(({ key }) => key));
    expect([extra.map(({ key }) => key), exclusive]).toEqual([['["E","1"]', '["ghost","1"]'], true]);
    await send(sink, [...extra.map((change) => ({ ...change, op: 'delete' })), ...live]);
    expect(await db.rows(['bill', 'sku'], FROM)).toEqual([...'ABCD'].flatMap((no) => [`${no} x`, `${no} y`]));
  });

  test.runIf(databases.available && kind !== 'postgres')(
    'never replaces the lines of a header whose key only looks the same',
    async () => {
      const db = await open();
      await db.run(
        `create table item_lines (bill varchar(9) collate ${kind === 'mysql' ? 'utf8mb4_general_ci' : 'nocase'}, sku text)`,
      );
      const sink = db.sink({ create: true, lines });
      await send(sink, upserts({ a: { entries: [{ sku: 'x' }] }, A: { entries: [{ sku: 'y' }] } }));
      expect(await send(sink, upserts({ a: { entries: [] } }))).toEqual({
        a: expect.stringContaining('letter case'),
      });
      expect(await db.rows(['bill', 'sku'], FROM)).toEqual(['A y', 'a x']);
    },
  );

  it('names a misspelt option, and writes nothing', async () => {
    const db = await own('n IDENTITY');
    const write = (options) =>
      send(db.sink({ lines: { ...lines, ...options } }), upserts({ A: { entries: [{ qty: 1 }] } }));
    await expect(write({ field: 'entrys' })).rejects.toThrow(
      '"lines.field" names "entrys", which no record has',
    );
    await expect(write({ parentKey: 'bil' })).rejects.toThrow('has no column "bil"');
    await expect(write({ table: 'item_line' })).rejects.toThrow('no table "item_line"');
    expect(() => write({ table: 'items' })).toThrow('another table');
    expect(await db.column('code')).toEqual([]);
  });

  test.runIf(databases.available && kind !== 'sqlite')(
    'spends few queries on ten bills with a refused line',
    async () => {
      const db = await own('n IDENTITY');
      const tally = countQueries(db.pool);
      const bills = [...'ABCDEFGHIJ'].map((code) => upsert({ code, entries: [{ qty: -1 }] }));
      expect(Object.keys(await send(db.table, bills))).toHaveLength(10);
      expect(tally.queries).toBeLessThan(100);
    },
  );
});
