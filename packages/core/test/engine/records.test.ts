import { defineStrategy, fromRecords } from '@sync/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { all, failsWith, rows, table, world } from './helpers.ts';

function setUp(initial, options = {}) {
  const erp = table(initial);
  const items = defineStrategy({ name: 'items', source: erp.source, ...options });
  const place = world();
  return { erp, items, sync: place.boot([items]), ...place };
}

describe('one record per key', () => {
  test('of two records with one id, the same one wins in any order and across batches', async () => {
    const [a, b] = [
      { id: 'x', v: 'a' },
      { id: 'x', v: 'b' },
    ];
    let records = [a, ...rows(1200), b];
    const items = defineStrategy({
      name: 'items',
      source: fromRecords(() => records, { key: (record) => record.id }),
    });
    const sync = world().boot([items]);
    await sync.run(items);
    const winner = await sync.dataset(items).get('x');
    records = [b, ...rows(1200), a];
    expect(await sync.run(items)).toMatchObject({ updated: 0, rejected: 1, version: 1 });
    const loser = winner.v === 'a' ? b : a;
    expect(await sync.rejectedRecords(items)).toMatchObject([
      { key: 'x', code: 'DUPLICATE_KEY', record: loser },
    ]);

    const other = world().boot([items]);
    await other.run(items);
    expect(await other.dataset(items).get('x')).toEqual(winner);

    records = [loser, ...rows(1200)];
    expect(await sync.run(items)).toMatchObject({ updated: 1, deleted: 0, rejected: 0 });
    expect(await sync.dataset(items).get('x')).toEqual(loser);
  });

  test('a record whose key changes leaves its old key to the one that was waiting', async () => {
    const { erp, items, sync } = setUp(
      [
        { id: '1', code: 'A' },
        { id: '2', code: 'A' },
      ],
      { key: (item) => item.code },
    );
    await sync.run(items);
    expect(await sync.rejectedRecords(items)).toMatchObject([
      { key: 'A', sourceId: '1', reason: expect.stringContaining('1 and 2') },
    ]);
    erp.put({ id: '2', code: 'B' });
    await sync.run(items);
    expect(await sync.records(items)).toEqual([
      { id: '1', code: 'A' },
      { id: '2', code: 'B' },
    ]);
    expect(await sync.rejectedRecords(items)).toEqual([]);
  });

  test('after any history, the dataset is what the source maps to', async () => {
    const ids = ['1', '2', '3', '4', '5'];
    const edit = fc.record({
      id: fc.constantFrom(...ids),
      code: fc.constantFrom('1', '2', 'A', 'out', 'bad', 'gone'),
      n: fc.nat(1),
    });
    const map = (item) => (item.code === 'out' ? null : item.code === 'bad' ? item.no.such : item);
    await fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(fc.array(edit), fc.boolean())), async (steps) => {
        const held = new Map([['0', { id: '0', code: 'anchor' }]]);
        const { erp, items, sync } = setUp([...held.values()], { map, key: (item) => item.code });
        const mirror = new Map();
        let since;
        for (const [edits, full] of steps) {
          for (const item of edits)
            item.code === 'gone'
              ? erp.remove(item.id) && held.delete(item.id)
              : erp.put(held.set(item.id, item).get(item.id));
          const { mode } = await sync.run(items, full ? { mode: 'full' } : {});
          for (const change of await all(sync.dataset(items).changes({ since }))) {
            expect(change.op === 'upsert' ? change.record : undefined).not.toEqual(
              since ? mirror.get(change.key) : 'anything',
            );
            change.op === 'upsert' ? mirror.set(change.key, change.record) : mirror.delete(change.key);
          }
          since = await sync.dataset(items).version();
          const staged = await sync.records(items);
          expect(new Map(staged.map((item) => [item.code, item]))).toEqual(mirror);
          expect(await sync.dataset(items).count()).toBe(staged.length);
          const live = [...held.values()].filter(({ code }) => code !== 'out').sort((a, b) => a.id - b.id);
          if (mode !== 'full' || live.some(({ code }) => code === 'bad')) continue;
          const expected = new Map(live.map((item) => [item.code, item]));
          expect(mirror).toEqual(expected);
          expect(await sync.rejectedRecords(items)).toHaveLength(live.length - expected.size);
        }
      }),
      { seed: 7, numRuns: 300 },
    );
  });
});

describe('a bad record', () => {
  test('is set aside, keeps its last good version, and is tried again with no request for it', async () => {
    let strict = true;
    const map = (item) => {
      item.n *= 2;
      if (strict && item.n < 0) throw new Error('n is negative');
      return item;
    };
    const { erp, items, sync } = setUp(rows(3), { map });
    await sync.run(items);
    erp.put({ id: 'r0001', n: -1, at: new Date(0) }, { id: 'r0002', n: 5 });
    expect(await sync.run(items)).toMatchObject({ updated: 1, rejected: 1 });
    expect(await sync.run(items, { mode: 'full' })).toMatchObject({ deleted: 0, rejected: 1 });
    expect(await sync.dataset(items).get('r0001')).toEqual({ id: 'r0001', n: 2 });
    expect(await sync.rejectedRecords(items)).toMatchObject([
      { key: 'r0001', code: 'MAP_FAILED', reason: 'n is negative', record: { n: -1, at: new Date(0) } },
    ]);
    strict = false;
    expect(await sync.run(items)).toMatchObject({ fetched: 0, updated: 1, rejected: 0 });
    expect(await sync.dataset(items).get('r0001')).toEqual({
      id: 'r0001',
      n: -2,
      at: '1970-01-01T00:00:00.000Z',
    });
  });

  const deep = (levels) => (levels ? { inner: deep(levels - 1) } : 1);
  test.each([
    ['INVALID_RECORD', /"n" is NaN/, { id: 'x', n: Number.NaN }],
    ['INVALID_RECORD', /"n" is \[object Map\]/, { id: 'x', n: new Map() }],
    ['INVALID_RECORD', /"n" is Invalid Date/, { id: 'x', n: new Date('never') }],
    ['INVALID_KEY', /undefined/, { n: 1 }],
    ['LIMIT_EXCEEDED', /64 levels/, { id: 'x', n: deep(70) }],
    ['LIMIT_EXCEEDED', /4194304 bytes/, { id: 'x', n: '螺'.repeat(1_500_000) }],
    ['LIMIT_EXCEEDED', /1000 bytes/, { id: 'x'.repeat(1001) }],
  ])(
    'with %s %s stops only itself, and leaves the list when it leaves the source',
    async (code, reason, bad) => {
      let records = [bad, { id: 'good', n: 10n ** 20n }];
      const items = defineStrategy({
        name: 'items',
        source: fromRecords(() => records, { key: (record) => record.id }),
      });
      const sync = world().boot([items]);
      await sync.run(items);
      expect(await sync.records(items)).toEqual([{ id: 'good', n: '100000000000000000000' }]);
      expect(await sync.rejectedRecords(items)).toMatchObject([
        { code, reason: expect.stringMatching(reason) },
      ]);
      records = records.slice(1);
      await sync.run(items);
      expect(await sync.rejectedRecords(items)).toEqual([]);
    },
  );

  test('null from map removes a record, but a forgotten return does not', async () => {
    const map = async (item) => (item.n === 'out' ? null : item.n === 'oops' ? undefined : item);
    const { erp, items, sync } = setUp(rows(2), { map });
    await sync.run(items);
    erp.put({ id: 'r0000', n: 'out' }, { id: 'r0001', n: 'oops' });
    await sync.run(items);
    expect(await sync.records(items)).toEqual([{ id: 'r0001', n: 1 }]);
    expect(await sync.rejectedRecords(items)).toMatchObject([
      { key: 'r0001', reason: expect.stringContaining('return an object') },
    ]);
  });

  test('a first run fails if the schema fits no record, and says why', async () => {
    const { items, sync } = setUp(rows(3), { schema: z.object({ name: z.string() }) });
    await expect(sync.run(items)).rejects.toMatchObject(
      failsWith('ALL_REJECTED', { message: expect.stringContaining('name: Invalid input') }),
    );
    await expect(sync.dataset(items).count()).rejects.toMatchObject(failsWith('NOT_PUBLISHED'));
    expect(await sync.rejectedRecords(items)).toHaveLength(3);
  });
});

describe('a dataset', () => {
  const coded = [
    { id: '1', code: 'A' },
    { id: '2', code: 'B' },
    { id: '3', code: 'B' },
  ];

  test('finds records by an indexed field, and will not pick between two', async () => {
    const { erp, items, sync } = setUp(coded, { indexes: ['code'] });
    await sync.run(items);
    const dataset = sync.dataset(items);
    expect(await dataset.findBy('code', 'B')).toEqual(coded.slice(1));
    expect(await dataset.keysBy('code', 'B')).toEqual(['2', '3']);
    await expect(dataset.getBy('code', 'B')).rejects.toMatchObject(
      failsWith('AMBIGUOUS_MATCH', { message: expect.stringContaining('2, 3') }),
    );
    await expect(dataset.getBy('id', '1')).rejects.toMatchObject(failsWith('NOT_INDEXED'));
    const long = `\0${'长'.repeat(500)}`;
    erp.put({ id: '1', code: long });
    await sync.run(items);
    expect([await dataset.getBy('code', 'A'), await dataset.getBy('code', long)]).toEqual([
      undefined,
      { id: '1', code: long },
    ]);
  });

  test('answers by a new index at once, and builds it with no full run', async () => {
    const { erp, items, sync, boot } = setUp(coded);
    await sync.run(items);
    const next = boot([defineStrategy({ name: 'items', source: erp.source, indexes: ['code'] })]);
    expect(await next.dataset('items').getBy('code', 'A')).toEqual(coded[0]);
    expect(await next.run('items')).toMatchObject({ fetched: 0, version: 1 });
    expect(await next.dataset('items').getBy('code', 'A')).toEqual(coded[0]);
  });

  test('has the fields of its schema, or else those of its records', async () => {
    const records = [
      { id: 'a', qty: 1, note: null },
      { id: 'b', qty: '12345678901234567890.5', tags: [], ok: true },
    ];
    const inferred = setUp(records);
    await inferred.sync.run('items');
    expect((await inferred.sync.dataset('items').fields()).map(Object.values).join(' ')).toBe(
      'id,string qty,decimal note,unknown tags,json ok,boolean',
    );
    const declared = setUp(records, { schema: z.object({ note: z.string().nullish(), id: z.string() }) });
    await declared.sync.run('items');
    expect(await declared.sync.dataset('items').fields()).toEqual([
      { name: 'note', type: 'string' },
      { name: 'id', type: 'string' },
    ]);
  });

  test('can be renamed with its cursor, and dropped', async () => {
    const { erp, items, sync, boot } = setUp(rows(3));
    await sync.run(items);
    const next = boot([defineStrategy({ name: 'goods', source: erp.source })]);
    expect((await next.status()).orphans).toEqual([{ name: 'items', count: 3 }]);
    await expect(next.rename('itmes', 'goods')).rejects.toMatchObject(failsWith('UNKNOWN_STRATEGY'));
    await next.rename('items', 'goods');
    expect(await next.run('goods')).toMatchObject({ mode: 'incremental' });
    expect(await next.records('goods')).toEqual(rows(3));
    await next.drop('goods');
    expect(await next.status()).toMatchObject({ orphans: [], strategies: [{ health: 'pending', count: 0 }] });
  });

  test('that is dropped during a scan fails the scan rather than ending it short', async () => {
    const { items, sync } = setUp(rows(500));
    await sync.run(items);
    const scan = sync.dataset(items).scan();
    await scan.next();
    await sync.drop(items);
    await expect(all(scan)).rejects.toMatchObject(failsWith('HISTORY_PRUNED'));
  });
});
