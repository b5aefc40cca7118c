// A user's program, written from the manual of 0.1.0. The test copies it next to that release's examples, and runs it
// on both releases: host.ts <job> [full]. It prints each strategy's records, and what its sink was sent.
import { createSync, defineSink, defineStrategy, recordsOf } from '@sync/core';
import { createKingdeeCloud, createKingdeeKapi, filter } from '@sync/kingdee-cloud';
import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { createJushuitan } from '@sync/sink-jushuitan';
import { mysqlStore, mysqlTable } from '@sync/sink-mysql';
import { postgresStore, postgresTable } from '@sync/sink-postgres';
import { sqliteStore, sqliteTable } from '@sync/sink-sqlite';
import mysql from 'mysql2/promise';
import pg from 'pg';
import { auxiliaryJob } from './examples/jobs/auxiliary-data.ts';
import { currencyJob } from './examples/jobs/currencies.ts';
import { itemMasterJob } from './examples/jobs/item-master.ts';
import { materialJob } from './examples/jobs/materials.ts';
import { receiptJob } from './examples/jobs/receipt-notices.ts';
import { mappingJob } from './examples/mapping-table.ts';

const [job, full] = process.argv.slice(2);
const { DATABASE: url = 'sync.db', CLIENTS } = process.env;
const options = JSON.parse(CLIENTS);
const erp = {
  yxc: createKingdeeYxc(options.yxc),
  cloud: createKingdeeCloud(options.cloud),
  kapi: createKingdeeKapi(options.kapi),
  jushuitan: createJushuitan(options.jushuitan),
};

function open() {
  if (url.startsWith('postgres')) {
    const pool = new pg.Pool({ connectionString: url });
    return { pool, store: postgresStore({ pool }), table: (more) => postgresTable({ pool, ...more }) };
  }
  if (url.startsWith('mysql')) {
    const pool = mysql.createPool(url);
    return { pool, store: mysqlStore({ pool }), table: (more) => mysqlTable({ pool, ...more }) };
  }
  return { store: sqliteStore(url), table: (more) => sqliteTable({ path: url, ...more }) };
}
const { pool, store, table } = open();

const sent = {};
const recorded = (name, sink) => ({
  ...sink,
  write(changes, context) {
    sent[name] = [...(sent[name] ?? []), ...changes.map(({ op, key }) => `${op} ${key}`)];
    return sink.write(changes, context);
  },
});

const catalogue = {
  yxc: `currencies materials units unitConversions materialGroups brands customers customerGroups suppliers
    supplierGroups warehouses employees departments settlementTypes inventory salesOrders salesDeliveries salesReturns
    purchaseOrders purchaseReceipts purchaseReturns otherReceipts otherIssues stockTransfers`,
  cloud: `materials customers suppliers warehouses units currencies purchaseOrders receiptNotices purchaseReceipts
    salesOrders salesDeliveries inventory auxiliaryData`,
  kapi: 'receiptNotices salesOrders purchaseOrders purchaseReceipts materials customers suppliers',
};

function everySource() {
  const { yxc, cloud, kapi, jushuitan } = erp;
  const earliest = new Date(options.earliest);
  const sources = {
    yxc_detailed: yxc.materials({ detail: true }),
    yxc_list: yxc.list({ path: '/jdy/v2/scm/pur_inbound', params: { bill_status: 'C' }, key: 'bill_no' }),
    cloud_filtered: cloud.materials({ where: filter`FUseOrgId.FNumber = ${'100'}` }),
    kapi_filtered: kapi.receiptNotices({ filter: { billstatus: ['C'] } }),
    jushuitan_items: jushuitan.items({ earliest }),
    jushuitan_receipts: jushuitan.purchaseReceipts({ earliest }),
  };
  for (const [vendor, methods] of Object.entries(catalogue))
    for (const method of methods.split(/\s+/))
      sources[`${vendor}_${method.toLowerCase()}`] = erp[vendor][method]();
  return Object.entries(sources).map(([name, source]) =>
    defineStrategy({ name, source, sink: recorded(name, defineSink({ id: name, write: async () => {} })) }),
  );
}

function tables() {
  const into = (name, source, more) =>
    defineStrategy({ name, source, sink: recorded(name, table({ table: name, create: true, ...more })) });
  const materials = into('materials', erp.yxc.materials());
  const names = defineStrategy({
    name: 'names',
    source: recordsOf(materials),
    map: ({ number, name }) => ({ number, name }),
    key: ({ number }) => number,
    sink: recorded('names', table({ table: 'names', key: 'number' })),
  });
  return [
    materials,
    names,
    into('orders', erp.cloud.salesOrders()),
    into('notices', erp.kapi.receiptNotices()),
  ];
}

const jobs = {
  examples: () =>
    [currencyJob, materialJob, auxiliaryJob, itemMasterJob, receiptJob].flatMap((define) =>
      Object.values(define(erp)),
    ),
  files: () => Object.values(mappingJob(erp, 'codes.csv', '.')),
  sources: everySource,
  tables,
};

const strategies = jobs[job]();
const sync = createSync({ store, strategies });
const outcome = {};
for (const strategy of strategies) {
  await sync.run(strategy, full ? { mode: 'full' } : {});
  const records = [];
  for await (const record of sync.dataset(strategy).scan()) records.push(record);
  outcome[strategy.name] = { records, sent: sent[strategy.name] ?? [] };
}
await sync.close();
await pool?.end();
console.log(JSON.stringify(outcome));
