import { parseOptions, type Source } from '@sync/core';
import { z } from 'zod';
import { billQuery } from './bill-query.ts';
import { type CloudRecord, queryShape } from './bill-query-options.ts';
import type { Connection } from './connection.ts';
import { type CloudFields, fieldsOption } from './fields.ts';
import { filter } from './filter.ts';

const FIELDS = {
  FNumber: 'string!',
  FDataValue: 'string!',
  FDescription: 'string',
  'FId.FNumber': 'string!',
  FSeq: 'integer',
} as const;

/** One entry of a drop-down list. `FId_FNumber` is the code of its category, and `FDataValue` its label. */
export type AuxiliaryEntry<Fields extends CloudFields = Record<never, never>> = CloudRecord<
  'FEntryID',
  typeof FIELDS & Fields
>;

/** Options of `auxiliaryData`. */
export interface AuxiliaryDataOptions<Fields extends CloudFields = CloudFields> {
  /** The codes of the categories to read. Default: all. */
  categories?: readonly string[];
  /** More fields, as in `{ FParentId: 'string' }`. */
  fields?: Fields;
  pageSize?: number;
}

const schema = z.strictObject({
  categories: z.array(z.string().min(1)).min(1).optional(),
  fields: fieldsOption.optional(),
  pageSize: queryShape.pageSize,
});

export function auxiliaryData<const Fields extends CloudFields = Record<never, never>>(
  connection: Connection,
  options: AuxiliaryDataOptions<Fields> = {},
): Source<AuxiliaryEntry<Fields>> {
  const { categories, fields, pageSize } = parseOptions('auxiliaryData', schema, options);
  const source = billQuery(connection, {
    form: 'BOS_ASSISTANTDATA_DETAIL',
    key: 'FEntryID',
    fields: { ...fields, ...FIELDS },
    where: categories && filter`FId.FNumber in ${categories.toSorted()}`,
    indexes: ['FNumber', 'FId.FNumber', 'FDataValue'],
    pageSize,
  });
  // People look an entry up by its codes, which nothing keeps unique. Its id tells a duplicate from a second reading.
  const keyed: typeof source = {
    ...source,
    key: (entry) => [entry.FId_FNumber, entry.FNumber],
    idOf: source.key,
  };
  return keyed as Source<never>;
}
