import type { Cell, ColumnType } from './values.ts';

/** A header or a line, by field key. A reference's own fields are written dotted, as in `FMaterialId.FNumber`. */
export type FakeCloudRow = Record<string, Cell>;

/** A master record, or a bill with its lines. */
export interface FakeCloudRecord {
  [field: string]: Cell | FakeCloudRow[] | undefined;
  lines?: FakeCloudRow[];
}

/** The fields of a header or an entry table. `key` names one of them. */
export interface FakeCloudEntity {
  key: string;
  fields: Record<string, ColumnType>;
  /** The fields without which a save is refused. */
  required?: string[];
}

/** A form of the fake tenant. */
export interface FakeCloudForm extends FakeCloudEntity {
  /** Its entry table, whose key is `{EntryKey}_FEntryID`. */
  lines?: FakeCloudEntity;
  /** Makes the `n`th record, from 1, with `lineCount` lines if it has any. Ids and the change time are filled in. */
  generate?(n: number, lineCount: number): FakeCloudRecord;
}

const code = (prefix: string, n: number) => prefix + String(n).padStart(5, '0');
const nth = (words: string[], n: number) => words[n % words.length] ?? '';

const APPROVED = '2025-06-02T09:30:00';
const CATEGORIES = ['Region', 'Colour', 'Channel'];

function master(key: string, prefix: string, names: string[], extra: FakeCloudForm['fields']): FakeCloudForm {
  return {
    key,
    fields: {
      [key]: 'number',
      FNumber: 'text',
      FName: 'text',
      FDocumentStatus: 'text',
      FForbidStatus: 'text',
      FModifyDate: 'date',
      FForbidDate: 'date',
      ...extra,
    },
    generate: (n) => ({
      FNumber: code(prefix, n),
      FName: `${nth(names, n)}${n}`,
      FDocumentStatus: 'C',
      FForbidStatus: n % 20 ? 'A' : 'B',
      ...('FUseOrgId.FNumber' in extra && { 'FUseOrgId.FNumber': '100' }),
    }),
  };
}

function bill(prefix: string, entry: string, org: string, party: string, quantity: string): FakeCloudForm {
  const [orgNumber, partyNumber, sequence] = [`${org}.FNumber`, `${party}.FNumber`, `${entry}_FSeq`];
  return {
    key: 'FID',
    fields: {
      FID: 'number',
      FBillNo: 'text',
      FDate: 'date',
      FDocumentStatus: 'text',
      FCancelStatus: 'text',
      FApproveDate: 'date',
      FModifyDate: 'date',
      [orgNumber]: 'text',
      [partyNumber]: 'text',
    },
    lines: {
      key: `${entry}_FEntryID`,
      fields: {
        [`${entry}_FEntryID`]: 'number',
        [sequence]: 'number',
        'FMaterialId.FNumber': 'text',
        [quantity]: 'number',
      },
    },
    generate: (n, lineCount) => ({
      FBillNo: code(prefix, n),
      FDate: '2025-06-01T00:00:00',
      FDocumentStatus: n % 10 ? 'C' : 'A',
      FCancelStatus: 'A',
      FApproveDate: n % 10 ? APPROVED : null,
      [orgNumber]: '100',
      [partyNumber]: code(party === 'FSupplierId' ? 'VEN' : 'CUST', (n % 10) + 1),
      lines: Array.from({ length: lineCount }, (_, i) => ({
        [sequence]: i + 1,
        'FMaterialId.FNumber': code('WL', ((n + i) % 10) + 1),
        [quantity]: (((n * 7 + i * 13) % 400) + 1) / 4,
      })),
    }),
  };
}

const shared = { 'FUseOrgId.FNumber': 'text' } as const;

/** The forms that every fake tenant has. */
export const standardForms = {
  BD_MATERIAL: master('FMATERIALID', 'WL', ['六角螺栓', '深沟球轴承', '密封圈'], {
    ...shared,
    FMasterId: 'number',
    FApproveDate: 'date',
  }),
  BD_Customer: master('FCUSTID', 'CUST', ['华东商贸', '南方百货'], { ...shared, FApproveDate: 'date' }),
  BD_Supplier: master('FSupplierId', 'VEN', ['宏达五金', '永盛橡胶'], { ...shared, FAuditDate: 'date' }),
  BD_STOCK: master('FStockId', 'CK', ['原料仓', '成品仓'], { ...shared, FMasterId: 'number' }),
  BD_UNIT: master('FUNITID', 'UOM', ['个', '箱', '千克'], {}),
  BD_Currency: master('FCURRENCYID', 'PRE', ['人民币', '美元', '欧元'], {}),
  PUR_PurchaseOrder: bill('CGDD', 'FPOOrderEntry', 'FPurchaseOrgId', 'FSupplierId', 'FQty'),
  PUR_ReceiveBill: bill('CGSL', 'FDetailEntity', 'FStockOrgId', 'FSupplierId', 'FActReceiveQty'),
  STK_InStock: bill('CGRK', 'FInStockEntry', 'FPurchaseOrgId', 'FSupplierId', 'FRealQty'),
  SAL_SaleOrder: bill('XSDD', 'FSaleOrderEntry', 'FSaleOrgId', 'FCustId', 'FQty'),
  SAL_OUTSTOCK: bill('XSCK', 'FEntity', 'FSaleOrgId', 'FCustomerID', 'FRealQty'),
  STK_Inventory: {
    key: 'FID',
    fields: {
      FID: 'text',
      'FStockOrgId.FNumber': 'text',
      'FStockId.FNumber': 'text',
      'FMaterialId.FNumber': 'text',
      FBaseQty: 'number',
      FUpdateTime: 'date',
    },
    generate: (n) => ({
      'FStockOrgId.FNumber': '100',
      'FStockId.FNumber': code('CK', (n % 2) + 1),
      'FMaterialId.FNumber': code('WL', n),
      FBaseQty: (n * 37) % 500,
    }),
  },
  BOS_ASSISTANTDATA_DETAIL: {
    key: 'FEntryID',
    fields: {
      FEntryID: 'text',
      'FId.FNumber': 'text',
      FNumber: 'text',
      FDataValue: 'text',
      FDescription: 'text',
      FSeq: 'number',
      FDocumentStatus: 'text',
      FModifyDate: 'date',
    },
    // Each category numbers its entries from 01, so the same FNumber is in all of them.
    generate(n) {
      const FSeq = Math.ceil(n / CATEGORIES.length);
      return {
        'FId.FNumber': nth(CATEGORIES, n - 1),
        FNumber: String(FSeq).padStart(2, '0'),
        FDataValue: `${nth(['地区', '颜色', '渠道'], n - 1)}${FSeq}`,
        FDescription: n % 2 ? null : `说明${n}`,
        FSeq,
        FDocumentStatus: 'C',
      };
    },
  },
} satisfies Record<string, FakeCloudForm>;
