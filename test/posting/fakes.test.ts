// What the fakes do with writes that the sinks never send.
import { createKingdeeCloud, createKingdeeKapi } from '@sync/kingdee-cloud';
import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { fakeKingdeeCloud, fakeKingdeeKapi, fakeYxc } from '@sync/testing';
import { expect, test } from 'vitest';

function k3() {
  const fake = fakeKingdeeCloud({ records: { SAL_OUTSTOCK: 0 } });
  const client = createKingdeeCloud(fake.options);
  const line = { fmaterialid: { fnumber: 'WL00001' }, FRealQty: '2', FStockID: { FNumber: 'NONE' } };
  const save = (model = {}, options = {}) => {
    const Model = {
      FBillNo: 'A',
      FDate: '2026-03-02',
      FCustomerID: { FNumber: 'CUST00001' },
      FEntity: [line],
      ...model,
    };
    return client.request({ operation: 'Save', form: 'SAL_OUTSTOCK', data: { ...options, Model } });
  };
  return { fake, save, bills: fake.form('SAL_OUTSTOCK').records };
}

test('K3 fills in the list price, and blanks an unknown reference unless told to verify it', async () => {
  const { save, bills } = k3();
  await expect(save({}, { IsVerifyBaseDataField: 'true' })).rejects.toThrow('NONE');
  await expect(save({ FCustomerID: { FNumber: 'NONE' } })).rejects.toThrow('必填项');
  await save();
  expect(bills).toMatchObject([{ lines: [{ FRealQty: 2, FTaxPrice: 99, 'FStockId.FNumber': null }] }]);
});

test('K3 refuses a number that is taken, unless its check is off', async () => {
  const { fake, save, bills } = k3();
  await save();
  await expect(save()).rejects.toThrow('编码唯一');
  fake.writes.quirks.duplicateCheck = false;
  await save();
  expect(bills.map((bill) => bill.FBillNo)).toEqual(['A', 'A']);
});

test('K3 overwrites even an audited bill by its FID, and doubles lines that have no id if it keeps the old', async () => {
  const { save, bills } = k3();
  const { Result } = await save({}, { IsAutoSubmitAndAudit: true });
  await save({ FID: Result.Id }, { IsDeleteEntry: false });
  expect(bills).toMatchObject([{ FDocumentStatus: 'C', lines: [{}, {}] }]);
});

test.each([
  [{ material_number: 'SP00001', qty: 1 }, '第1行基础资料"unit"字段不能为空'],
  [{ material_number: 'NONE', unit_id: '1', qty: 1 }, '参数number[NONE]不存在'],
  [{ material_number: 'SP00001', unit_id: '1', qty: '1' }, 'double'],
])('YXC refuses the line %j', async (line, message) => {
  const json = { bill_date: '2026-03-02', customer_number: 'KH00001', material_entity: [line] };
  const yxc = createKingdeeYxc(fakeYxc({ materials: 1 }).options);
  await expect(yxc.request({ path: 'scm/sal_out_bound', json })).rejects.toThrow(message);
});

test('kapi updates a bill with the same number, piles up its lines, and submits all for an empty filter', async () => {
  const fake = fakeKingdeeKapi({ salesOrders: 0 });
  const kapi = createKingdeeKapi(fake.options);
  const post = (name, data) => kapi.request({ path: `/kapi/v2/sm/sm_salorder/${name}`, json: { data } });
  await post(
    'save',
    [...'AAB'].map((billno) => ({ billno, billentry: [{ qty: 1 }] })),
  );
  await post('submit', {});
  expect(fake.salesOrders.all()).toMatchObject([
    { billno: 'A', billstatus: 'B', billentry: [{}, {}] },
    { billno: 'B', billstatus: 'B', billentry: [{}] },
  ]);
});
