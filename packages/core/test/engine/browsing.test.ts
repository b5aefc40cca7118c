import { defineStrategy } from '@sync/core';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { orders, shop } from '../documents/shop.ts';
import { failsWith, recorder, rows, table, world } from './helpers.ts';

function setUp(records, options = {}) {
  const erp = table(records);
  const items = defineStrategy({ name: 'items', source: erp.source, ...options });
  const place = world();
  const sync = place.boot([items]);
  const run = (how) => sync.run(items, how).catch(({ report }) => report);
  return { erp, sync, run, status: async () => (await sync.status()).strategies[0], ...place };
}

const refuse = (test) => (record) => (test(record) ? JSON.parse('{') : record);

describe('pages of set-aside records', () => {
  test.each([7, 10])('of %i give each once, from both sides, while others are cured', async (limit) => {
    const destination = recorder();
    destination.refuse = ({ n }) => n >= 20 && n < 45 && 'No unit.';
    const { erp, sync, run } = setUp(rows(50), { map: refuse(({ n }) => n < 20), sink: destination.sink });
    await run();
    const keys = [];
    let after;
    do {
      const page = await sync.rejectedPage('items', { after, limit });
      expect(page.records.length).toBeLessThanOrEqual(limit);
      keys.push(...page.records.map(({ key }) => key));
      erp.put({ id: keys.at(-1), n: 99 });
      await run();
      after = page.next;
    } while (after);
    expect(keys).toEqual(rows(45).map(({ id }) => id));
  });

  test('can be searched, and refuse a position that is not theirs', async () => {
    const { sync, run } = setUp(rows(30), { map: refuse(({ n }) => n > 0) });
    await run();
    expect((await sync.rejectedPage('items', { search: 'Ｒ0007' })).records).toMatchObject([
      { key: 'r0007' },
    ]);
    const { next } = await sync.rejectedPage('items', { limit: 5 });
    for (const after of ['', 'x', next.slice(0, -3)])
      await expect(sync.rejectedPage('items', { after })).rejects.toMatchObject(failsWith('INVALID_OPTION'));
  });

  test.each([false, true])('count a first run that refused all (after an empty one: %s)', async (empty) => {
    const { erp, sync, run, status } = setUp([], { map: refuse(({ n }) => n >= 0) });
    if (empty) await run();
    erp.put(...rows(3));
    expect(await run()).toMatchObject({ rejected: 3, error: { code: 'ALL_REJECTED' } });
    expect([(await status()).rejected, (await sync.rejectedRecords('items')).length]).toEqual([3, 3]);
    erp.put(...rows(3, { n: -1 }));
    await run();
    expect(await status()).toMatchObject({ rejected: 0, count: 3 });
  });

  test('say what a look-up missed, and which fields a schema refused', async () => {
    const units = defineStrategy({ name: 'units', source: table([{ id: 'kg' }]).source });
    const items = defineStrategy({
      name: 'items',
      source: table([
        { id: 'a', unit: 'kg', n: 1 },
        { id: 'b', unit: 'box' },
        { id: 'c', unit: 'kg' },
      ]).source,
      dependsOn: [units],
      map: async (record, { lookup }) => ({ ...record, unit: (await lookup(units, record.unit)).id }),
      schema: z.object({ id: z.string(), n: z.number() }),
    });
    const sync = world().boot([units, items]);
    await sync.runAll();
    expect(await sync.rejectedRecords(items)).toMatchObject([
      { missing: { strategy: 'units', value: 'box' } },
      { fields: ['n'] },
    ]);
  });
});

describe('a search', () => {
  test('ignores case and width, looks into lists but not at field names, and finds what was deleted', async () => {
    const { erp, sync, run } = setUp([
      ...rows(20),
      { id: 'a', number: 'SP00001', lines: [{ name: '六角螺栓（1/2" A\\B）' }] },
    ]);
    await run();
    erp.remove('a');
    await run({ mode: 'full' });
    const found = async (text) =>
      (await sync.dataset('items').search(text)).matches.map(({ op, key }) => op + key);
    for (const text of [' sp00001', 'ＳＰ００００１', '螺栓(1/2" a\\b)'])
      expect(await found(text)).toEqual(['deletea']);
    expect(await found('number')).toEqual([]);
  });

  test('stops at its bounds, and can go on', async () => {
    const { sync, run } = setUp(rows(100));
    await run();
    const items = sync.dataset('items');
    const first = await items.search('r0077', { within: 60 });
    expect(first).toMatchObject({ matches: [], read: 60 });
    expect(await items.search('r0077', { after: first.next })).toMatchObject({
      matches: [{ key: 'r0077' }],
      read: 40,
      next: undefined,
    });
    expect((await items.search('r00', { limit: 3 })).matches).toHaveLength(3);
  });
});

test('an alert carries its facts and its label, and its numbers follow the hold', async () => {
  const { erp, sync, run, status } = setUp(rows(100), { label: '物料' });
  await run();
  for (const count of [40, 70]) {
    erp.remove(...rows(count).map(({ id }) => id));
    await run({ mode: 'full' });
  }
  expect(sync.heard.alert).toMatchObject([
    { label: '物料', data: { kind: 'mass-delete', count: 40, of: 100 } },
  ]);
  expect(await status()).toMatchObject({
    label: '物料',
    alerts: [{ data: { count: 70 }, message: expect.stringContaining('allowMassDelete: 70') }],
  });
});

test('documents that wait are counted and listed, with what the system said', async () => {
  const { erp, run, sync } = shop(orders(12));
  await run().catch(() => {});
  expect(sync.heard.alert).toMatchObject([{ data: { kind: 'mass-write', count: 12 } }]);
  erp.refuse = (call, key) => call === 'audit' && key === 'B2' && '库存不足';
  erp.enter('B3', { stock: 'another' });
  await run({ allowMassWrite: 12 });
  expect((await sync.status()).strategies[0].waiting).toMatchObject({ 'needs-person': 1, refused: 1 });
  const first = await sync.waitingDocuments('bills', { limit: 1 });
  const rest = await sync.waitingDocuments('bills', { after: first.next });
  expect([...first.documents, ...rest.documents]).toMatchObject([
    { key: 'B3', state: 'needs-person', need: 'number-taken', record: { no: 'B3' } },
    {
      key: 'B2',
      state: 'refused',
      reason: expect.stringContaining('库存不足'),
      remoteId: expect.any(String),
    },
  ]);
});
