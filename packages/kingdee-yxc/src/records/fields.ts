import { type FieldType, type Json, readAs } from '@sync/core';
import { z } from 'zod';

interface Values {
  /** Also for ids. Blank is `''`. */
  string: string;
  /** Every digit, as text. Blank is `''`. */
  decimal: string;
  integer: number | null;
  boolean: boolean;
  /** As it was sent. */
  json: Json;
}

/** Field names, each with the name of its type or with a zod schema, as in `{ tax_rate: 'decimal' }`. */
export type YxcFields = Readonly<Record<string, keyof Values | z.ZodType>>;

type ValueOf<Type> = Type extends keyof Values ? Values[Type] : z.output<Type>;

/** The record that `Fields` declares. */
export type Declared<Fields> = { -readonly [Name in keyof Fields]: ValueOf<Fields[Name]> };

/** The fields that a user has added. One declared by the name of its type is absent if it was not sent. */
export type Added<Fields> = {
  -readonly [Name in keyof Fields as Fields[Name] extends string ? Name : never]?: ValueOf<Fields[Name]>;
} & Declared<{ [Name in keyof Fields as Fields[Name] extends string ? never : Name]: Fields[Name] }>;

/** The API writes an absent value as `""`, `[]` or `{}`, whatever the field's type. */
export const isBlank = (value: unknown): boolean =>
  value == null || value === '' || (typeof value === 'object' && Object.keys(value).length === 0);

export const asText = (value: unknown): unknown => readAs.string(value) ?? (isBlank(value) ? '' : value);

// A value that is not of its type is left for the schema to refuse.
const SCHEMAS = {
  string: z.preprocess(asText, z.string()),
  decimal: z.preprocess((value) => readAs.decimal(value) ?? asText(value), z.string()),
  integer: z.preprocess(
    (value) => readAs.integer(value) ?? (isBlank(value) ? null : value),
    z.int().nullable(),
  ),
  boolean: z.preprocess((value) => readAs.boolean(value) ?? (isBlank(value) ? false : value), z.boolean()),
  json: z.preprocess((value) => value ?? null, z.unknown()),
} satisfies Record<keyof Values, z.ZodType>;

export const fieldsOption = z
  .record(
    z.string(),
    z.union(
      [z.keyof(z.object(SCHEMAS)), z.instanceof(z.ZodType)],
      `expected a zod schema or one of ${Object.keys(SCHEMAS).join(', ')}`,
    ),
  )
  .default({});

/** The schema of a record. Fields that neither the catalogue nor the user declares are kept as they are. */
export function recordSchema(catalogue: YxcFields, added: YxcFields = {}) {
  const shape: Record<string, z.ZodType> = {};
  for (const [name, type] of Object.entries({ ...catalogue, ...added })) {
    if (typeof type !== 'string') shape[name] = type;
    // Filling in a blank for a name that the user has misspelt would hide the mistake.
    else shape[name] = name in catalogue ? SCHEMAS[type] : SCHEMAS[type].optional();
  }
  return z.looseObject(shape);
}

/** A field that holds a list of records. */
export const listOf = <const Fields extends YxcFields>(fields: Fields, added?: YxcFields) =>
  z.preprocess(
    (value) => (isBlank(value) ? [] : value),
    z.array(recordSchema(fields, added)),
  ) as unknown as z.ZodType<Declared<Fields>[]>;

/** Text fields, as in `texts('id', 'name')`. */
export const texts = <Name extends string>(...names: Name[]) =>
  Object.fromEntries(names.map((name) => [name, 'string'])) as Record<Name, 'string'>;

/** The three fields by which a record names each of some others, such as `stock_id`, `_number` and `_name`. */
export const references = <Prefix extends string>(...prefixes: Prefix[]) =>
  texts(...prefixes.flatMap((prefix) => [`${prefix}_id`, `${prefix}_number`, `${prefix}_name`] as const));

/** The fields that nearly every master record has. */
export const named = texts('id', 'number', 'name');

/** The types that `fields` gives by name. */
export const typesOf = (fields: YxcFields): Record<string, FieldType> =>
  Object.fromEntries(
    Object.entries(fields).flatMap(([name, type]) => (typeof type === 'string' ? [[name, type]] : [])),
  );
