import { join } from 'node:path';
import type { Sync } from '@sync/core';
import type { Erp } from '../erp.ts';
import type { Fakes } from '../fakes/servers.ts';
import { bookReceipts } from '../fakes/warehouse.ts';
import { auxiliaryJob } from '../jobs/auxiliary-data.ts';
import { currencyJob } from '../jobs/currencies.ts';
import { itemMasterJob } from '../jobs/item-master.ts';
import { materialJob } from '../jobs/materials.ts';
import { reconcileReceipts, reconciliationJob } from '../reconcile-receipts.ts';
import { heading, say } from './terminal.ts';

/** The strategies of jobs 1 to 5. */
export const allJobs = (erp: Erp) => ({
  ...currencyJob(erp),
  ...materialJob(erp),
  ...auxiliaryJob(erp),
  ...itemMasterJob(erp),
  ...reconciliationJob(erp),
});

type Jobs = ReturnType<typeof allJobs>;
type Six<T> = [T, T, T, T, T, T];

/** Loads everything, changes the fakes as people would, and shows what follows. */
export async function tour(sync: Sync, jobs: Jobs, fakes: Fakes, folder: string): Promise<void> {
  const { materials, skus, auxiliary, listings } = jobs;
  const stock = fakes.yxc.materials;
  const [renamed, remodelled, disabled, deleted, alsoDeleted, refused] = stock
    .all()
    .filter(({ is_active }) => is_active) as Six<ReturnType<typeof stock.get>>;
  const sheet = join(folder, 'warehouse.csv');
  await bookReceipts(fakes, sheet);

  heading('1. First load of five jobs, from fake servers over HTTP');
  await sync.runAll();

  heading('2. Someone edits two materials, disables one and deletes two');
  const since = await sync.dataset(materials).version();
  stock.rename(renamed.id, `${renamed.name}（加厚）`);
  stock.edit(remodelled.id, { model: 'M8*30' });
  stock.disable(disabled.id);
  stock.remove(deleted.id);
  stock.remove(alsoDeleted.id);
  await sync.run(materials);
  say('Only a full run can prove that a record is gone:');
  await sync.run(materials, { mode: 'full' });
  await sync.run(skus);
  for await (const { op, record } of sync.dataset(materials).changes({ since })) {
    say(
      `${op === 'delete' ? 'deleted ' : record.is_active ? 'edited  ' : 'disabled'} ${record.number} ${record.name}`,
    );
  }

  heading('3. A label in a drop-down list changes, and the strategies that look it up follow');
  const lists = fakes.cloud.form('BOS_ASSISTANTDATA_DETAIL');
  const colour = await sync.dataset(auxiliary).get(['Colour', '01']);
  lists.edit(colour?.FEntryID ?? '', { FDataValue: '哑光黑' });
  for (const strategy of [auxiliary, jobs.shops, listings]) await sync.run(strategy);
  say(`Listing L-1 is now ${(await sync.dataset(listings).get('L-1'))?.colour_name}`);

  heading('4. Receipt notices against the warehouse and against Jushuitan');
  for (const { summary, workbook } of await reconcileReceipts(sync, jobs, sheet, folder))
    say(`${summary}\n${workbook}\n`);

  heading('5. Jushuitan refuses one item, which is then corrected in the ERP');
  const { id, name, number } = refused;
  fakes.jushuitan.refuse((item) => String(item.name).includes('★') && '商品名称含有特殊字符');
  stock.rename(id, `★${name}★`);
  for (const strategy of [materials, skus]) await sync.run(strategy);
  for (const { key, reason } of await sync.rejectedRecords(skus)) say(`Set aside: ${key}: ${reason}`);
  stock.rename(id, `${name}（新款）`);
  for (const strategy of [materials, skus]) await sync.run(strategy);
  say(
    `Jushuitan has ${fakes.jushuitan.items.all().length} items; ${number} is ${fakes.jushuitan.items.get(String(number))?.name}`,
  );
}
