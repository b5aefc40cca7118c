import { createSync, defineStrategy, fromRecords, memoryStore } from '@sync/core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { databaseKinds, useDatabases, useStore } from '../servers/index.ts';
import { useProxy } from '../stores/proxy.ts';
import { countQueries, tablesIn } from './tables.ts';

const itemsOf = (count, fields = (_n) => ({})) =>
  Array.from({ length: count }, (_, n) => ({ code: `SP${n}`, name: `item ${n}`, ...fields(n) }));
const texts = (records) => records.map(({ code, name }) => `${code} ${name}`).sort();

/** A process with one strategy. `run` gives the source these records, if any are given, and runs it. */
function start(store, sink, { name = 'items', incremental = false, ...options } = {}) {
  let current = [];
  const key = ({ code }) => code;
  const quiet = {
    id: 'quiet',
    incremental,
    key,
    async *read({ cursor }) {
      yield { records: cursor === undefined ? current : [], cursor: 1 };
    },
  };
  const strategy = defineStrategy({
    name,
    source: incremental ? quiet : fromRecords(() => current, { key }),
    sink,
  });
  const sync = createSync({ store, strategies: [strategy], ...options });
  onTestFinished(() => sync.close());
  const alerts = [];
  sync.on('alert', ({ kind, status, message }) => status === 'firing' && alerts.push(`${kind}: ${message}`));
  return {
    sync,
    alerts,
    run(records = current, runOptions = {}) {
      current = records;
      return sync.run(strategy, runOptions);
    },
  };
}

describe.each(databaseKinds)('delivery to a %s table', (kind) => {
  const databases = useDatabases(kind);
  const it = test.runIf(databases.available);
  async function open(columns?) {
    const url = await databases.create();
    const db = tablesIn(kind, url);
    if (columns) await db.run(`create table items (${columns})`);
    const table = (options = {}) => db.sink({ key: 'code', create: !columns, ...options });
    return { ...db, url, table, held: () => db.rows(['code', 'name']) };
  }
  const OWN = 'code varchar(9) primary key, name text';

  it('shows and writes a number too large for any decimal column', async () => {
    const db = await open();
    const { run } = start(useStore(db.url), db.table());
    await run([{ code: 'a', qty: 1.5 }]);
    await run([
      { code: 'a', qty: 1.5 },
      { code: 'b', qty: 1e40 },
    ]);
    for (const from of ['items', 'sync__items'])
      expect((await db.rows(['qty'], `from ${from}`)).map(Number).sort()).toEqual([1.5, 1e40]);
  });

  it('makes numbers of a created text column once its field is declared, but not in a plan', async () => {
    const db = await open();
    const store = useStore(db.url);
    const records = itemsOf(4, (n) => ({ qty: ['92', '499.50', '', '-3'][n] }));
    const deploy = (fields?) => {
      const source = fromRecords(() => records, { key: ({ code }) => code });
      const sync = createSync({
        store,
        strategies: [defineStrategy({ name: 'items', source, fields, sink: db.table() })],
      });
      onTestFinished(() => sync.close());
      return sync;
    };
    const most = async () => Number((await db.run('select most from theirs'))[0].most);
    await deploy().run('items');
    await db.run('create view theirs as select max(qty) as most from items');

    const declared = deploy({ qty: 'decimal' });
    await declared.plan('items');
    expect(await most()).toBe(92);
    expect((await declared.run('items')).delivered).toBe(0);
    expect(await most()).toBe(499.5);
  });

  it('takes what float arithmetic leaves over as a number like any other', async () => {
    const db = await open();
    const { run } = start(useStore(db.url), db.table());
    const owed = [499, 1 + Number.EPSILON, 0.1 + 0.2 - 0.3, 0.3 - 0.2 - 0.1];
    await run(itemsOf(4, (n) => ({ owed: owed[n] })));
    const found = await db.run('select owed from items order by owed desc');
    expect(found.map((row) => Number(row.owed))).toEqual(owed.map((value) => expect.closeTo(value, 29)));
    expect((await run()).delivered).toBe(0);
  });

  it.each([undefined, OWN])('mends a table that was emptied or edited, and says so (%s)', async (columns) => {
    const db = await open(columns);
    const { run, alerts } = start(useStore(db.url), db.table());
    const items = itemsOf(30);
    await run(items);
    expect([(await run()).delivered, alerts]).toEqual([0, []]);
    await db.runAll(
      "update items set name = 'edited' where code = 'SP3'",
      "delete from items where code = 'SP4'",
    );
    expect(await run()).toMatchObject({ delivered: 2 });
    expect(alerts).toEqual([expect.stringMatching(/^destination-drift: .*SP3, SP4/)]);
    await db.run(kind === 'sqlite' ? 'delete from items' : 'truncate items');
    await run();
    expect(await db.held()).toEqual(texts(items));
  });

  /** Delivers 30 items, then more, and goes back to the store as it was before those, as they leave the source. */
  async function restoredAfter(db, more) {
    const [live, backup] = [memoryStore(), memoryStore()];
    for (const store of [backup, live]) await start(store, db.table()).run(itemsOf(30));
    await start(live, db.table()).run(itemsOf(30 + more, (n) => n === 1 && { name: 'newer' }));
    return start(backup, db.table());
  }

  it('deletes the left-overs of a restored store from a table that it created, within the guard', async () => {
    const few = await open();
    await (await restoredAfter(few, 3)).run(itemsOf(30));
    expect(await few.held()).toEqual(texts(itemsOf(30)));

    const many = await open();
    const { run, alerts } = await restoredAfter(many, 20);
    for (const options of [{}, { allowMassDelete: 19 }])
      await expect(run(itemsOf(30), options)).rejects.toMatchObject({ code: 'MASS_DELETE' });
    expect(await many.held()).toEqual(texts(itemsOf(50)));
    expect(alerts).toContainEqual(expect.stringMatching(/^mass-delete: .*20/));
    await run(undefined, { allowMassDelete: 20 });
    expect(await many.held()).toEqual(texts(itemsOf(30)));
  });

  it('plans the mending of a table, and the consent that it needs, and leaves the table as it is', async () => {
    const db = await open();
    const { sync, run } = await restoredAfter(db, 20);
    const held = await db.held();
    // A run that is stopped at once only changes the source.
    const next = itemsOf(29, (n) => n === 2 && { size: 2.5 });
    await expect(run(next, { signal: AbortSignal.abort() })).rejects.toThrow();
    expect(await sync.plan('items')).toMatchObject({ updated: 1, deleted: 1, toSend: 23, massDelete: 21 });
    expect(await db.held()).toEqual(held);
    expect(await run(next, { allowMassDelete: 21 })).toMatchObject({ delivered: 23 });
  });

  it("reports rows of a host's table that may be the host's, and deletes those that it had deleted", async () => {
    const db = await open(OWN);
    const { run, alerts } = start(memoryStore(), db.table());
    await run(itemsOf(5));
    await run(itemsOf(4));
    await db.run("insert into items values ('SP4', 'restored'), ('MINE', 'by hand')");
    await run(undefined, { allowMassDelete: true });
    expect(await db.held()).toEqual(['MINE by hand', ...texts(itemsOf(4))]);
    expect(alerts).toEqual([expect.stringMatching(/^destination-drift: .*MINE/)]);
  });

  /** The same table, at an address that is spelled another way. */
  const respelt = ({ url }, options = {}) =>
    kind === 'sqlite'
      ? tablesIn(kind, url).sink({ table: 'ITEMS', key: 'code', ...options })
      : tablesIn(kind, url.replace('127.0.0.1', 'localhost')).sink({ key: 'code', ...options });

  it('keeps the rows of two strategies in one table, also a key that both have', async () => {
    const db = await open();
    const store = useStore(db.url);
    const [north, south] = [
      start(store, db.table(), { name: 'north' }),
      start(store, respelt(db), { name: 'south' }),
    ];
    const [northern, southern] = [
      itemsOf(4),
      [
        { code: 'SP3', name: 'southern' },
        { code: 'S1', name: 'only' },
      ],
    ];
    await north.run(northern);
    await south.run(southern);
    await south.run(southern.slice(1));
    await north.run();
    expect(await db.held()).toEqual(texts([...northern, southern[1]]));
    expect([...north.alerts, ...south.alerts]).toEqual([]);
  });

  it('says so if another strategy has written other values under one of its keys', async () => {
    const db = await open();
    const store = useStore(db.url);
    const [north, south] = ['north', 'south'].map((name) => start(store, db.table(), { name }));
    await north.run([{ code: 'SP3', name: 'northern' }]);
    await south.run([{ code: 'SP3', name: 'southern' }]);
    await north.run();
    expect(north.alerts).toEqual([expect.stringMatching(/^destination-drift: .*SP3/)]);
  });

  it('does not delete the rows of a strategy in another store', async () => {
    const db = await open();
    const [north, south] = ['north', 'south'].map((name) => start(memoryStore(), db.table(), { name }));
    await north.run(itemsOf(3));
    await south.run([{ code: 'S1', name: 'only' }]);
    await north.run(undefined, { allowMassDelete: true });
    expect(await db.held()).toEqual(['S1 only', ...texts(itemsOf(3))]);
  });

  it('resends nothing between two processes that spell its address differently', async () => {
    const db = await open();
    const processes = [db.table(), respelt(db)].map((sink) => start(useStore(db.url), sink));
    const delivered = [];
    for (const turn of [0, 1, 0, 1]) delivered.push((await processes[turn].run(itemsOf(20))).delivered);
    expect(delivered).toEqual([20, 0, 0, 0]);
  });

  it('lands rows that are valid only together, although they are in different batches', async () => {
    const db =
      await open(`code varchar(9) primary key, name text, slot integer not null unique, parent varchar(9),
      foreign key (parent) references items (code)`);
    const { run } = start(memoryStore(), db.table({ batchSize: 4 }));
    const ring = (shift) => itemsOf(12, (n) => ({ slot: (n + shift) % 12, parent: `SP${(n + 5) % 12}` }));
    for (const shift of [0, 1]) expect(await run(ring(shift))).toMatchObject({ rejected: 0 });
    expect(await db.rows(['code', 'slot'])).toEqual(
      ring(1)
        .map(({ code, slot }) => `${code} ${slot}`)
        .sort(),
    );
    expect(await run([], { allowMassDelete: true })).toMatchObject({ rejected: 0 });
    expect(await db.held()).toEqual([]);
  });

  it('gives no error for a table with a primary key and a dataset with no records', async () => {
    const db = await open(OWN);
    const { run } = start(memoryStore(), db.table({ key: undefined }));
    for (const records of [[], itemsOf(2), [], []])
      expect(await run(records, { allowMassDelete: true })).toMatchObject({ status: 'succeeded' });
    expect(await db.held()).toEqual([]);
  });

  if (kind === 'sqlite') return;

  it('spends at most 200 queries on an idle run with 1,000 standing refusals', async () => {
    const db = await open(`${OWN}, qty integer, constraint in_stock check (qty >= 0)`);
    const tally = countQueries(db.pool);
    const { run, sync } = start(memoryStore(), db.table(), { incremental: true });
    expect(await run(itemsOf(1010, (n) => ({ qty: n < 10 ? 1 : -1 })))).toMatchObject({ rejected: 1000 });
    for (const options of [{}, { mode: 'full' }]) {
      tally.queries = 0;
      await run(undefined, options);
      expect(tally.queries).toBeLessThanOrEqual(100);
    }
    await db.run('alter table items drop constraint in_stock');
    expect(await sync.retry('items')).toMatchObject({ rejected: 0 });
    expect(await db.column('code')).toHaveLength(1010);
  });

  it('settles when the connection goes silent, and lets another process take over', async () => {
    const db = await open();
    const proxy = await useProxy(db.url);
    const stuck = start(
      useStore(db.url),
      tablesIn(kind, proxy.url, { connectTimeout: 1400 }).sink({
        key: 'code',
        create: true,
        timeoutMs: 1500,
      }),
    );
    await stuck.run(itemsOf(1));
    proxy.freeze();
    await expect(stuck.run(itemsOf(2), { signal: AbortSignal.timeout(300) })).rejects.toMatchObject({
      code: 'ABORTED',
    });
    await expect(stuck.run()).rejects.toMatchObject({ code: 'SINK_FAILED' });
    await start(useStore(db.url), db.table()).run(itemsOf(3));
    expect(await db.held()).toEqual(texts(itemsOf(3)));
    proxy.thaw();
    await stuck.run(itemsOf(4));
    expect(await db.held()).toEqual(texts(itemsOf(4)));
  });
});
