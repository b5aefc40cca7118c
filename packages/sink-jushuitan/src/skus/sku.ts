import { isNumber } from 'lossless-json';
import { z } from 'zod';
import { notSent } from '../gateway/values.ts';

type Text = string | null;
type Decimal = number | string | null;

/** An item to upload. Blank fields are left out, which keeps what Jushuitan has. Other fields are sent as they are. */
export interface JushuitanSku {
  sku_id: string;
  /** The style code. */
  i_id: string;
  name: string;
  /** An item without one is set aside. */
  unit: string;
  /** Default `true`. */
  enabled?: boolean;
  /** The barcode. */
  sku_code?: Text;
  /** The specification, in at most 100 characters. */
  properties_value?: Text;
  /** An existing category, as a path such as `五金 - 紧固件`. */
  category?: Text;
  sale_price?: Decimal;
  cost_price?: Decimal;
  weight?: Decimal;
  short_name?: Text;
  brand?: Text;
  remark?: Text;
  item_type?: '成品' | '半成品' | '原材料' | '包材' | null;
  /** In days. */
  shelf_life?: number | null;
  batch_enabled?: boolean | null;
  is_series_number?: boolean | null;
}

const required = z.string({ error: ({ input }) => (input === undefined ? 'is blank' : 'must be text') });
const optional = z.string('must be text').optional();
const decimal = z
  .union([z.number(), z.string()], 'must be a number')
  .transform(String)
  .refine(isNumber, 'must be a number')
  .optional();

const checkedSku = z.looseObject({
  sku_id: required,
  i_id: required,
  name: required,
  unit: required,
  // Jushuitan's 0 is "standby", so a 0 that was meant as false must not pass.
  enabled: z
    .boolean('must be true or false')
    .default(true)
    .transform((enabled) => (enabled ? 1 : -1)),
  sku_code: optional,
  properties_value: z.string('must be text').max(100, 'is over 100 characters').optional(),
  category: optional,
  sale_price: decimal,
  cost_price: decimal,
  weight: decimal,
});

type Checked = z.output<typeof checkedSku>;

/** An item that is fit to send, with decimals as text. One that is being disabled has no unit. */
export type CheckedSku = Pick<Checked, 'sku_id' | 'i_id' | 'name' | 'enabled'> & Partial<Checked>;

const isBlank = (value: unknown) => value == null || (typeof value === 'string' && !value.trim());

/** The item without its blanks, which would erase what is stored; or why it cannot be sent. */
export function checkSku(record: object): { sku: CheckedSku } | { reason: string } {
  const { data, error } = checkedSku.safeParse(
    Object.fromEntries(Object.entries(record).filter(([, value]) => !isBlank(value))),
  );
  return data ? { sku: data } : { reason: notSent(error) };
}
