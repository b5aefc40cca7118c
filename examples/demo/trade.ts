import { createSync, type Store } from '@sync/core';
import { bookSales } from '../fakes/sales.ts';
import type { startFakes } from '../fakes/servers.ts';
import { stockUp } from '../fakes/stock.ts';
import { shipmentJob } from '../jobs/shipments.ts';
import { stockJob } from '../jobs/stock-levels.ts';
import { heading, say, showRuns } from './terminal.ts';

/** Jobs 6 and 7: posts bills through a lost reply, and sets stock levels. */
export async function trade(erp: Awaited<ReturnType<typeof startFakes>>, store: Store): Promise<void> {
  const { cloud, jushuitan } = erp.fakes;
  stockUp(erp.fakes);
  const since = bookSales(erp.fakes);
  const [posting, stock] = [shipmentJob(erp, since), stockJob(erp, since)];
  const strategies = [...Object.values(posting), ...Object.values(stock)];
  const sync = createSync({ store, namespace: 'trade', strategies });
  showRuns(sync);
  try {
    heading('6. Shipments become bills in K3, which checks for no duplicates and loses the reply to a save');
    cloud.writes.quirks.duplicateCheck = false;
    cloud.writes.loseReply();
    for (const strategy of Object.values(posting)) await sync.run(strategy);
    const number = `JST-OUT-${jushuitan.outbound.all()[0]?.io_id}`;
    const bills = cloud.form('SAL_OUTSTOCK').records.filter(({ FBillNo }) => FBillNo === number);
    const statuses = bills.map(({ FDocumentStatus }) =>
      FDocumentStatus === 'C' ? 'audited' : 'not audited',
    );
    say(`The reply was lost, and K3 holds ${bills.length} bill with the number ${number}: ${statuses}`);
    for (const { key, reason } of await sync.rejectedRecords(posting.deliveries))
      say(`Set aside: ${key}: ${reason}`);

    heading("7. K3's stock, less what has shipped and is not booked, sets Jushuitan's levels");
    for (const strategy of Object.values(stock)) await sync.run(strategy);
    say(
      `K3 has 20 of SP00001, the Tmall sale of 1 has no bill, and Jushuitan now holds ${jushuitan.stock.get('SP00001')}`,
    );
  } finally {
    await sync.close();
  }
}
