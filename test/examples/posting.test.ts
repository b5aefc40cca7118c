import { createSync, memoryStore } from '@sync/core';
import { expect, test } from 'vitest';
import { bookSales } from '../../examples/fakes/sales.ts';
import { dailySalesJob } from '../../examples/jobs/daily-sales.ts';
import { shipmentJob } from '../../examples/jobs/shipments.ts';
import { virtualErp } from './support.ts';

const HOUR = 3_600_000;

function open(define) {
  const { clock, fakes, connect } = virtualErp();
  const job = define(connect(), bookSales(fakes));
  const sync = createSync({ store: memoryStore(), strategies: Object.values(job), clock });
  const runAfter = (ms) => clock.advance(ms).then(() => clock.run(sync.runAll()));
  return { clock, fakes, sync, runAfter, ...job };
}

test('job 6 posts each shipment and return once, through a lost reply, and leaves the rest to a person', async () => {
  const { fakes, sync, runAfter, deliveries } = open(shipmentJob);
  const posted = (form) =>
    fakes.cloud
      .form(form)
      .records.filter(({ FBillNo }) => FBillNo.startsWith('JST-'))
      .map(
        ({ FDocumentStatus, lines }) =>
          `${FDocumentStatus} ${lines.map((it) => `${it.FRealQty} at ${it.FTaxPrice} in ${it['FStockId.FNumber']}`).join(', ')}`,
      );
  const stateOf = async ({ io_id }) => (await sync.trace(deliveries, `JST-OUT-${io_id}`)).delivery?.state;
  const [first, , , tmall, waiting] = fakes.jushuitan.outbound.all();
  fakes.cloud.writes.quirks.duplicateCheck = false;
  fakes.cloud.writes.loseReply();

  await runAfter(HOUR);
  const shipped = [
    'C 2 at 9.9 in CK00001',
    'C 3 at 9.9 in CK00001, 1 at 25 in CK00001',
    'C 1 at 25 in CK00001',
  ];
  expect(posted('SAL_OUTSTOCK')).toEqual(shipped);
  expect(posted('SAL_RETURNSTOCK')).toEqual(['C 1 at 9.9 in CK00001']);
  expect(await stateOf(tmall)).toBe('refused');

  fakes.jushuitan.outbound.edit(waiting.io_id, { status: 'Confirmed' });
  fakes.jushuitan.outbound.edit(first.io_id, { status: 'Cancelled' });
  await runAfter(HOUR);
  expect(posted('SAL_OUTSTOCK')).toEqual([...shipped, 'C 7 at 9.9 in CK00001']);
  expect(await stateOf(first)).toBe('needs-person');
});

test('job 6 by the day posts one bill for a shop, once its day has closed', async () => {
  const { fakes, runAfter } = open(dailySalesJob);
  const posted = () =>
    fakes.yxc.salesDeliveries
      .all()
      .filter(({ bill_no }) => bill_no.startsWith('JST-'))
      .map(({ bill_no, bill_status, material_entity }) => [
        bill_no,
        bill_status,
        ...material_entity.map((it) => `${it.qty} at ${it.tax_price}`),
      ]);
  const yesterday = ['JST-11-2026-03-01', 'C', '5 at 9.9', '2 at 25'];
  fakes.jushuitan.outbound.add();

  await runAfter(HOUR);
  fakes.jushuitan.outbound.add();
  await runAfter(HOUR);
  expect(posted()).toEqual([yesterday]);

  await runAfter(23 * HOUR);
  expect(posted()).toEqual([yesterday, ['JST-11-2026-03-02', 'C', '2 at 10']]);
});

test('job 6 runs by its schedule', async () => {
  const { clock, fakes, sync } = open(shipmentJob);
  sync.start();
  await clock.advance(HOUR / 4);
  await clock.run(sync.close());
  expect(fakes.cloud.form('SAL_RETURNSTOCK').records).toMatchObject([{ FDocumentStatus: 'C' }]);
});
