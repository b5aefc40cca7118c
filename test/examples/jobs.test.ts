import { createSync, memoryStore } from '@sync/core';
import { expect, test } from 'vitest';
import { auxiliaryJob } from '../../examples/jobs/auxiliary-data.ts';
import { currencyJob } from '../../examples/jobs/currencies.ts';
import { itemMasterJob } from '../../examples/jobs/item-master.ts';
import { materialJob } from '../../examples/jobs/materials.ts';
import { receiptJob } from '../../examples/jobs/receipt-notices.ts';
import { all } from '../support.ts';
import { virtualErp } from './support.ts';

const MINUTE = 60_000;

async function loaded(define) {
  const { clock, fakes, connect } = virtualErp();
  const job = define(connect());
  const sync = createSync({
    store: memoryStore(),
    strategies: Object.values(job),
    clock,
    pollMs: 60 * MINUTE,
  });
  await clock.run(sync.runAll());
  return { clock, fakes, sync, ...job };
}

test('job 1 stages currencies with upper-case codes, the disabled too', async () => {
  const { clock, fakes, sync, currencies } = await loaded(currencyJob);
  fakes.yxc.currencies.disable('3');
  await clock.run(sync.runAll());
  expect(await sync.dataset(currencies).getBy('currency_code', 'EUR')).toEqual({
    currency_id: '3',
    currency_code: 'EUR',
    currency_name: '欧元',
    is_active: false,
  });
});

test('job 2 brings every material to Jushuitan with its unit, and sends nothing for a field it does not map', async () => {
  const { clock, fakes, sync } = await loaded(materialJob);
  const materials = fakes.yxc.materials.all();
  expect(
    fakes.jushuitan.items
      .all()
      .map(({ sku_id, unit }) => [sku_id, unit])
      .sort(),
  ).toEqual(materials.map(({ number, base_unit_name }) => [number, base_unit_name]).sort());
  fakes.jushuitan.stats.requests = 0;
  fakes.yxc.materials.edit(materials[0].id, { remark: '不映射' });
  expect((await clock.run(sync.runAll()))[0].updated).toBe(1);
  expect(fakes.jushuitan.stats.requests).toBe(0);
});

test('job 3 wakes both of its dependents with one publish', async () => {
  const { clock, fakes, sync, auxiliary, shops, listings } = await loaded(auxiliaryJob);
  expect(await sync.dataset(auxiliary).get(['Region', '01'])).toMatchObject({
    FId_FNumber: 'Region',
    FDataValue: '地区1',
    FDescription: null,
    FSeq: 1,
  });
  for (const [category, FDataValue] of [
    ['Region', '华东'],
    ['Colour', '哑光黑'],
  ]) {
    const { FEntryID } = await sync.dataset(auxiliary).get([category, '01']);
    fakes.cloud.form('BOS_ASSISTANTDATA_DETAIL').edit(FEntryID, { FDataValue });
  }
  const published = [];
  sync.on('published', ({ strategy }) => published.push(strategy));
  sync.start();
  await clock.advance(215 * MINUTE);
  expect(published.sort()).toEqual(['auxiliary', 'listings', 'shops']);
  expect((await sync.dataset(shops).get('hangzhou')).region_name).toBe('华东');
  expect(await sync.dataset(listings).get('L-1')).toMatchObject({
    colour_name: '哑光黑',
    channel_name: '渠道2',
  });
});

test('job 4 keeps one item for each id, found by its number as that changes', async () => {
  const { clock, fakes, sync, items } = await loaded(itemMasterJob);
  const [{ id, number }] = fakes.yxc.materials.all();
  fakes.yxc.materials.edit(id, { number: 'NEW-1' });
  await clock.run(sync.runAll());
  const dataset = sync.dataset(items);
  expect([
    await dataset.getBy('number', number),
    (await dataset.getBy('number', 'NEW-1')).id,
    await dataset.count(),
  ]).toEqual([undefined, id, 20]);
});

test('job 5 stages each notice with its lines, and sees an edit to an old one', async () => {
  const { clock, fakes, sync, receipts } = await loaded(receiptJob);
  const [{ id, billno, billentry }] = fakes.kapi.receiptNotices.all();
  fakes.kapi.receiptNotices.edit(id, { comment: '已改' });
  await clock.run(sync.runAll());
  const notice = await sync.dataset(receipts).getBy('billno', billno);
  expect(notice).toMatchObject({ id, comment: '已改' });
  expect(notice.billentry.map(({ qty }) => Number(qty))).toEqual(billentry.map(({ qty }) => Number(qty)));
  expect(await all(sync.dataset(receipts).scan())).toHaveLength(12);
});
