import { defineStrategy, recordsOf } from '@sync/core';
import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { fakeYxc } from '@sync/testing';
import { expect, test } from 'vitest';
import { merchant, syncOf } from './merchant.ts';

/** Materials from the ERP, on to Jushuitan. */
function materialsToSkus(quirks = {}) {
  const jushuitan = merchant();
  const erp = fakeYxc({ clock: jushuitan.clock, materials: 250, quirks });
  const materials = defineStrategy({ name: 'materials', source: createKingdeeYxc(erp.options).materials() });
  const skus = defineStrategy({
    name: 'skus',
    source: recordsOf(materials),
    map: (m) => ({ sku_id: m.number, i_id: m.number, name: m.name, unit: m.unit_name, enabled: m.is_active }),
    key: (sku) => sku.sku_id,
    sink: jushuitan.client.skus(),
  });
  return { ...jushuitan, ...syncOf(jushuitan.clock, [materials, skus]), erp };
}

test.each([true, false])(
  'no item reaches Jushuitan without its unit (names listed: %s)',
  async (listsUnitNames) => {
    const { erp, fake, runAll, uploads } = materialsToSkus({ listsUnitNames });
    const [unitless] = erp.materials.all();
    erp.materials.edit(unitless.id, { base_unit_id: '', base_unit_name: '' });
    await runAll();
    const sent = uploads().flatMap((biz) => JSON.parse(biz).items);
    expect(sent.filter(({ unit }) => unit)).toHaveLength(249);
    expect(sent).toHaveLength(249);
    expect(fake.items.get(unitless.number)).toBeUndefined();
  },
);

test('an edit to a field that is not mapped sends nothing, and a rename sends one item', async () => {
  const { erp, fake, runAll, uploads, sync } = materialsToSkus();
  const [{ id, number }] = erp.materials.all();
  await runAll();
  fake.stats.requests = 0;
  erp.materials.edit(id, { remark: '只改备注' });
  await runAll();
  expect(await sync.dataset('materials').get(id)).toMatchObject({ remark: '只改备注' });
  expect(fake.stats.requests).toBe(0);

  erp.materials.rename(id, '新名称');
  await runAll();
  expect(JSON.parse(uploads().at(-1)).items).toMatchObject([{ sku_id: number, name: '新名称' }]);
});

test('a refused item is listed with its reason, and delivered once it is corrected', async () => {
  const { erp, fake, runAll, sync } = materialsToSkus();
  const [{ id, number }] = erp.materials.all();
  erp.materials.rename(id, '长'.repeat(101));
  await runAll();
  expect(await sync.rejectedRecords('skus')).toMatchObject([
    { key: number, reason: expect.stringContaining('name 过长') },
  ]);
  expect(fake.items.all()).toHaveLength(249);

  erp.materials.rename(id, '短');
  await runAll();
  expect(await sync.rejectedRecords('skus')).toEqual([]);
  expect(fake.items.get(number).name).toBe('短');
});

test('a receipt that commits late, under a lower version, is caught by the look-back', async () => {
  const { client, clock, fake } = merchant({ receipts: 120 });
  const { sync, runAll } = syncOf(clock, [
    defineStrategy({ name: 'receipts', source: client.purchaseReceipts() }),
  ]);
  const late = fake.receipts.add();
  fake.receipts.remove(late.io_id);
  fake.receipts.add();
  await runAll();
  fake.receipts.add(late);
  expect(await runAll()).toMatchObject([{ mode: 'incremental', created: 1, requests: 2 }]);
  expect(await sync.dataset('receipts').get(late.io_id)).toEqual(late);
});

test('an item whose code changes leaves its old key', async () => {
  const { client, clock, fake } = merchant({ items: 3 });
  const source = client.items({ earliest: new Date('2026-01-25') });
  const { sync, runAll } = syncOf(clock, [defineStrategy({ name: 'items', source })]);
  await runAll();
  fake.items.save('SP00001', { sku_id: 'NEW' });
  await runAll();
  expect(await sync.dataset('items').get('NEW')).toBeDefined();
  expect(await sync.dataset('items').count()).toBe(3);
});
