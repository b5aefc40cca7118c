import type { CloudDocument } from '@sync/kingdee-cloud';
import type { YxcDocument } from '@sync/kingdee-yxc';

// One document for each model. The type check holds them to the models, and models.test.ts posts them.

const FMaterialId = { FNumber: 'WL00001' };
const FStockId = { FNumber: 'CK00001' };
const head = { FBillNo: 'NEW', FDate: new Date(), FStockOrgId: { FNumber: '100' } };
const master = {
  FCreateOrgId: { FNumber: '100' },
  FUseOrgId: { FNumber: '100' },
  FNumber: 'NEW',
  FName: '新',
};

export const k3 = {
  SAL_RETURNSTOCK: {
    ...head,
    FRetcustId: { FNumber: 'cust00001' },
    FEntity: [{ FMaterialId, FRealQty: 1, FTaxPrice: 0, FIsFree: 'true', FStockId }],
  } satisfies CloudDocument<'SAL_RETURNSTOCK'>,
  STK_InStock: {
    ...head,
    FSupplierId: { FNumber: 'VEN00001' },
    FInStockFin: { FSettleOrgId: { FNumber: '100' } },
    FInStockEntry: [{ FMaterialId, FRealQty: '1.50', FTaxPrice: 3, FStockId }],
  } satisfies CloudDocument<'STK_InStock'>,
  STK_MisDelivery: {
    ...head,
    FStockDirect: 'GENERAL',
    FEntity: [{ FMaterialId, FQty: 1, FStockId }],
  } satisfies CloudDocument<'STK_MisDelivery'>,
  STK_MISCELLANEOUS: {
    ...head,
    F_ACME_Note: 'x',
    FEntity: [{ FMATERIALID: FMaterialId, FQty: 1, FSTOCKID: FStockId }],
  } satisfies CloudDocument<'STK_MISCELLANEOUS'>,
  BD_Customer: { ...master, FTRADINGCURRID: { FNumber: 'PRE001' } } satisfies CloudDocument<'BD_Customer'>,
};

const bill = { bill_no: 'NEW', bill_date: new Date() };
const line = { material_number: 'SP00001', stock_number: 'CK001', unit_number: '箱', qty: '2' };

export const yxc = {
  'scm/sal_in_bound': {
    ...bill,
    customer_number: 'KH00001',
    material_entity: [{ ...line, is_free: true, price: 0 }],
  } satisfies YxcDocument<'scm/sal_in_bound'>,
  'scm/pur_inbound': {
    ...bill,
    supplier_number: 'GYS00001',
    material_entity: [{ ...line, cess: '13' }],
  } satisfies YxcDocument<'scm/pur_inbound'>,
  'scm/inv_other_in': {
    ...bill,
    dept_number: 'BM001',
    material_entity: [{ ...line, unit_cost: 1 }],
  } satisfies YxcDocument<'scm/inv_other_in'>,
  'scm/inv_other_out': {
    ...bill,
    custom_field: { own: 'x' },
    material_entity: [line],
  } satisfies YxcDocument<'scm/inv_other_out'>,
  'bd/customer': {
    number: 'NEW',
    name: '新',
    group_number: 'LB001',
    addr: '工业路1号',
  } satisfies YxcDocument<'bd/customer'>,
};

export const noQuantity: YxcDocument<'scm/sal_out_bound'> = {
  ...bill,
  // @ts-expect-error: a line needs a quantity
  material_entity: [{ material_id: '1' }],
};
