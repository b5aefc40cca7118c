import { readAll, watermark } from '@sync/core';
import { expectTypeOf } from 'vitest';
import type { KingdeeKapi } from '../src/index.ts';

declare const kapi: KingdeeKapi;

const fields = { acme_rank: 'integer', billentry: { acme_qty: 'decimal' } } as const;
for (const notice of await readAll(kapi.receiptNotices({ fields, cursor: watermark('billno') }))) {
  expectTypeOf(notice.billno).toEqualTypeOf<string>();
  expectTypeOf(notice.modifytime).toEqualTypeOf<string | null | undefined>();
  expectTypeOf(notice.acme_rank).toEqualTypeOf<number | null | undefined>();
  for (const line of notice.billentry) {
    expectTypeOf(line.material_number).toEqualTypeOf<string>();
    expectTypeOf(line.qty).toEqualTypeOf<string | null | undefined>();
    expectTypeOf(line.acme_qty).toEqualTypeOf<string | null | undefined>();
  }
  // @ts-expect-error: notices have no such field
  notice.bilno;
}

for (const row of await readAll(kapi.query({ path: '/kapi/v2/a/b/c', fields: { qty: 'decimal' } }))) {
  expectTypeOf(row.qty).toEqualTypeOf<string | null | undefined>();
  expectTypeOf(row.other).toEqualTypeOf<unknown>();
}

// @ts-expect-error: inventory needs a key
kapi.inventory({ org: '100' });
