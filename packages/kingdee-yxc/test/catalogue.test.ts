import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { byId, connect, DAY, HOUR, to } from './support.ts';

const WITH_STATUS =
  'currencies materials units brands customers suppliers warehouses employees departments settlementTypes';
const BILLS =
  'salesOrders salesDeliveries salesReturns purchaseOrders purchaseReceipts purchaseReturns otherReceipts otherIssues stockTransfers';

test.each(WITH_STATUS.split(' '))('%s include disabled records, and mark them', async (name) => {
  const { yxc, fake, read } = connect({ disabledShare: 0.4 });
  const statusOf = (records) => new Map(records.map(({ id, is_active }) => [id, is_active]));
  const found = statusOf(await read(yxc[name]()));
  expect(found).toEqual(statusOf(fake[name].all()));
  expect(new Set(found.values())).toEqual(new Set([true, false]));
});

test.each(BILLS.split(' '))('%s come with their lines, approved or not', async (name) => {
  const { yxc, fake, read } = connect({ disabledShare: 0.4 });
  const found = byId(await read(yxc[name]()));
  expect(found.size).toBe(15);
  for (const { id, bill_no, material_entity } of fake[name].all()) {
    const lines = material_entity.map((line) => ({ material_id: line.material_id, qty: String(line.qty) }));
    expect(found.get(id)).toMatchObject({ bill_no, material_entity: lines });
  }
});

test('a currency is the row as sent, with its status', async () => {
  const { yxc, read } = connect();
  expect(await read(yxc.currencies({ search: '美' }))).toEqual([
    {
      id: '2',
      number: 'USD',
      name: '美元',
      rate: '7.1',
      exc_type: '2',
      amt_precision: '2',
      price_precision: '4',
      enable: 1,
      is_active: true,
    },
  ]);
});

test('stock is kept apart by batch, and always read whole', async () => {
  const { yxc, fake, read } = connect({ materials: 1, warehouses: 1 });
  const source = yxc.inventory();
  const rows = await read(source);
  expect(new Set(rows.map((row) => String(source.key(row)))).size).toBe(40);
  expect(rows.map(({ qty }) => qty)).toEqual(fake.inventory.all().map(({ qty }) => qty));
  expect(source.incremental).toBe(false);
});

test('ids and decimals sent as bare numbers arrive as text, digit for digit', async () => {
  const { yxc, fake, read } = connect({ salesOrders: 0, quirks: { bareNumbers: true } });
  const line = {
    id: '7',
    qty: '0.0000001',
    price: '1234567890.1234567891',
    amount: '12345678901234567890123',
  };
  const ids = ['1900000000000000001', '1900000000000000002', '5'];
  for (const id of ids) fake.salesOrders.add({ id, material_entity: [line] });
  const orders = byId(await read(yxc.salesOrders()));
  for (const id of ids) expect(orders.get(id)).toMatchObject({ id, material_entity: [line] });
});

test("the tenant's own fields are kept, and typed if declared", async () => {
  const { yxc, fake, read } = connect({ salesOrders: 1 });
  const [id] = fake.salesOrders.ids();
  const material_entity = [{ id: '1', tax: 0.5, grade: 'A' }];
  fake.salesOrders.edit(id, {
    fee: 2.5,
    urgent: 'false',
    other: [1],
    custom_field: { tags: 'a,b' },
    material_entity,
  });
  const custom_field = z.object({ tags: z.string().transform((tags) => tags.split(',')) });
  const fields = { fee: 'decimal', urgent: 'boolean', misspelt: 'string', custom_field };
  const [order] = await read(yxc.salesOrders({ fields, lineFields: { tax: 'decimal' } }));
  expect(order).toMatchObject({
    fee: '2.5',
    urgent: false,
    other: [1],
    custom_field: { tags: ['a', 'b'] },
    material_entity: [{ tax: '0.5', grade: 'A' }],
  });
  expect(order).not.toHaveProperty('misspelt');
});

test('the ways of writing an absent value come to one', async () => {
  const { yxc, fake, read } = connect({ materials: 0 });
  fake.materials.add({ model: {}, remark: null, barcode: [], is_batch: '', mul_label: '', units: {} });
  expect(await read(yxc.materials())).toMatchObject([
    { model: '', remark: '', barcode: '', is_batch: false, mul_label: [], units: [] },
  ]);
});

test('contact fields are decrypted only on request', async () => {
  const { yxc, fake, read } = connect();
  const { id, addr, bank_account, bomentity } = fake.customers.all()[0];
  const sent = byId(await read(yxc.customers({ detail: true }))).get(id);
  expect(sent.addr).not.toBe(addr);
  expect(yxc.decrypt(sent.addr)).toBe(addr);
  const plain = byId(await read(yxc.customers({ detail: true, decrypt: true }))).get(id);
  expect(plain).toMatchObject({ addr, bank_account, bomentity });
  const supplier = fake.suppliers.all()[0];
  for (const detail of [false, true]) {
    const suppliers = byId(await read(yxc.suppliers({ detail, decrypt: true })));
    expect(suppliers.get(supplier.id).bank_account).toBe(supplier.bank_account);
  }
});

test('a field encrypted with another key marks its record alone', async () => {
  const { yxc, fake, read } = connect();
  const id = fake.employees.add({ phone: 'bsiV0ZrykeIH/5ZZ65lX5A==' });
  const marked = (await read(yxc.employees({ decrypt: true }))).filter((employee) => employee.sync_problem);
  expect(marked).toMatchObject([{ id, sync_problem: expect.stringContaining('clientSecret') }]);
});

test('list() reads any path with fixed parameters, a key and a detail', async () => {
  const { yxc, fake, read } = connect({ disabledShare: 0.4 });
  const source = yxc.list({
    path: '/jdy/v2/scm/pur_inbound',
    params: { bill_status: 'C' },
    key: 'bill_no',
    detailPath: '/jdy/v2/scm/pur_inbound_detail',
  });
  const approved = fake.purchaseReceipts.all().filter(({ is_active }) => is_active);
  const records = await read(source);
  expect(records.map(source.key).sort()).toEqual(approved.map(({ bill_no }) => bill_no));
  expect(byId(records).get(approved[0].id).material_entity).toEqual(approved[0].material_entity);
});

test('list() includes disabled records unless told otherwise', async () => {
  const { yxc, read } = connect();
  expect(await read(yxc.list({ path: 'bd/material' }))).toHaveLength(200);
  expect(await read(yxc.list({ path: 'bd/material', params: { enable: 1 } }))).toHaveLength(190);
});

test('list() keys and reads a path of the catalogue as its method does', async () => {
  const { yxc, read } = connect();
  const [source, stock] = [yxc.list({ path: 'scm/inventory' }), yxc.inventory()];
  expect((await read(source)).map(source.key)).toEqual((await read(stock)).map(stock.key));
  expect(source.incremental).toBe(false);
});

test('a range goes out in milliseconds, with both bounds', async () => {
  const { yxc, fake, clock, read, calls } = connect();
  const id = fake.materials.add();
  const since = new Date(clock.now() - HOUR);
  expect(await read(yxc.materials(), { since })).toMatchObject([{ id }]);
  const query = Object.fromEntries(calls('material')[0].url.searchParams);
  expect(query.modify_start_time).toBe(String(since.getTime()));
  expect(Number(query.modify_end_time)).toBeGreaterThan(clock.now());
});

test('a window that is refused for its length is split', async () => {
  const { yxc, clock, read } = connect({ salesOrders: 365, quirks: { maxWindowDays: 30 } });
  const since = new Date(clock.now() - 101 * DAY);
  expect(await read(yxc.salesOrders({ detail: false }), { since })).toHaveLength(100);
});

test('an outage during an incremental read does not turn it into a whole one', async () => {
  const { yxc, fake, clock, read } = connect();
  fake.failNext({ status: 519, body: { errcode: 5003 } }, { times: 5, when: to('currency') });
  await expect(read(yxc.currencies(), { since: new Date(clock.now()) })).rejects.toMatchObject({
    code: 'UNAVAILABLE',
  });
});

test('the scope follows site, tenant, path, filter and fields, and not the secret', () => {
  const { yxc, fake } = connect();
  const scopeOf = (options) =>
    JSON.stringify(createKingdeeYxc({ ...fake.options, ...options }).materials().scope);
  const others = [
    yxc.currencies(),
    yxc.materials({ search: '螺' }),
    yxc.materials({ detail: true }),
    yxc.materials({ fields: { fee: 'decimal' } }),
    yxc.materials({ fields: { fee: z.number() } }),
    yxc.materials({ fields: { fee: z.string() } }),
  ].map(({ scope }) => JSON.stringify(scope));
  const scopes = [
    scopeOf(),
    scopeOf({ outerInstanceId: '2' }),
    scopeOf({ baseUrl: 'http://127.0.0.1:81' }),
    ...others,
  ];
  expect(new Set(scopes).size).toBe(scopes.length);
  expect(scopeOf({ clientSecret: 'another' })).toBe(scopeOf());
});
