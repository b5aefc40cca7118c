import { type Json, readAll } from '@sync/core';
import type { KingdeeYxc } from '@sync/kingdee-yxc';
import { expectTypeOf } from 'vitest';
import { z } from 'zod';

declare const yxc: KingdeeYxc;

for (const material of await readAll(yxc.materials())) {
  expectTypeOf(material.unit_name).toEqualTypeOf<string>();
  expectTypeOf(material.is_active).toEqualTypeOf<boolean>();
  expectTypeOf(material.base_unit_id).toEqualTypeOf<string>();
  // @ts-expect-error: only the detail has it
  material.tax_rate;
  // @ts-expect-error: misspelt
  material.nubmer;
}

const custom_field = z.object({ colour: z.string() });
for (const material of await readAll(
  yxc.materials({ detail: true, fields: { fee: 'decimal', custom_field } }),
)) {
  expectTypeOf(material.tax_rate).toEqualTypeOf<string>();
  expectTypeOf(material.fee).toEqualTypeOf<string | undefined>();
  expectTypeOf(material.custom_field).toEqualTypeOf<{ colour: string }>();
}

for (const order of await readAll(yxc.salesOrders({ lineFields: { is_free: 'boolean' } }))) {
  for (const line of order.material_entity) {
    expectTypeOf(line.qty).toEqualTypeOf<string>();
    expectTypeOf(line.is_free).toEqualTypeOf<boolean | undefined>();
  }
}

// @ts-expect-error: lines come from the detail
(await readAll(yxc.salesOrders({ detail: false })))[0]?.material_entity;
// @ts-expect-error: stock has no detail
yxc.inventory({ detail: true });

for (const row of await readAll(
  yxc.list({ path: 'bd/bom', fields: { qty: 'decimal', number: z.string() } }),
)) {
  expectTypeOf(row.number).toEqualTypeOf<string>();
  expectTypeOf(row.qty).toEqualTypeOf<string | undefined>();
  expectTypeOf(row.other).toEqualTypeOf<Json | undefined>();
}

expectTypeOf(await yxc.request({ path: 'bd/bom', schema: custom_field })).toEqualTypeOf<{ colour: string }>();
