/**
 * What a top-level field holds. A `decimal` is a number, or its exact digits as text; `json` is an array or an
 * object; a mixture of scalars is a `string`; `unknown` has only ever been null.
 */
export type FieldType = 'string' | 'integer' | 'decimal' | 'boolean' | 'json' | 'unknown';

/** One top-level field of a dataset's records. Any field may be null or absent in a record. */
export interface Field {
  name: string;
  type: FieldType;
}

/** A value to look a record up by. Values match by their text, so `7` finds `'7'`. */
export type FieldValue = string | number | boolean;
