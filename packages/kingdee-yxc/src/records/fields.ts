import { type Json, readAs } from '@sync/core';
import { z } from 'zod';

/** What each type is read as. A blank is `''`, or for an integer `null` and for a boolean `false`. */
interface Values {
  string: string;
  id: string;
  /** Every digit, as text. */
  decimal: string;
  integer: number | null;
  boolean: boolean;
  /** The text that was sent. */
  date: string;
  json: Json;
}

export type TypeName = keyof Values;

/** Field names, each with the name of its type or with a zod schema, as in `{ tax_rate: 'decimal' }`. */
export type YxcFields = Readonly<Record<string, TypeName | z.ZodType>>;

/** A field that holds a list of records. */
export interface List<Items extends Fields = Fields> {
  items: Items;
}

export const isList = (type: Fields[string]): type is List => typeof type === 'object' && 'items' in type;

/** The fields of the catalogue, or of a user. */
export interface Fields {
  readonly [name: string]: TypeName | z.ZodType | List;
}

type ValueOf<Type> = Type extends TypeName
  ? Values[Type]
  : Type extends List<infer Items>
    ? Declared<Items>[]
    : z.output<Type>;

/** The record that `Given` declares. */
export type Declared<Given> = { -readonly [Name in keyof Given]: ValueOf<Given[Name]> };

/** The fields that a user has added. One declared by the name of its type is absent if it was not sent. */
export type Added<Given> = {
  -readonly [Name in keyof Given as Given[Name] extends string ? Name : never]?: ValueOf<Given[Name]>;
} & Declared<{ [Name in keyof Given as Given[Name] extends string ? never : Name]: Given[Name] }>;

/** The API writes a blank as `""`, `[]` or `{}`, whatever the field's type. */
export const isBlank = (value: unknown): boolean =>
  value == null || value === '' || (typeof value === 'object' && Object.keys(value).length === 0);

export const asText = (value: unknown): string | undefined =>
  readAs.string(value) ?? (isBlank(value) ? '' : undefined);

/** Each gives `undefined` for a value that is not of its type. */
export const READERS: { [Type in TypeName]: (value: unknown) => Values[Type] | undefined } = {
  string: asText,
  id: asText,
  decimal: (value) => readAs.decimal(value) ?? asText(value),
  integer: (value) => readAs.integer(value) ?? (isBlank(value) ? null : undefined),
  boolean: (value) => readAs.boolean(value) ?? (isBlank(value) ? false : undefined),
  date: asText,
  json: (value) => value as Json,
};

const TYPE_NAMES = Object.keys(READERS) as TypeName[];

export const fieldsOption = z
  .record(
    z.string(),
    z.union(
      [z.enum(TYPE_NAMES), z.instanceof(z.ZodType)],
      `expected a zod schema or one of ${TYPE_NAMES.join(', ')}`,
    ),
  )
  .default({});

export const listOf = <const Items extends Fields>(items: Items): List<Items> => ({ items });

const each =
  <Type extends TypeName>(type: Type) =>
  <Name extends string>(...names: Name[]) =>
    Object.fromEntries(names.map((name) => [name, type])) as Record<Name, Type>;

/** Fields of one type, as in `texts('number', 'name')`. */
export const texts = each('string');
export const ids = each('id');
export const dates = each('date');

/** The three fields by which a record names each of some others, such as `stock_id`, `_number` and `_name`. */
export const references = <Prefix extends string>(...prefixes: Prefix[]) =>
  Object.assign(
    {},
    ...prefixes.map((prefix) => ({ ...ids(`${prefix}_id`), ...texts(`${prefix}_number`, `${prefix}_name`) })),
  ) as Record<`${Prefix}_id`, 'id'> & Record<`${Prefix}_${'number' | 'name'}`, 'string'>;

/** The fields that nearly every master record has. */
export const named = { id: 'id', ...texts('number', 'name') } as const;
