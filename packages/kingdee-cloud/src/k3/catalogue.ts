import { parseOptions, type Source } from '@sync/core';
import { z } from 'zod';
import { billQuery } from './bill-query.ts';
import {
  type BillQueryOptions,
  type CloudRecord,
  type LinesOptions,
  type QueryOptions,
  queryShape,
} from './bill-query-options.ts';
import type { Connection } from './connection.ts';
import { type CloudFields, fieldsOption } from './fields.ts';

const master = {
  FNumber: 'string!',
  FName: 'string!',
  FDocumentStatus: 'string!',
  FForbidStatus: 'string!',
  FModifyDate: 'date',
} as const;
// A master that several organisations use has a row for each, all with one FNumber.
const sharedMaster = { ...master, 'FUseOrgId.FNumber': 'string' } as const;

const bill = {
  FBillNo: 'string!',
  FDate: 'date',
  FDocumentStatus: 'string!',
  FCancelStatus: 'string!',
  FApproveDate: 'date',
  FModifyDate: 'date',
} as const;
const line = { 'FMaterialId.FNumber': 'string' } as const;
// Auditing and disabling may leave FModifyDate where it was.
const billChanges = ['FModifyDate', 'FApproveDate'];
const masterChanges = ['FModifyDate', 'FForbidDate'];

const entries = {
  materials: {
    form: 'BD_MATERIAL',
    key: 'FMATERIALID',
    fields: sharedMaster,
    changedAt: [...masterChanges, 'FApproveDate'],
  },
  customers: {
    form: 'BD_Customer',
    key: 'FCUSTID',
    fields: sharedMaster,
    changedAt: [...masterChanges, 'FApproveDate'],
  },
  suppliers: {
    form: 'BD_Supplier',
    key: 'FSupplierId',
    fields: sharedMaster,
    changedAt: [...masterChanges, 'FAuditDate'],
  },
  warehouses: { form: 'BD_STOCK', key: 'FStockId', fields: sharedMaster, changedAt: masterChanges },
  units: { form: 'BD_UNIT', key: 'FUNITID', fields: master, changedAt: 'FModifyDate' },
  currencies: { form: 'BD_Currency', key: 'FCURRENCYID', fields: master, changedAt: 'FModifyDate' },
  purchaseOrders: {
    form: 'PUR_PurchaseOrder',
    key: 'FID',
    fields: { ...bill, 'FPurchaseOrgId.FNumber': 'string', 'FSupplierId.FNumber': 'string' },
    lines: {
      key: 'FPOOrderEntry_FEntryID',
      fields: { FPOOrderEntry_FSeq: 'integer', ...line, FQty: 'decimal' },
    },
    changedAt: billChanges,
  },
  receiptNotices: {
    form: 'PUR_ReceiveBill',
    key: 'FID',
    fields: { ...bill, 'FStockOrgId.FNumber': 'string', 'FSupplierId.FNumber': 'string' },
    lines: {
      key: 'FDetailEntity_FEntryID',
      fields: { FDetailEntity_FSeq: 'integer', ...line, FActReceiveQty: 'decimal' },
    },
    changedAt: billChanges,
  },
  purchaseReceipts: {
    form: 'STK_InStock',
    key: 'FID',
    fields: { ...bill, 'FPurchaseOrgId.FNumber': 'string', 'FSupplierId.FNumber': 'string' },
    lines: {
      key: 'FInStockEntry_FEntryID',
      fields: { FInStockEntry_FSeq: 'integer', ...line, FRealQty: 'decimal' },
    },
    changedAt: billChanges,
  },
  salesOrders: {
    form: 'SAL_SaleOrder',
    key: 'FID',
    fields: { ...bill, 'FSaleOrgId.FNumber': 'string', 'FCustId.FNumber': 'string' },
    lines: {
      key: 'FSaleOrderEntry_FEntryID',
      fields: { FSaleOrderEntry_FSeq: 'integer', ...line, FQty: 'decimal' },
    },
    changedAt: billChanges,
  },
  salesDeliveries: {
    form: 'SAL_OUTSTOCK',
    key: 'FID',
    fields: { ...bill, 'FSaleOrgId.FNumber': 'string', 'FCustomerID.FNumber': 'string' },
    lines: { key: 'FEntity_FEntryID', fields: { FEntity_FSeq: 'integer', ...line, FRealQty: 'decimal' } },
    changedAt: billChanges,
  },
  // A balance, not a log: it is always read whole.
  inventory: {
    form: 'STK_Inventory',
    key: 'FID',
    fields: { 'FStockOrgId.FNumber': 'string', 'FStockId.FNumber': 'string', ...line, FBaseQty: 'decimal' },
  },
} as const satisfies Record<string, BillQueryOptions>;

type None = Record<never, never>;
type Extended<Base extends CloudFields, Extra extends CloudFields> = Omit<Base, keyof Extra> & Extra;

/** Options of a catalogue method. `fields` and `lines.fields` add to its own, or change their types. */
export interface CatalogueOptions<Fields, Lines> extends QueryOptions {
  fields?: Fields;
  lines?: Lines;
}

type Method<Entry extends BillQueryOptions> = <
  const Fields extends CloudFields = None,
  const LineFields extends CloudFields = None,
>(
  options?: CatalogueOptions<Fields, Entry extends { lines: LinesOptions } ? { fields: LineFields } : never>,
) => Source<
  CloudRecord<
    Entry['key'],
    Extended<Entry['fields'], Fields>,
    Entry extends { lines: infer Lines extends LinesOptions }
      ? { key: Lines['key']; fields: Extended<Lines['fields'], LineFields> }
      : undefined
  >
>;

/** One method for each standard form. */
export type Catalogue = { [Name in keyof typeof entries]: Method<(typeof entries)[Name]> };

const masterSchema = z.strictObject({ ...queryShape, fields: fieldsOption.optional() });
const billSchema = masterSchema.extend({ lines: z.strictObject({ fields: fieldsOption }).optional() });

export function catalogue(connection: Connection): Catalogue {
  const methods = Object.entries<BillQueryOptions>(entries).map(([name, entry]) => [
    name,
    (options: CatalogueOptions<CloudFields, { fields: CloudFields }> = {}) => {
      parseOptions(name, entry.lines ? billSchema : masterSchema, options);
      return billQuery(connection, {
        ...entry,
        ...options,
        changedAt: options.changedAt ?? entry.changedAt,
        fields: { ...entry.fields, ...options.fields },
        lines: entry.lines && { ...entry.lines, fields: { ...entry.lines.fields, ...options.lines?.fields } },
      });
    },
  ]);
  return Object.fromEntries(methods);
}
