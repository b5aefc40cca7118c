import { formatWallTime, probe, readAll } from '@sync/core';
import { createJushuitan } from '@sync/sink-jushuitan';
import { fakeJushuitan, sourceConformance } from '@sync/testing';
import { describe, expect, test } from 'vitest';
import { DAY_MS, merchant } from './merchant.ts';

const stamp = (at) => ({ modified: formatWallTime(at, 'Asia/Shanghai') });
const earliest = new Date('2026-01-25');

describe.each([{}, { bounds: 'exclusive', startTs: 'exclusive', looseTypes: true }])('under %j', (quirks) => {
  describe('items', () => {
    sourceConformance(test, ({ clock }) => {
      const fake = fakeJushuitan({ clock, quirks, items: 600 });
      const codeOf = (id) => fake.items.all().find(({ autoid }) => autoid === id).sku_id;
      let changes = 0;
      return {
        source: createJushuitan(fake.options).items({ earliest }),
        ids: () => fake.items.all().map(({ autoid }) => autoid),
        add: (at) => fake.items.save(`NEW${++changes}`, stamp(at)).autoid,
        edit: (id, at) => fake.items.save(codeOf(id), { name: `改名 ${++changes}`, ...stamp(at) }),
        remove: (id) => fake.items.remove(codeOf(id)),
        beforeRequest: fake.beforeRequest,
      };
    });
  });

  describe('purchase receipts', () => {
    sourceConformance(test, ({ clock }) => {
      const fake = fakeJushuitan({ clock, quirks, receipts: 170 });
      return {
        source: createJushuitan(fake.options).purchaseReceipts(),
        ids: () => fake.receipts.all().map(({ io_id }) => io_id),
        add: (at) => fake.receipts.add(stamp(at)).io_id,
        edit: (id, at) => fake.receipts.edit(id, { status: 'Cancelled', ...stamp(at) }),
        remove: fake.receipts.remove,
        beforeRequest: fake.beforeRequest,
      };
    });
  });

  test('records are the same, with ids and decimals as exact text', async () => {
    const { fake, client, clock } = merchant({ quirks, receipts: 3 });
    const line = {
      ioi_id: '1900000000000000002',
      sku_id: 'A',
      name: 'A',
      unit: '个',
      qty: '2',
      cost_price: '1234567890.1234567891',
    };
    fake.receipts.add({ io_id: '1900000000000000001', items: [line] });
    fake.items.save('A', { enabled: -1, sale_price: '1234567890.1234567891', cost_price: '2.5', pic: 'x' });
    expect(await clock.run(readAll(client.purchaseReceipts(), { clock }))).toEqual(fake.receipts.all());
    expect(await clock.run(readAll(client.items({ earliest }), { clock }))).toEqual(fake.items.all());
  });
});

test("a receipt's lines that come without their id or code do not get blank ones", async () => {
  const { fake, client, clock } = merchant({ receipts: 0 });
  fake.receipts.add({ items: [{ name: 'A', qty: '2' }] });
  const { hints } = await clock.run(probe(client.purchaseReceipts(), { clock }));
  expect(hints).toEqual([expect.stringContaining('items.ioi_id, items.sku_id')]);
});

test('a full read finds an item that has not changed for years', async () => {
  const { fake, client, clock } = merchant();
  fake.items.save('OLD', { modified: '2015-06-01 00:00:00' });
  expect(await clock.run(readAll(client.items(), { clock }))).toMatchObject([{ sku_id: 'OLD' }]);
  expect(fake.stats.throttled).toBe(0);
});

test.each([
  ['items', 'items'],
  ['purchaseReceipts', 'receipts'],
])('%s reads a range of time longer than a week', async (source, table) => {
  const { fake, client, clock } = merchant({ items: 290, receipts: 290 });
  const [since, until] = [20.05, 5.05].map((days) => new Date(clock.now() - days * DAY_MS));
  const inRange = ({ modified }) => modified >= stamp(since).modified && modified <= stamp(until).modified;
  const records = await clock.run(readAll(client[source](), { since, until, clock }));
  expect(records).toHaveLength(150);
  expect(records).toEqual(fake[table].all().filter(inRange));
});
