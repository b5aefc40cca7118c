import { defineStrategy, fromRecords, readAll } from '@sync/core';
import { describe, expect, test } from 'vitest';
import { merchant, syncOf } from './merchant.ts';

const isUpload = ({ url }) => url.pathname.endsWith('otherinout/upload');
const movement = (number, fields = {}) => ({
  external_id: `QT-${number}`,
  type: 'in',
  items: [{ sku_id: 'SP00001', qty: '2.000' }],
  ...fields,
});

/** A merchant, and `start`, which posts `records` from a new store. */
function posting(records, quirks = {}, options = {}) {
  const jst = merchant({ items: 2, quirks });
  function start() {
    const source = fromRecords(() => records, { key: ({ external_id }) => external_id });
    const strategy = defineStrategy({ name: 'moves', source, sink: jst.client.movements(options) });
    const { sync, run } = syncOf(jst.clock, [strategy]);
    const stateOf = async (key) => (await sync.trace('moves', key)).delivery;
    return { stateOf, run: (given = {}) => run('moves', given) };
  }
  return { ...jst, ...start(), start, level: (place = {}) => jst.fake.stock.get('SP00001', place) };
}

describe.each([
  {},
  { repeatedMovement: 'refused', unnamedStatuses: 'confirmed', unwrappedPages: true, looseTypes: true },
])('under %j', (quirks) => {
  test('moves stock once, through a lost reply and a lost store', async () => {
    const out = movement(3, { type: 'out', items: [{ sku_id: 'SP00001', qty: 1 }] });
    const { fake, run, start, level, stateOf } = posting([movement(1), movement(2), out], quirks);
    let uploads = 0;
    fake.failNext('lose-reply', { when: (request) => isUpload(request) && ++uploads === 2 });
    await run();
    await run();
    await start().run();
    expect(fake.movements.all()).toHaveLength(3);
    expect(level()).toBe(3);
    expect(await stateOf('QT-2')).toMatchObject({
      state: 'delivered',
      remoteId: fake.movements.all()[1].io_id,
    });
  });

  test('does not make again what is unconfirmed, or what a person has voided', async () => {
    const { fake, run, start, level } = posting([movement(1, { is_confirm: false }), movement(2)], quirks);
    await run();
    fake.movements.edit(fake.movements.all()[1].io_id, { status: 'Cancelled' });
    await start().run();
    expect(fake.movements.all().map(({ status }) => status)).toEqual(['WaitConfirm', 'Cancelled']);
    expect(level()).toBe(2);
  });

  test('voids a document whose record leaves, if asked to', async () => {
    const place = { wms_co_id: '10002', warehouse: 4 };
    const records = [movement(1), movement(2, { ...place, is_return: false })];
    const { fake, run, level } = posting(records, quirks, { onDelete: 'remove' });
    await run();
    expect(level(place)).toBe(2);
    records.pop();
    expect(await run()).toMatchObject({ rejected: 0 });
    expect(fake.movements.all()[1]).toMatchObject({ type: '其它进仓', status: 'Cancelled' });
    expect(level(place)).toBe(0);
  });
});

test.each([
  [{ items: [{ sku_id: 'NONE', qty: 1 }] }, '不存在'],
  [{ items: [{ sku_id: 'SP00001', qty: null }] }, '"items.0.qty" is blank'],
  [{ items: [{ sku_id: 'SP00001', qty: 1.5 }] }, 'not a whole number'],
  [{ items: [{ sku_id: 'SP00001', qty: -1 }] }, 'must be above 0'],
  [{ type: '其它出库' }, 'must be "in" or "out"'],
])('a movement with %j is refused, and stops no other', async (fields, reason) => {
  const { run, level, stateOf } = posting([movement(1), movement(2, fields), movement(3)]);
  await run();
  expect(await stateOf('QT-2')).toMatchObject({ state: 'refused', reason: expect.stringContaining(reason) });
  expect(level()).toBe(4);
});

test('with until: "saved" no stock moves', async () => {
  const { fake, run, level } = posting([movement(1)], {}, { until: 'saved' });
  await run();
  expect([fake.movements.all()[0].status, level()]).toEqual(['WaitConfirm', 0]);
});

test('a status that came only to a query by id is still asked for by number', async () => {
  const { fake, client, clock } = merchant({ quirks: { unnamedStatuses: 'confirmed' } });
  const [known, lost] = [1, 2].map((n) => fake.movements.add({ so_id: `QT-${n}`, status: 'WaitConfirm' }));
  fake.failNext(
    { status: 200, body: { code: 0, data: { datas: [known], has_next: false } } },
    { when: ({ body }) => body.includes('io_ids') },
  );
  const wanted = [{ key: 'QT-1', id: known.io_id }, { key: 'QT-2' }];
  const call = { signal: new AbortController().signal, onRequest() {} };
  const found = await clock.run(client.movements().documents.find(wanted, call));
  expect(found.map(({ id }) => id)).toEqual([known.io_id, lost.io_id]);
});

test('otherMovements() leaves out what movements() uploaded', async () => {
  const { fake, client, clock, run } = posting([movement(1), movement(2, { remark: '盘盈' })]);
  await run();
  const { io_id } = fake.movements.add();
  expect(fake.movements.all().map(({ remark }) => remark)).toEqual(['[@sync]', '盘盈 [@sync]', null]);
  const records = await clock.run(readAll(client.otherMovements({ since: '2026-01-01' }), { clock }));
  expect(records).toMatchObject([{ io_id }]);
});
