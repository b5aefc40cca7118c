import { defineStrategy, fromRecords } from '@sync/core';
import type { CloudDocument, KingdeeCloud } from '../src/index.ts';

declare const k3: KingdeeCloud;
const source = fromRecords(() => [{ id: '1', qty: '2', price: null as string | null }], {
  key: (row) => row.id,
});
const sink = k3.documentSink({ form: 'SAL_OUTSTOCK' });

defineStrategy({
  name: 'with the fields of a tenant',
  source,
  map: (row): CloudDocument<'SAL_OUTSTOCK'> => ({
    FBillNo: row.id,
    F_ACME_Shop: { FNumber: 'S1' },
    FEntity: [{ FMaterialID: { FNumber: 'M' }, FRealQty: row.qty, FTaxPrice: row.price, F_ACME_Note: 'x' }],
  }),
  key: (bill) => bill.FBillNo,
  sink,
});

defineStrategy({
  name: 'with a bare code',
  source,
  map: (row) => ({ FBillNo: row.id, FCustomerID: 'C1', FEntity: [{ FRealQty: row.qty }] }),
  // @ts-expect-error: a reference is { FNumber }
  sink,
});

defineStrategy({
  name: 'with the quantity of another form',
  source,
  map: (row) => ({ FBillNo: row.id, FEntity: [{ FQty: row.qty }] }),
  // @ts-expect-error: a delivery's lines have FRealQty
  sink,
});

defineStrategy({ name: 'any other form', source, sink: k3.documentSink({ form: 'AR_RECEIVEBILL' }) });
