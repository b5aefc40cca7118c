import { createKingdeeCloud, createKingdeeKapi } from '@sync/kingdee-cloud';
import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { fakeKingdeeCloud, fakeKingdeeKapi, fakeYxc } from '@sync/testing';

const STATUSES = { Z: 'saved', A: 'saved', B: 'submitted', C: 'audited', D: 'reopened' };
const DATE = '2026-03-01 10:00:00';

/*
 * Each vendor's fake and sinks behind one face. A bill is made from `{ no, lines: [[qty, price], …] }`, and `bills()`
 * gives what the ERP holds in the same terms.
 */

export function k3(clock, options = {}) {
  const fake = fakeKingdeeCloud({ clock, records: { SAL_OUTSTOCK: 0 }, ...options });
  const client = (more = {}) => createKingdeeCloud({ ...fake.options, ...more });
  const [table, masters] = [fake.form('SAL_OUTSTOCK'), fake.form('BD_MATERIAL')];
  return {
    fake,
    warehouse: 'CK00001',
    sink: (more, site = {}) => client(site).documentSink({ form: 'SAL_OUTSTOCK', ...more }),
    bill: ({ no, lines }) => ({
      FBillNo: no,
      FDate: DATE,
      FCustomerID: { FNumber: 'CUST00001' },
      SubHeadEntity: { FSettleCurrID: { FNumber: 'PRE00001' }, FExchangeRate: 1 },
      FEntity: lines.map(([FRealQty, FTaxPrice]) => ({
        FMaterialID: { FNumber: 'WL00001' },
        FRealQty,
        FTaxPrice,
        FStockID: { FNumber: 'CK00001' },
      })),
    }),
    numberOf: (record) => record.FBillNo ?? record.FNumber,
    bills: () =>
      table.records.map((bill) => ({
        id: bill.FID,
        no: bill.FBillNo,
        status: STATUSES[bill.FDocumentStatus],
        lines: bill.lines.map((line) => [line.FRealQty, line.FTaxPrice]),
      })),
    person: {
      enter: (FBillNo) => table.add({ FBillNo }),
      edit: (id, FRealQty) =>
        table.edit(id, { lines: table.get(id).lines.map((line) => ({ ...line, FRealQty })) }),
      remove: (id) => table.remove(id),
      unaudit: (id) => table.unaudit(id),
      approve: (id) => table.audit(id),
      void: (id) => table.void(id),
    },
    masterSink: (more) => client().documentSink({ form: 'BD_MATERIAL', ...more }),
    master: ({ no, name }) => ({
      FUseOrgId: { FNumber: '100' },
      FNumber: no,
      FName: name,
      SubHeadEntity: { FBaseUnitId: { FNumber: 'UOM00001' } },
    }),
    masters: () =>
      masters.records.map((it) => ({ no: it.FNumber, name: it.FName, enabled: it.FForbidStatus === 'A' })),
  };
}

export function yxc(clock, options = {}) {
  const fake = fakeYxc({ clock, materials: 3, salesDeliveries: 0, ...options });
  const client = (more = {}) => createKingdeeYxc({ ...fake.options, ...more });
  const table = fake.salesDeliveries;
  return {
    fake,
    warehouse: 'CK001',
    sink: (more, site = {}) => client(site).documentSink({ path: '/jdy/v2/scm/sal_out_bound', ...more }),
    bill: ({ no, lines }) => ({
      bill_no: no,
      bill_date: DATE,
      customer_number: 'KH00001',
      material_entity: lines.map(([qty, tax_price]) => ({
        material_number: 'SP00001',
        stock_number: 'CK001',
        qty,
        tax_price,
      })),
    }),
    numberOf: (record) => record.bill_no ?? record.number,
    bills: () =>
      table.all().map((bill) => ({
        id: bill.id,
        no: bill.bill_no,
        status: STATUSES[bill.bill_status],
        lines: bill.material_entity.map((line) => [line.qty, line.tax_price]),
      })),
    person: {
      enter: (bill_no) => table.add({ bill_no }),
      edit: (id, qty) =>
        table.edit(id, { material_entity: table.get(id).material_entity.map((line) => ({ ...line, qty })) }),
      remove: (id) => table.remove(id),
      unaudit: (id) => table.disable(id),
      approve: (id) => table.enable(id),
    },
    masterSink: (more) => client().documentSink({ path: 'bd/material', ...more }),
    master: ({ no, name }) => ({ number: no, name, base_unit_number: '箱' }),
    masters: () =>
      fake.materials.all().map((it) => ({ no: it.number, name: it.name, enabled: it.is_active })),
  };
}

const pathsOf = (form, names) =>
  Object.fromEntries(names.split(' ').map((name) => [name, `/kapi/v2/${form}/${name}`]));

export function kapi(clock, options = {}) {
  const fake = fakeKingdeeKapi({ clock, salesOrders: 0, ...options });
  const client = (more = {}) => createKingdeeKapi({ ...fake.options, ...more });
  const table = fake.salesOrders;
  return {
    fake,
    warehouse: 'WH01',
    sink: (more, site = {}) =>
      client(site).documentSink({
        paths: pathsOf('sm/sm_salorder', 'query save submit audit unaudit delete'),
        ...more,
      }),
    bill: ({ no, lines }) => ({
      billno: no,
      biztime: DATE,
      customer_number: 'C0001',
      billentry: lines.map(([qty, price]) => ({
        material_number: 'M-0001',
        warehouse_number: 'WH01',
        qty,
        price,
      })),
    }),
    numberOf: (record) => record.billno ?? record.number,
    bills: () =>
      table.all().map((bill) => ({
        id: bill.id,
        no: bill.billno,
        status: STATUSES[bill.billstatus],
        lines: bill.billentry.map((line) => [Number(line.qty), Number(line.price)]),
      })),
    person: {
      enter: (billno) => table.add({ billno }),
      edit: (id, qty) =>
        table.edit(id, { billentry: table.get(id).billentry.map((line) => ({ ...line, qty })) }),
      remove: (id) => table.remove(id),
      unaudit: (id) => table.edit(id, { billstatus: 'A' }),
      approve: (id) => table.audit(id),
    },
    masterSink: (more) =>
      client().documentSink({ paths: pathsOf('basedata/bd_material', 'query save disable enable'), ...more }),
    master: ({ no, name }) => ({ number: no, name }),
    masters: () =>
      fake.materials.all().map((it) => ({ no: it.number, name: it.name, enabled: it.enable === '1' })),
  };
}
