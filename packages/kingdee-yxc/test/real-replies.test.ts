import { probe } from '@sync/core';
import { expect, test } from 'vitest';
import { byId, connect, DAY, syncing } from './support.ts';

const NOT_SOURCES = /^(list|request|decrypt|documentSink)$/;
const WITHOUT_DETAIL = /^(customerGroups|supplierGroups|settlementTypes|inventory)$/;
const sources = Object.keys(connect().yxc).filter((name) => !NOT_SOURCES.test(name));

test.each(sources)('%s declare only what is sent, each with a label and a type that fits', async (name) => {
  const open = (yxc) => yxc[name](WITHOUT_DETAIL.test(name) ? {} : { detail: true });
  const { yxc, run, sync, clock } = syncing(open, { materials: 10 });
  expect((await run()).warnings).toEqual([]);
  const found = await clock.run(sync.dataset('copy').fields());
  for (const [field, { type }] of Object.entries(open(yxc).fields))
    expect(found).toContainEqual(expect.objectContaining({ name: field, type, label: expect.any(String) }));
});

test('a field that is never sent stays absent, and a run and a probe name it', async () => {
  const { yxc, fake, clock, run, staged } = syncing((yxc) => yxc.salesOrders(), { salesOrders: 0 });
  const id = fake.salesOrders.add();
  const lines = fake.salesOrders.get(id).material_entity.map(({ amount, ...line }) => line);
  fake.salesOrders.edit(id, { total_amount: undefined, material_entity: lines });
  const named = [expect.stringContaining('total_amount, material_entity.amount.')];
  expect((await run()).warnings).toEqual(named);
  expect((await clock.run(probe(yxc.salesOrders(), { clock }))).hints).toEqual(named);
  expect((await staged()).get(id)).not.toHaveProperty('total_amount');
});

test.each(['purchaseReceipts', 'purchaseReturns'])('a line of %s is worth its all_amount', async (name) => {
  const { yxc, fake, read } = connect({ [name]: 0 });
  fake[name].add({ material_entity: [{ id: '1', all_amount: 1716 }] });
  expect((await read(yxc[name]()))[0].material_entity).toEqual([{ id: '1', all_amount: '1716' }]);
});

test('material groups form a tree', async () => {
  const { yxc, fake, read } = connect();
  const [root, child] = fake.materialGroups.ids();
  expect(byId(await read(yxc.materialGroups())).get(child).parent_id).toBe(root);
  expect((await read(yxc.materialGroups({ detail: false })))[0]).not.toHaveProperty('parent_id');
});

test("a blank in a detail leaves the list row's value", async () => {
  const { yxc, read } = connect({ departments: 1 });
  expect(await read(yxc.departments({ detail: true }))).toMatchObject([
    { full_name: '总部_销售部', long_number: '100000!BM001' },
  ]);
});

test.each(['supplierGroups', 'materialGroups', 'settlementTypes'])('disabled %s are listed', async (name) => {
  const { yxc, fake, read } = connect({ disabledShare: 0.5 });
  for (const source of [yxc[name](), yxc.list({ path: fake[name].entity.path })])
    expect([...byId(await read(source)).keys()].sort()).toEqual(fake[name].ids());
});

test('stock is kept apart by its dates, and a row without them has the short key', async () => {
  const { fake, run, sync, clock } = syncing((yxc) => yxc.inventory(), { inventory: 0 });
  const place = { material_id: '1', stock_id: '2', batch_no: 'B' };
  fake.inventory.add({ ...place, qty: '10', kf_date: '2026-01-01', valid_date: '2026-07-01' });
  fake.inventory.add({ ...place, qty: '5', kf_date: '2026-02-01', valid_date: '2026-08-01' });
  fake.inventory.add({ ...place, qty: '3' });
  expect(await run()).toMatchObject({ created: 3, rejected: 0 });
  const qtyAt = async (...dates) =>
    (await clock.run(sync.dataset('copy').get(['1', '2', '0', '0', 'B', ...dates]))).qty;
  expect([await qtyAt(), await qtyAt('2026-02-01', '2026-08-01')]).toEqual(['3', '5']);
});

test('a receipt that changes only the lines of an open order is found by the next full run', async () => {
  const { fake, run, staged, clock } = syncing((yxc) => yxc.purchaseOrders(), { purchaseOrders: 2 });
  const [open, closed] = fake.purchaseOrders.ids();
  fake.purchaseOrders.edit(closed, { bill_close_state: 'S' }, { stamp: false });
  await run();
  const received = async () => [...(await staged()).values()].map((order) => order.material_entity[0].in_qty);
  for (const id of [open, closed])
    fake.purchaseOrders.edit(id, { material_entity: [{ id: '1', in_qty: 7 }] }, { stamp: false });
  await run({ mode: 'full' });
  expect(await received()).toEqual([7, 0]);
  await clock.run(clock.sleep(15 * DAY));
  await run({ mode: 'full' });
  expect(await received()).toEqual([7, 7]);
});

test('an order is open until it is closed or filled', () => {
  const { yxc } = connect();
  const rows = [
    {},
    { bill_close_state: 'C', real_io_status: 'B' },
    { bill_close_state: 'S' },
    { bill_close_state: 'H' },
    { real_io_status: 'C' },
  ];
  for (const source of [yxc.purchaseOrders(), yxc.salesOrders()])
    expect(rows.map(source.isOpen)).toEqual([true, true, false, false, false]);
});
