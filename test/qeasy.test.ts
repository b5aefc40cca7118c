import { createSync, defineStrategy, memoryStore } from '@sync/core';
import { createKingdeeCloud, createKingdeeKapi } from '@sync/kingdee-cloud';
import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { fromQeasy } from '@sync/qeasy';
import { createJushuitan } from '@sync/sink-jushuitan';
import { fakeJushuitan, fakeKingdeeCloud, fakeKingdeeKapi, fakeYxc, virtualClock } from '@sync/testing';
import { expect, test } from 'vitest';
import { auxiliaryJob } from '../examples/jobs/auxiliary-data.ts';
import { currencyJob } from '../examples/jobs/currencies.ts';
import { itemMasterJob } from '../examples/jobs/item-master.ts';
import { materialJob } from '../examples/jobs/materials.ts';
import { receiptJob } from '../examples/jobs/receipt-notices.ts';
import { entries, materials, noOp, notices } from '../packages/qeasy/test/documents.ts';

function yxcSite(clock) {
  const fake = fakeYxc({ clock, materials: 230, quirks: { listsUnitNames: false } });
  const change = (table) => {
    const [renamed, disabled] = fake[table].ids();
    fake[table].rename(renamed, '新名字');
    fake[table].disable(disabled);
  };
  return { client: createKingdeeYxc(fake.options), change };
}

function cloudSite(clock) {
  const fake = fakeKingdeeCloud({ clock });
  const change = (form) => fake.form(form).edit(fake.form(form).ids()[0], { FDataValue: '新名字' });
  return { client: createKingdeeCloud(fake.options), change };
}

function kapiSite(clock) {
  const fake = fakeKingdeeKapi({ clock, receiptNotices: 230, quirks: { entries: 'shuffled' } });
  return {
    client: createKingdeeKapi(fake.options),
    change: (form) => fake[form].putIntoStock(fake[form].ids()[0]),
  };
}

// Each is compared with its example's source, since metadata has nothing like the example's `map`.
const jobs = [
  {
    job: 'currencies',
    site: yxcSite,
    table: 'currencies',
    inCode: (yxc) => currencyJob({ yxc }).currencies.source,
    crontab: '59 2 * * *',
    source: {
      ...materials,
      api: '/jdy/v2/bd/currency',
      request: entries({ page: '1', page_size: '100', search: null }),
    },
  },
  {
    job: 'materials with their unit names',
    site: yxcSite,
    table: 'materials',
    inCode: (yxc) =>
      materialJob({ yxc, jushuitan: createJushuitan(fakeJushuitan().options) }).materials.source,
    crontab: '*/5 8-20 * * *',
    source: materials,
  },
  {
    job: 'materials with their details',
    site: yxcSite,
    table: 'materials',
    inCode: (yxc) => yxc.materials({ detail: true }),
    crontab: '*/5 8-20 * * *',
    source: { ...materials, otherRequest: entries({ detailAPI: '/jdy/v2/bd/material_detail' }) },
  },
  {
    job: 'auxiliary data',
    site: cloudSite,
    table: 'BOS_ASSISTANTDATA_DETAIL',
    inCode: (cloud) => auxiliaryJob({ cloud }).auxiliary.source,
    crontab: '34 3 * * *',
    source: {
      api: 'executeBillQuery',
      type: 'QUERY',
      method: 'POST',
      id: '{{FId_FNumber}}-{{FNumber}}',
      number: 'FNumber',
      request: entries({
        FEntryID: 'FEntryID',
        FNumber: 'FNumber',
        FDataValue: 'FDataValue',
        FDescription: 'FDescription',
        FId_FNumber: 'FId.FNumber',
        FSeq: 'FSeq',
      }),
      otherRequest: entries({ FormId: 'BOS_ASSISTANTDATA_DETAIL', FieldKeys: '{{MAIN_REQUEST}}' }),
    },
  },
  {
    job: 'the item master',
    site: yxcSite,
    table: 'materials',
    inCode: (yxc) => itemMasterJob({ yxc }).items.source,
    crontab: '*/5 * * * *',
    source: materials,
  },
  {
    job: 'receipt notices',
    site: kapiSite,
    table: 'receiptNotices',
    inCode: (kapi) => receiptJob({ kapi }).receipts.source,
    crontab: '0-59/5 7-22 * * *',
    source: notices,
  },
];

test.each(jobs)(
  '$job: metadata stages what code stages',
  async ({ site, table, inCode, crontab, source }) => {
    const clock = virtualClock();
    const { client, change } = site(clock);
    const written = defineStrategy({ name: 'written', source: inCode(client) });
    const imported = fromQeasy({ name: 'imported', source, target: noOp, client, crontab });
    const sync = createSync({ store: memoryStore(), strategies: [written, imported], clock });

    async function stagedBy(strategy) {
      await clock.run(sync.run(strategy));
      const staged = new Map();
      for await (const { key, record } of sync.dataset(strategy).changes({ since: 0 })) {
        staged.set(JSON.stringify(key), record);
      }
      return staged;
    }

    const before = await stagedBy(written);
    expect(before.size).toBeGreaterThan(2);
    expect(await stagedBy(imported)).toEqual(before);
    change(table);
    await clock.advance(60_000);
    const after = await stagedBy(written);
    expect(after).not.toEqual(before);
    expect(await stagedBy(imported)).toEqual(after);
  },
);
