import { createSync, defineStrategy, encodeKey, memoryStore, type Source } from '@sync/core';
import { type FakeKingdeeCloudOptions, fakeKingdeeCloud, virtualClock } from '@sync/testing';
import { expect, test } from 'vitest';
import { createKingdeeCloud, type KingdeeCloud } from '../src/index.ts';

const MINUTE_MS = 60_000;

/** A strategy after its first run. */
async function staged<T extends object>(
  make: (k3: KingdeeCloud) => Source<T>,
  options: FakeKingdeeCloudOptions = {},
) {
  const clock = virtualClock();
  const fake = fakeKingdeeCloud({ clock, ...options });
  const strategy = defineStrategy({ name: 'staged', source: make(createKingdeeCloud(fake.options)) });
  const sync = createSync({ store: memoryStore(), strategies: [strategy], clock });
  async function run() {
    await clock.advance(5 * MINUTE_MS);
    return clock.run(sync.run(strategy));
  }
  await run();
  return { fake, sync, run, dataset: sync.dataset(strategy) };
}

test('a removed line disappears from its bill', async () => {
  const { fake, run, dataset } = await staged((k3) => k3.salesOrders({ pageSize: 4 }));
  const orders = fake.form('SAL_SaleOrder');
  orders.edit(100007, { lines: orders.get(100007).lines?.slice(1) });
  expect(await run()).toMatchObject({ mode: 'incremental', updated: 1 });
  const order = await dataset.getBy('FBillNo', 'XSDD00007');
  expect(order?.lines.map((line) => line.FSaleOrderEntry_FSeq)).toEqual([2, 3]);
});

test('records with no change date are read by incremental runs', async () => {
  const { fake, run, dataset } = await staged((k3) => k3.materials());
  const id = fake.form('BD_MATERIAL').add({ FName: '无日期', FModifyDate: null });
  expect(await run()).toMatchObject({ mode: 'incremental', fetched: 2 });
  expect(await dataset.get(id)).toMatchObject({ FName: '无日期', FModifyDate: null });
});

test('an audit or a disabling that leaves FModifyDate alone is still found', async () => {
  const bills = await staged((k3) => k3.receiptNotices());
  bills.fake.form('PUR_ReceiveBill').audit(100010);
  await bills.run();
  expect(await bills.dataset.get('100010')).toMatchObject({ FDocumentStatus: 'C' });

  const masters = await staged((k3) => k3.suppliers());
  masters.fake.form('BD_Supplier').disable(100001);
  await masters.run();
  expect(await masters.dataset.get('100001')).toMatchObject({ FForbidStatus: 'B' });
});

test.each([
  [-180, true],
  [-180, false],
  [180, true],
  [180, false],
])('no edit is missed when the server is %i minutes off (Date header: %s)', async (minutes, dateHeader) => {
  const quirks = { clockOffsetMs: minutes * MINUTE_MS, dateHeader };
  const { fake, run, dataset } = await staged((k3) => k3.units(), { quirks });
  for (const id of fake.form('BD_UNIT').ids().slice(0, 5)) {
    fake.form('BD_UNIT').edit(id, { FName: '改' });
    expect(await run()).toMatchObject({ mode: 'incremental' });
    expect(await dataset.get(id)).toMatchObject({ FName: '改' });
  }
});

test('a date in the future is staged, and does not carry the cursor with it', async () => {
  const { fake, run, dataset } = await staged((k3) => k3.units());
  fake.form('BD_UNIT').edit(100001, { FName: '未来', FModifyDate: '2099-01-01T00:00:00' });
  await run();
  fake.form('BD_UNIT').edit(100002, { FName: '现在' });
  await run();
  expect(await dataset.get('100001')).toMatchObject({ FName: '未来' });
  expect(await dataset.get('100002')).toMatchObject({ FName: '现在' });
});

test('once a bulk import is older than the look-back, a run costs two requests and reads nothing', async () => {
  const { fake, run } = await staged((k3) => k3.salesOrders());
  for (let n = 0; n < 100; n++) fake.form('SAL_SaleOrder').add();
  for (let n = 0; n < 4; n++) await run();
  expect(await run()).toMatchObject({ mode: 'incremental', fetched: 0, requests: 2 });
});

test('one FNumber in two categories is two records, and twice in one is set aside', async () => {
  const { fake, sync, run, dataset } = await staged((k3) => k3.auxiliaryData({ pageSize: 7 }));
  fake.form('BOS_ASSISTANTDATA_DETAIL').add({ 'FId.FNumber': 'Region', FNumber: '01', FDataValue: '重复' });
  await run();
  expect(await dataset.count()).toBe(30);
  expect(await dataset.get(['Colour', '01'])).toMatchObject({ FDataValue: '颜色1' });
  expect(await dataset.findBy('FNumber', '01')).toHaveLength(3);
  expect(await sync.rejectedRecords('staged')).toMatchObject([{ key: encodeKey(['Region', '01']) }]);
});

test('an error that arrives as a row deletes nothing', async () => {
  const { fake, run, dataset } = await staged((k3) => k3.auxiliaryData());
  fake.refuseNext(6, '数据库操作失败');
  await expect(run()).rejects.toMatchObject({ code: 'REQUEST_REFUSED' });
  expect(await dataset.count()).toBe(30);
});
