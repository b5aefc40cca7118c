import { z } from 'zod';
import { type CloudFields, type Columns, fieldKey, fieldsOption, formName } from './fields.ts';
import { type Where, whereOption } from './filter.ts';

/** The options that `billQuery` and the catalogue share. */
export interface QueryOptions {
  where?: Where;
  /**
   * Header dates that move when a record changes; the first should be the one that every edit stamps. With none,
   * every run is full.
   */
  changedAt?: string | readonly string[];
  /** How far before the cursor an incremental run starts. Default: ten minutes. */
  lookbackMs?: number;
  /** Rows a request. Default 2,000, at most 10,000. */
  pageSize?: number;
  /** The fields to look records up by. Default: `FNumber` and `FBillNo`, where they are among `fields`. */
  indexes?: readonly string[];
}

/** Options of `billQuery`. */
export interface BillQueryOptions<
  Key extends string = string,
  Fields extends CloudFields = CloudFields,
  Lines extends LinesOptions | undefined = LinesOptions | undefined,
> extends QueryOptions {
  /** The form id, as in `PUR_ReceiveBill`. */
  form: string;
  /** The header's key, as in `FID`. An entry id here gives one flat record for each line. */
  key: Key;
  fields: Fields;
  /** One entry table, nested in each record as `lines`. */
  lines?: Lines;
}

/** An entry table: its id, as in `FDetailEntity_FEntryID`, and its fields. */
export interface LinesOptions {
  key: string;
  fields: CloudFields;
}

type Spelt<T> = { [K in keyof T]: T[K] } & {};

/** The record that `billQuery` gives for these options. */
export type CloudRecord<Key extends string, Fields extends CloudFields, Lines = undefined> = Spelt<
  Columns<Key, Fields> &
    ([Lines] extends [LinesOptions] ? { lines: Spelt<Columns<Lines['key'], Lines['fields']>>[] } : unknown)
>;

export const queryShape = {
  where: whereOption.optional(),
  changedAt: z
    .preprocess((fields) => (typeof fields === 'string' ? [fields] : fields), z.array(fieldKey))
    .default([]),
  lookbackMs: z.number().nonnegative().default(600_000),
  pageSize: z.int().min(1).max(10_000).default(2000),
  indexes: z.array(fieldKey).optional(),
};

export const billQuerySchema = z.strictObject({
  form: formName,
  key: fieldKey,
  fields: fieldsOption,
  lines: z.strictObject({ key: fieldKey, fields: fieldsOption }).optional(),
  ...queryShape,
});
