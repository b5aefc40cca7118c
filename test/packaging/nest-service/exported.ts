// Compiled, never run. NestJS projects write declaration files, so the type of whatever they export needs a name.
import { defineStrategy, linesOf, probe, recordsOf, type Sync } from '@sync/core';
import { filter, type KingdeeCloud, type KingdeeKapi } from '@sync/kingdee-cloud';
import type { KingdeeYxc } from '@sync/kingdee-yxc';
import { fromQeasy } from '@sync/qeasy';
import { fileSource } from '@sync/sink-file';
import type { Jushuitan } from '@sync/sink-jushuitan';
import { fakeJushuitan, fakeKingdeeCloud, fakeKingdeeKapi, fakeYxc } from '@sync/testing';

declare const sync: Sync, yxc: KingdeeYxc, k3: KingdeeCloud, kapi: KingdeeKapi, jushuitan: Jushuitan;

export const orders = defineStrategy({ name: 'orders', source: k3.salesOrders() });
export const sources = {
  yxc: [yxc.materials({ detail: true }), yxc.salesOrders(), yxc.list({ path: 'bd/store' })] as const,
  k3: [k3.auxiliaryData(), k3.billQuery({ form: 'F', key: 'FID', fields: { FQty: 'decimal' } })] as const,
  kapi: [kapi.receiptNotices(), kapi.query({ path: '/kapi/v2/list' })] as const,
  jushuitan: [jushuitan.items(), jushuitan.purchaseReceipts()] as const,
  derived: [recordsOf(orders), linesOf(orders, 'lines')] as const,
  file: fileSource('codes.csv'),
};
export const results = [
  sync.dataset(orders),
  sync.status(),
  sync.runs(orders),
  probe(sources.file),
  k3.describe('F'),
] as const;
export const others = [
  jushuitan.skus(),
  filter`FID > ${1}`,
  fromQeasy({ name: 'q', client: yxc, source: {} }),
] as const;
export const fakes = [fakeYxc(), fakeKingdeeCloud(), fakeKingdeeKapi(), fakeJushuitan()] as const;
