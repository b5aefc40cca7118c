import { createSync, defineStrategy, fromRecords } from '@sync/core';
import { sinkConformance } from '@sync/testing';
import { describe, expect, test } from 'vitest';
import { databaseKinds, useDatabases, useStore } from '../servers/index.ts';
import { tablesIn } from './tables.ts';

describe.each(databaseKinds)('a %s table under the engine', (kind) => {
  const databases = useDatabases(kind);
  const it = test.runIf(databases.available);

  describe('in the conformance suite', () => {
    let url;
    let made = 0;
    sinkConformance(it, async () => {
      url ??= await databases.create();
      const db = tablesIn(kind, url);
      const table = `items${++made}`;
      return {
        sink: () => db.sink({ table, create: true, key: 'sku_id' }),
        read: () => db.run(`select * from ${table}`),
      };
    });
  });

  it('is made and filled again after someone drops it', async () => {
    const url = await databases.create();
    const db = tablesIn(kind, url);
    const source = fromRecords(() => [{ code: 'A' }], { key: ({ code }) => code });
    const items = defineStrategy({ name: 'items', source, sink: db.sink({ create: true }) });
    const sync = createSync({ store: useStore(url), strategies: [items] });
    await sync.run(items);
    expect(await sync.run(items)).toMatchObject({ delivered: 0 });
    await db.run('drop table items');
    await sync.run(items);
    await sync.close();
    expect(await db.column('code')).toEqual(['A']);
  });

  it('leaves a column as it is when map drops its field, and empties it when map gives null', async () => {
    const url = await databases.create();
    const db = tablesIn(kind, url);
    const source = fromRecords(() => [{ code: 'A', note: 'x' }], { key: ({ code }) => code });
    async function notesAfter(map) {
      const items = defineStrategy({ name: 'items', source, map, sink: db.sink({ create: true }) });
      const sync = createSync({ store: useStore(url), strategies: [items] });
      await sync.run(items).finally(() => sync.close());
      return db.column('note');
    }
    expect(await notesAfter(undefined)).toEqual(['x']);
    expect(await notesAfter(({ code }) => ({ code }))).toEqual(['x']);
    expect(await notesAfter(({ code }) => ({ code, note: null }))).toEqual([null]);
  });

  it("shares the store's database, and gets a refused row on the run after the table is corrected", async () => {
    const url = await databases.create();
    const db = tablesIn(kind, url);
    await db.run('create table units (name varchar(9) primary key)');
    await db.run(
      'create table items (code varchar(9) primary key, unit varchar(9), foreign key (unit) references units (name))',
    );
    const items = defineStrategy({
      name: 'items',
      source: fromRecords(
        () => [
          { code: 'A', unit: null },
          { code: 'B', unit: 'kg' },
        ],
        { key: ({ code }) => code },
      ),
      sink: db.sink({}),
    });
    const sync = createSync({ store: useStore(url), strategies: [items] });
    await sync.run(items);
    expect(await db.column('code')).toEqual(['A']);
    expect(await sync.rejectedRecords(items)).toMatchObject([
      { key: 'B', reason: expect.stringMatching(/foreign key/i) },
    ]);
    await db.run("insert into units values ('kg')");
    await sync.run(items);
    await sync.close();
    expect(await db.column('code')).toEqual(['A', 'B']);
  });
});
