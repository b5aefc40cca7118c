/**
 * What a field holds. The names mean the same for every source, and in a strategy's `fields`.
 *
 * - `string`: text, or a mixture of scalars.
 * - `id`: text or a whole number that names something, and is never added up.
 * - `integer`: a whole number that a double holds, or its digits as text.
 * - `decimal`: a number of up to 35 whole digits, or its exact digits as text.
 * - `boolean`: `true` or `false`.
 * - `date`: text such as `2026-01-31`, `2026-01-31 20:00:00` or `2026-01-31T20:00:00.517`.
 * - `json`: a list or an object.
 * - `unknown`: nothing but blanks so far.
 *
 * Any field may be blank: absent, `null` or `''`.
 */
export type FieldType = 'string' | 'id' | 'integer' | 'decimal' | 'boolean' | 'date' | 'json' | 'unknown';

/** One field of a dataset's records. Its type holds every value that the records have in it. */
export interface Field {
  name: string;
  type: FieldType;
  /** What people call it, such as 单据编号. */
  label?: string;
  /** For a `date`: the zone whose wall clock it shows, if its source has one. */
  timeZone?: string;
  /** For `json`: the fields of the object that it holds, or of the objects in its list. */
  fields?: Field[];
}

/** A field's type, with what else is known of it. */
export interface FieldDeclaration extends Omit<Field, 'name' | 'fields'> {
  fields?: FieldTypes;
}

/** Fields by name, as in `{ total: 'decimal', lines: { type: 'json', fields: { qty: 'decimal' } } }`. */
export type FieldTypes = Readonly<Record<string, FieldType | FieldDeclaration>>;

/** A value to look a record up by. Values match by their text, so `7` finds `'7'`. */
export type FieldValue = string | number | boolean;
