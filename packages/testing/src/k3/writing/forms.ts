import type { FakeCloudForm } from '../forms.ts';
import type { ColumnType } from '../values.ts';

/** Field keys, where `*` marks a reference and `!` a field that is required. */
interface Layout {
  header: string;
  /** The entry table's key, and its fields. */
  lines?: [entry: string, fields: string];
}

const BILL = 'FID FBillTypeID* FBillNo FDate! FDocumentStatus FCancelStatus FApproveDate FModifyDate FNote';
const MONEY = 'FSettleCurrID* FSettleOrgId* FExchangeRate';
const OWNER = 'FOwnerTypeIdHead FOwnerIdHead*';
const GOODS = 'FMaterialId*! FUnitID* FLot* FEntryNote';
const PRICED = `${GOODS} FPrice FTaxPrice FEntryTaxRate FIsFree`;
const MOVED = `${GOODS} FQty! FPrice FStockId* FStockStatusId*`;
const MASTER = 'FCreateOrgId* FNumber FName! FDescription';

const LAYOUTS: Record<string, Layout> = {
  SAL_OUTSTOCK: {
    header: `${BILL} FSaleOrgId* FStockOrgId* FCustomerID*! ${MONEY}`,
    lines: ['FEntity', `${PRICED} FRealQty! FStockId*`],
  },
  SAL_RETURNSTOCK: {
    header: `${BILL} FSaleOrgId* FStockOrgId* FRetcustId*! ${MONEY}`,
    lines: ['FEntity', `${PRICED} FRealQty! FReturnType* FStockId*`],
  },
  SAL_SaleOrder: {
    header: `${BILL} FSaleOrgId* FCustId*! FSalerId* ${MONEY}`,
    lines: ['FSaleOrderEntry', `${PRICED} FQty!`],
  },
  STK_InStock: {
    header: `${BILL} FStockOrgId* FPurchaseOrgId* FSupplierId*! ${MONEY}`,
    lines: ['FInStockEntry', `${PRICED} FRealQty! FStockId*`],
  },
  STK_MisDelivery: {
    header: `${BILL} FStockOrgId* FPickOrgId* FStockDirect FDeptId* FCustId* ${OWNER}`,
    lines: ['FEntity', MOVED],
  },
  STK_MISCELLANEOUS: {
    header: `${BILL} FStockOrgId* FStockDirect FDeptId* FSupplierId* ${OWNER}`,
    lines: ['FEntity', MOVED],
  },
  STK_TransferDirect: {
    header: `${BILL} FTransferDirect FTransferBizType FStockOutOrgId* FOwnerTypeOutIdHead FOwnerOutIdHead* FStockOrgId* ${OWNER}`,
    lines: ['FBillEntry', `${GOODS} FQty! FSrcStockId*! FDestStockId*!`],
  },
  BD_MATERIAL: { header: `${MASTER} FSpecification FErpClsID FCategoryID* FBaseUnitId*!` },
  BD_Customer: { header: `${MASTER} FTRADINGCURRID*! FCustTypeId*` },
};

function typeOf(key: string): ColumnType {
  if (/^FID$|(Qty|Price|Rate|_FEntryID|_FSeq)$/.test(key)) return 'number';
  if (key.endsWith('Date')) return 'date';
  return key.startsWith('FIs') ? 'boolean' : 'text';
}

const nameOf = (word: string) => word.replace('!', '').replace('*', '.FNumber');
const requiredIn = (text: string) => (text.match(/\S+!/g) ?? []).map(nameOf);
const fieldsIn = (text: string) =>
  Object.fromEntries(text.split(' ').map((word) => [nameOf(word), typeOf(nameOf(word))]));

/** The forms, with the fields that bills and masters are written with, and the bills that are only written. */
export function withWrittenFields(forms: Record<string, FakeCloudForm>): Record<string, FakeCloudForm> {
  const written = Object.entries(LAYOUTS).map(([id, { header, lines }]): [string, FakeCloudForm] => {
    const read = forms[id];
    const form = { key: 'FID', ...read, fields: { ...read?.fields, ...fieldsIn(header) } };
    if (!lines) return [id, { ...form, required: requiredIn(header) }];
    const [entry, words] = lines;
    const key = `${entry}_FEntryID`;
    const fields = { ...read?.lines?.fields, ...fieldsIn(`${key} ${entry}_FSeq ${words}`) };
    return [
      id,
      { ...form, required: requiredIn(header), lines: { key, fields, required: requiredIn(words) } },
    ];
  });
  return { ...forms, ...Object.fromEntries(written) };
}
