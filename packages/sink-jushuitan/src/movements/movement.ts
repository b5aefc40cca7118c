import { z } from 'zod';
import { folded } from '../gateway/codes.ts';
import { code, notSent, wholeNumber } from '../gateway/values.ts';

/** Goods that come in or go out for any reason but a sale or a purchase. Other fields are sent as they are. */
export interface JushuitanMovement {
  /** The document's number, and the strategy's key. */
  external_id: string;
  type: 'in' | 'out';
  /** At most 1,000 lines, each of a whole number above 0. */
  items: readonly { sku_id: string; qty: number | string | null }[];
  /** Default `true`. With `false`, no stock moves until a person confirms the document. */
  is_confirm?: boolean;
  /** Default `true`, which makes an `in` 其它退货. With `false` it is 其它进仓. */
  is_return?: boolean;
  /** A site of `warehouses()`. Default: the main one. */
  wms_co_id?: number | string | null;
  /** Default 1, the main warehouse. */
  warehouse?: number | string | null;
  remark?: string | null;
}

const yesOrNo = z.boolean('must be true or false').default(true);

export const movementSchema = z.looseObject({
  external_id: code,
  type: z.enum(['in', 'out'], 'must be "in" or "out"'),
  items: z
    .array(
      z.looseObject({ sku_id: code, qty: wholeNumber.pipe(z.number().positive('must be above 0')) }),
      'must be a list',
    )
    .min(1, 'is empty')
    .max(1000, 'has over 1,000 lines'),
  is_confirm: yesOrNo,
  is_return: yesOrNo,
  wms_co_id: wholeNumber.nullish().transform((site) => site || undefined),
  warehouse: wholeNumber.nullish().transform((warehouse) => warehouse ?? 1),
  remark: z.string('must be text').nullish(),
});

/** Why a movement cannot be sent under this key, if it cannot. */
export function faultIn(record: JushuitanMovement, key: string): string | undefined {
  const { error } = movementSchema.safeParse(record);
  if (error) return notSent(error);
  return record.external_id === key
    ? undefined
    : 'Its key is not its number. Key the strategy by "external_id".';
}

/** Each SKU's total, since Jushuitan may merge lines or give them in another order. */
export function totalsOf(items: readonly { sku_id: string; qty: unknown }[]) {
  const totals = new Map<string, number>();
  for (const { sku_id, qty } of items) {
    const code = folded(sku_id ?? '');
    totals.set(code, (totals.get(code) ?? 0) + Number(qty));
  }
  return [...totals.keys()].sort().map((sku_id) => ({ sku_id, qty: totals.get(sku_id) }));
}

/** What must be stored as it was sent, in the query's words. */
export function contentOf(record: JushuitanMovement): object {
  const { data } = movementSchema.safeParse(record);
  if (!data) return record;
  const { type, is_return, warehouse, wms_co_id, items } = data;
  return {
    type: type === 'out' ? '其它出库' : is_return ? '其它退货' : '其它进仓',
    wh_id: warehouse,
    ...(wms_co_id && { wms_co_id }),
    items: totalsOf(items),
  };
}
