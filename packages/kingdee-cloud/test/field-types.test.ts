import { createSync, defineStrategy, memoryStore, probe, readAll } from '@sync/core';
import { fakeKingdeeCloud, virtualClock } from '@sync/testing';
import { expect, test } from 'vitest';
import { createKingdeeCloud } from '../src/index.ts';
import { site } from './kapi-site.ts';

async function load(source, clock, options = {}) {
  const strategies = [defineStrategy({ name: 'copy', source, ...options })];
  const sync = createSync({ store: memoryStore(), clock, strategies });
  const { warnings } = await clock.run(sync.run('copy'));
  return { warnings, fields: await clock.run(sync.dataset('copy').fields()) };
}

test("K3's types and labels reach the dataset through a map", async () => {
  const clock = virtualClock();
  const k3 = createKingdeeCloud(fakeKingdeeCloud({ clock, records: { SAL_SaleOrder: 5 } }).options);
  const map = (bill) => ({ id: bill.FID, day: bill.FDate, items: bill.lines.map((l) => ({ qty: l.FQty })) });
  expect((await load(k3.salesOrders(), clock, { map })).fields).toEqual([
    { name: 'id', type: 'id', label: '内码' },
    { name: 'day', type: 'date', label: '日期', timeZone: 'Asia/Shanghai' },
    { name: 'items', type: 'json', fields: [{ name: 'qty', type: 'decimal', label: '数量' }] },
  ]);
});

test.each([false, true])("kapi's times are dates, with the time-zone switch %s", async (isoTimes) => {
  const { kapi, clock } = site({ quirks: { isoTimes } });
  const { warnings, fields } = await load(kapi.receiptNotices(), clock);
  expect(warnings).toEqual([]);
  expect(fields).toContainEqual({
    name: 'modifytime',
    type: 'date',
    label: '修改时间',
    timeZone: 'Asia/Shanghai',
  });
});

test.each([
  ['purchaseOrders', 'materialnumber'],
  ['salesOrders', 'material_masterid_number'],
])('lines of kapi %s have material_number, which is sent as %s', async (name, sent) => {
  const { kapi, fake, clock } = site({ [name]: 1 });
  const [{ billentry }] = await clock.run(readAll(kapi[name](), { clock }));
  expect(billentry.map((line) => line.material_number)).toEqual(
    fake[name].all()[0].billentry.map((line) => line[sent]),
  );
  expect(billentry[0].material_number).toMatch(/^M-/);
});

test('a field that kapi never sends is named by a run and by a probe', async () => {
  const { kapi, clock } = site();
  const source = kapi.salesOrders({ fields: { carrier: 'id', billentry: { due: 'date' } } });
  const named = [expect.stringContaining('carrier, billentry.due.')];
  expect((await load(source, clock)).warnings).toEqual(named);
  expect((await clock.run(probe(source, { clock }))).hints).toEqual(named);
});
