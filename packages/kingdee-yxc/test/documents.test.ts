import { fakeYxc, virtualClock } from '@sync/testing';
import { expect, test } from 'vitest';
import { createKingdeeYxc } from '../src/index.ts';

const call = { signal: new AbortController().signal, onRequest() {} };
const line = (more = {}) => ({ material_number: 'SP00001', stock_number: 'CK001', qty: '2', ...more });
const bill = (key, more = {}) => ({
  key,
  attempt: '1',
  record: {
    bill_no: key,
    bill_date: '2026-03-02 10:00:00',
    customer_number: 'KH00001',
    material_entity: [line()],
    ...more,
  },
});
const isSave = ({ method, url }) => method === 'POST' && url.pathname.includes('/scm/');

function book(path = 'scm/sal_out_bound', quirks = {}) {
  const clock = virtualClock();
  const fake = fakeYxc({ clock, materials: 5, quirks });
  const yxc = createKingdeeYxc(fake.options);
  const { documents } = yxc.documentSink({ path });
  const create = (...bills) => clock.run(documents.create(bills, call));
  const find = (...bills) => clock.run(documents.find(bills, call));
  return { fake, yxc, create, find };
}

test('a bill is sent with a day, amounts as numbers, the base unit, and ids where the path takes no numbers', async () => {
  const { fake, create } = book('scm/inv_other_in');
  await create(
    bill('A', { customer_number: null, material_entity: [line({ unit_cost: '1.50', batch_no: '007' })] }),
  );
  const [material] = fake.materials.all();
  expect(JSON.parse(fake.requests.findLast(isSave).body)).toEqual({
    bill_no: 'A',
    bill_date: '2026-03-02',
    material_entity: [
      {
        material_id: material.id,
        stock_id: fake.warehouses.ids()[0],
        unit_id: material.base_unit_id,
        qty: 2,
        unit_cost: 1.5,
        batch_no: '007',
      },
    ],
  });
});

test('a missing material stops only its bill, until it is added', async () => {
  const { fake, create } = book();
  const novel = bill('A', { material_entity: [line({ material_number: 'NEW' })] });
  expect(await create(novel, bill('B'))).toMatchObject([
    { refused: expect.stringContaining('no material "NEW"') },
    { id: expect.any(String) },
  ]);
  fake.materials.add({ number: 'NEW' });
  expect(await create(novel)).toMatchObject([{ id: expect.any(String) }]);
});

test.each([
  ['lose-reply', undefined],
  [{ status: 200, body: { errcode: 2000002000, description: '系统错误' } }, undefined],
  [{ status: 200, body: { errcode: 1, description: '调用超时' } }, undefined],
  [{ status: 519, body: { errcode: 5004, description: 'timeout[GW]' } }, undefined],
  [{ status: 500, body: { errcode: 2000002000, description: '客户不能为空' } }, '客户不能为空'],
])('a save that ends in %j is sent once, and its neighbour keeps its answer', async (fault, refused) => {
  const { fake, create } = book();
  fake.failNext(fault, { when: (request) => isSave(request) && request.body.includes('"A"') });
  const answers = await create(bill('A'), bill('B'));
  expect(answers).toEqual([
    ...(refused ? [{ key: 'A', refused }] : []),
    { key: 'B', id: expect.any(String) },
  ]);
  expect(fake.requests.filter(isSave)).toHaveLength(2);
});

test('a number is matched exactly, among more than a page of bills that contain it', async () => {
  const { fake, create, find } = book();
  const [{ id }] = await create(bill('A1'));
  for (let n = 0; n < 120; n++) fake.salesDeliveries.add({ bill_no: `A1${n}` }, { stamp: new Date(2e12) });
  expect(await find(bill('A1'), bill('A'))).toMatchObject([{ id, content: { customer_number: 'KH00001' } }]);
});

test('a full page with no count is not taken for the whole list', async () => {
  const { fake, create, find } = book();
  const [{ id }] = await create(bill('A1'));
  const rows = Array.from({ length: 100 }, (_, n) => ({ id: `${n + 1}`, bill_no: `A1${n}` }));
  fake.failNext({ status: 200, body: { errcode: 0, data: { rows } } });
  expect(await find(bill('A1'))).toMatchObject([{ id }]);
});

test('looking for a lost bill under another number reads no bill of another day', async () => {
  const { fake, create, find } = book();
  await create(bill('B'), bill('C', { bill_date: '2026-03-01' }));
  const found = await find({ ...bill('A'), lostAt: new Date(fake.options.clock.now()) });
  expect(found.map(({ number }) => number)).not.toContain('C');
  expect(found.map(({ number }) => number)).toContain('B');
});

test.each(['error', 'vague-error', 'empty'])(
  'a return is found, or known to be absent, where a missing one gives: %s',
  async (missingDetail) => {
    const { create, find } = book('scm/sal_in_bound', { missingDetail, bareNumbers: true });
    const [{ id }] = await create(bill('A'));
    expect(await find(bill('A'), bill('B'))).toMatchObject([{ key: 'A', id }]);
  },
);

test('a look-up that fails is not an absence', async () => {
  const { fake, find } = book('scm/sal_in_bound', { missingDetail: 'vague-error' });
  fake.deny('scm/sal_in_bound');
  await expect(find(bill('A'))).rejects.toMatchObject({ code: 'PERMISSION_DENIED' });
});

test('contact details are compared as they were before encryption', async () => {
  const { create, find } = book();
  const wanted = bill('A', { contact_phone: '13800000000' });
  await create(wanted);
  expect(await find(wanted)).toMatchObject([{ content: { contact_phone: '13800000000' } }]);
});

test.each([
  [{ path: 'scm/sal_out_bound', until: 'submitted' }, 'cannot submit'],
  [{ path: 'scm/inv_tfmove', until: 'audited' }, 'entity: required'],
])('%j is refused', (options, message) => {
  expect(() => book().yxc.documentSink(options)).toThrow(message);
});
