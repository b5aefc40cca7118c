import { createSync, memoryStore } from '@sync/core';
import { expect, onTestFinished, test } from 'vitest';
import { stockUp } from '../../examples/fakes/stock.ts';
import { stockJob } from '../../examples/jobs/stock-levels.ts';
import { virtualErp } from './support.ts';

const MINUTE = 60_000;
const isCount = ({ url }) => url.pathname.endsWith('inventoryv2/upload');

/** Job 7 after its first delivery, which gives each item a level of 20. */
async function live(items = 20) {
  const { clock, fakes, connect } = virtualErp();
  const job = stockJob(connect(), stockUp(fakes, items));
  const sync = createSync({
    store: memoryStore(),
    strategies: Object.values(job),
    clock,
    pollMs: 60 * MINUTE,
  });
  onTestFinished(() => clock.run(sync.close()));
  const runAll = () => clock.advance(MINUTE).then(() => clock.run(sync.runAll()));
  const held = await runAll().catch((error) => error);
  const uploadsWhileHeld = fakes.jushuitan.requests.filter(isCount).length;
  await clock.run(sync.run(job.levels, { allowMassWrite: items }));

  const { stock, outbound } = fakes.jushuitan;
  const balances = fakes.cloud.form('STK_Inventory');
  const rowsOf = (sku) =>
    balances.records.filter(
      (row) => row['FMaterialId.FNumber'] === sku && row['FStockId.FNumber'] !== 'CK00003',
    );
  return {
    ...{ clock, fakes, sync, job, runAll, held, uploadsWhileHeld, stock, balances, rowsOf },
    /** Jushuitan ships goods. Gives the function that books them in K3. */
    ship(sku_id, qty) {
      const { io_id } = outbound.add({ items: [{ sku_id, qty, sale_price: 1 }] });
      stock.set(sku_id, stock.get(sku_id) - qty);
      return () => {
        const [row] = rowsOf(sku_id);
        fakes.cloud.form('SAL_OUTSTOCK').add({ FBillNo: `JST-OUT-${io_id}`, FDocumentStatus: 'C' });
        balances.edit(row.FID, { FBaseQty: Number(row.FBaseQty) - qty });
      };
    },
  };
}

test('the first delivery waits for consent, and then sets the sum of the chosen warehouses', async () => {
  const { held, uploadsWhileHeld, stock } = await live();
  expect(held.reports.at(-1)).toMatchObject({ strategy: 'levels', error: { code: 'MASS_WRITE' } });
  expect(uploadsWhileHeld).toBe(0);
  expect(stock.counts()).toMatchObject([{ items: Array(20).fill({ r_qty: 20 }) }]);
});

test('a SKU whose rows vanish goes to 0, and comes back', async () => {
  const { runAll, stock, balances, rowsOf } = await live();
  for (const { FID } of rowsOf('SP00001')) balances.remove(FID);
  await runAll();
  expect([stock.get('SP00001'), stock.get('SP00002')]).toEqual([0, 20]);
  balances.add({ 'FStockId.FNumber': 'CK00001', 'FMaterialId.FNumber': 'SP00001', FBaseQty: 20 });
  await runAll();
  expect(stock.get('SP00001')).toBe(20);
});

test('on its schedule, no count restores goods that K3 has not booked yet, or is just booking', async () => {
  const { clock, fakes, sync, stock, balances, rowsOf, ship } = await live();
  const bookings = Array.from({ length: 15 }, (_, n) => ship(`SP${String(n + 1).padStart(5, '0')}`, 3));
  balances.edit(rowsOf('SP00001')[1].FID, { FBaseQty: 15 });
  // The shipments are the slowest to be read.
  fakes.jushuitan.setLatency(5000);
  sync.start();
  await clock.advance(11 * MINUTE);
  expect([stock.get('SP00001'), stock.get('SP00002')]).toEqual([22, 17]);

  for (const book of bookings) book();
  fakes.cloud.setLatency(5000);
  await clock.advance(11 * MINUTE);
  expect(await sync.dataset('gone').count()).toBe(0);
  const lines = stock
    .counts()
    .slice(1)
    .flatMap(({ items }) => items);
  expect(lines).toMatchObject([{ sku_id: 'SP00001', r_qty: 22 }]);
});

test('while shipments cannot be read, no count restores what has been sold since', async () => {
  const { clock, fakes, sync, stock, balances, rowsOf, ship } = await live(2);
  const mend = fakes.jushuitan.deny('/open/orders/out/simple/query');
  ship('SP00001', 3);
  balances.edit(rowsOf('SP00001')[0].FID, { FBaseQty: 11 });
  sync.start();
  await clock.advance(11 * MINUTE);
  expect(stock.get('SP00001')).toBe(17);
  mend();
  await clock.advance(6 * MINUTE);
  expect(stock.counts().slice(1)).toMatchObject([{ items: [{ r_qty: 18 }] }]);
});

test('while balances cannot be read, no count restores goods whose bill has been booked', async () => {
  const { clock, fakes, sync, stock, runAll, ship } = await live(2);
  const book = ship('SP00001', 3);
  await runAll();
  fakes.cloud.failNext({ status: 503 }, { times: 9999, when: ({ body }) => body.includes('STK_Inventory') });
  book();
  sync.start();
  await clock.advance(11 * MINUTE);
  expect(await sync.dataset('gone').count()).toBe(0);
  expect(stock.get('SP00001')).toBe(17);
});

test('a count whose replies were lost is not repeated after a newer one', async () => {
  const { fakes, runAll, stock, balances, rowsOf } = await live();
  const [{ FID }] = rowsOf('SP00001');
  const mend = fakes.jushuitan.failNext('lose-reply', { times: 99, when: isCount });
  balances.edit(FID, { FBaseQty: 30 });
  await expect(runAll()).rejects.toThrow();
  mend();
  for (const FBaseQty of [1, 1, 30]) {
    balances.edit(FID, { FBaseQty });
    await runAll();
  }
  expect(stock.counts().map(({ items }) => items[0].r_qty)).toEqual([20, 40, 11, 40]);
});

test('a resend sets a level that has drifted', async () => {
  const { clock, sync, job, stock } = await live();
  stock.set('SP00001', 99);
  await clock.run(sync.run(job.levels, { resend: true, allowMassWrite: true }));
  expect(stock.get('SP00001')).toBe(20);
});

test('one changed row reads one group and makes one upload', async () => {
  const { fakes, runAll, stock, balances, rowsOf } = await live(200);
  const before = fakes.jushuitan.requests.filter(isCount).length;
  balances.edit(rowsOf('SP00077')[0].FID, { FBaseQty: 4 });
  expect((await runAll()).at(-1)).toMatchObject({
    strategy: 'levels',
    fetched: 1,
    delivered: 1,
    requests: 2,
  });
  expect(fakes.jushuitan.requests.filter(isCount)).toHaveLength(before + 1);
  expect(stock.get('SP00077')).toBe(14);
});
