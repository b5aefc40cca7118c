import { readAll } from '@sync/core';
import { expectTypeOf } from 'vitest';
import { filter, type KingdeeCloud } from '../src/index.ts';

declare const k3: KingdeeCloud;

const bills = await readAll(
  k3.billQuery({
    form: 'PUR_ReceiveBill',
    key: 'FID',
    fields: { FBillNo: 'string!', 'FSupplierId.FGroup.FNumber': 'string', FAny: 'unknown' },
    lines: { key: 'FDetailEntity_FEntryID', fields: { FQty: 'decimal', FGift: 'boolean' } },
  }),
);
expectTypeOf(bills).items.toEqualTypeOf<{
  FID: string;
  FBillNo: string;
  FSupplierId_FGroup_FNumber: string | null;
  FAny: string | number | boolean | null;
  lines: { FDetailEntity_FEntryID: string; FQty: string | null; FGift: boolean | null }[];
}>();

expectTypeOf(await readAll(k3.auxiliaryData())).items.toEqualTypeOf<{
  FEntryID: string;
  FNumber: string;
  FDataValue: string;
  FDescription: string | null;
  FId_FNumber: string;
  FSeq: number | null;
}>();

for (const order of await readAll(
  k3.salesOrders({
    fields: { F_ABC_Rank: 'integer', FDate: 'string!' },
    lines: { fields: { 'FUnitID.FName': 'string' } },
  }),
)) {
  expectTypeOf(order.F_ABC_Rank).toEqualTypeOf<number | null>();
  expectTypeOf(order.FDate).toEqualTypeOf<string>();
  expectTypeOf(order.FCustId_FNumber).toEqualTypeOf<string | null>();
  expectTypeOf(order.lines).items.toHaveProperty('FUnitID_FName').toEqualTypeOf<string | null>();
  expectTypeOf(order.lines).items.toHaveProperty('FQty');
}

for (const material of await readAll(k3.materials())) {
  expectTypeOf(material.FMATERIALID).toEqualTypeOf<string>();
  expectTypeOf(material).not.toHaveProperty('lines');
  // @ts-expect-error: materials have no such field
  material.FNubmer;
}

// @ts-expect-error: masters have no lines
k3.materials({ lines: { fields: {} } });
// @ts-expect-error: there is no such type
k3.materials({ fields: { FQty: 'float' } });
// @ts-expect-error: plain text could hold anything
k3.materials({ where: "FNumber = 'A'" });
// @ts-expect-error: a comparison with null is never true
filter`FName = ${null}`;
