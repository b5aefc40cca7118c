import type { Source } from '@sync/core';
import { type CloudQuirks, fakeKingdeeCloud, sourceConformance } from '@sync/testing';
import { describe, test } from 'vitest';
import { createKingdeeCloud, type KingdeeCloud, type KingdeeCloudOptions } from '../src/index.ts';

type Make = (k3: KingdeeCloud) => Source<unknown>;

const small = { pageSize: 5 };

/** Each source, with its form and a field that it shows. */
const SOURCES: Record<string, [form: string, field: string, make: Make]> = {
  materials: ['BD_MATERIAL', 'FName', (k3) => k3.materials(small)],
  customers: ['BD_Customer', 'FName', (k3) => k3.customers(small)],
  suppliers: ['BD_Supplier', 'FName', (k3) => k3.suppliers(small)],
  warehouses: ['BD_STOCK', 'FName', (k3) => k3.warehouses(small)],
  units: ['BD_UNIT', 'FName', (k3) => k3.units(small)],
  currencies: ['BD_Currency', 'FName', (k3) => k3.currencies(small)],
  purchaseOrders: ['PUR_PurchaseOrder', 'FBillNo', (k3) => k3.purchaseOrders(small)],
  receiptNotices: ['PUR_ReceiveBill', 'FBillNo', (k3) => k3.receiptNotices(small)],
  purchaseReceipts: ['STK_InStock', 'FBillNo', (k3) => k3.purchaseReceipts(small)],
  salesOrders: ['SAL_SaleOrder', 'FBillNo', (k3) => k3.salesOrders(small)],
  salesDeliveries: ['SAL_OUTSTOCK', 'FBillNo', (k3) => k3.salesDeliveries(small)],
  inventory: ['STK_Inventory', 'FStockId.FNumber', (k3) => k3.inventory(small)],
  auxiliaryData: ['BOS_ASSISTANTDATA_DETAIL', 'FDataValue', (k3) => k3.auxiliaryData(small)],
};

type Site = [name: string, quirks: Partial<CloudQuirks>, client?: Partial<KingdeeCloudOptions>];

// Switches that do not bear on one another share a site, which keeps the suite quick.
const SITES: Site[] = [
  ['a plain site', {}],
  [
    'an old site, behind the times',
    {
      maxLimit: 3,
      emptyEntryId: null,
      decimalsAsText: true,
      emptyText: ' ',
      fractionDigits: 0,
      clockOffsetMs: -45 * 60_000,
      dateHeader: false,
      errorShape: 'list',
      signAlgorithm: 'sha1',
    },
    { signAlgorithm: 'sha1' },
  ],
  [
    'a site behind the gateway, ahead of time',
    {
      gateway: true,
      logins: ['signedHeaders'],
      callsPerSecond: 20,
      fractionDigits: 7,
      clockOffsetMs: 45 * 60_000,
      timeZone: 'Europe/Berlin',
      statusMovesModifyDate: true,
    },
    { auth: 'signedHeaders' },
  ],
];

// Each source meets one site. One of each shape meets all: a master, a bill, stock, and a list with a key of its own.
const EVERYWHERE = ['materials', 'salesOrders', 'inventory', 'auxiliaryData'];
const sourcesOn = (site: string) =>
  Object.entries(SOURCES).filter(
    ([name], at) => EVERYWHERE.includes(name) || SITES[at % SITES.length][0] === site,
  );

describe.each(SITES)('on %s', (site, quirks, client) => {
  describe.each(sourcesOn(site))('%s', (_, [form, field, make]) => {
    sourceConformance(test, ({ clock }) => {
      const fake = fakeKingdeeCloud({ clock, quirks, records: { [form]: 0 } });
      const table = fake.form(form);
      let changes = 0;
      // Bills have from no lines to more than a page holds.
      const add = (at: Date) =>
        table.add(
          {},
          {
            lineCount: [1, 0, 2, 1, 1, 6, 1][++changes % 7],
            stamp: fake.wallTime(clock.now() - at.getTime()),
          },
        );
      for (let n = table.form.lines ? 12 : 28; n > 0; n--) add(new Date(clock.now() - n * 3_600_000));
      return {
        source: make(createKingdeeCloud({ ...fake.options, ...client })),
        ids: () => table.ids(),
        add,
        edit: (id) => table.edit(String(id), { [field]: `edit ${++changes}` }),
        remove: (id) => table.remove(String(id)),
        beforeRequest: fake.beforeRequest,
      };
    });
  });
});
