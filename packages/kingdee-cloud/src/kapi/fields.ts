import { type FieldDeclaration, type FieldTypes, fingerprint, type Json, readAs } from '@sync/core';
import { z } from 'zod';
import { LABELS } from './labels.ts';

interface Values {
  string: string;
  id: string;
  /** Text that every record has. Null becomes `''`. */
  'string!': string;
  integer: number;
  /** Every digit, as text. */
  decimal: string;
  boolean: boolean;
  /** The text that was sent. */
  date: string;
  json: Json;
}

/** Field names with their types. A list of entries gives the fields of one entry, as `billentry: { qty: 'decimal' }`. */
export interface KapiFields {
  readonly [name: string]: keyof Values | KapiFields;
}

type Always = 'string!' | object;

/** A record with these fields. The API's other fields are there too, as they were sent. */
export type KapiRecord<Fields> = {
  -readonly [K in keyof Fields as Fields[K] extends Always ? K : never]: Fields[K] extends object
    ? KapiRecord<Fields[K]>[]
    : string;
} & {
  -readonly [K in keyof Fields as Fields[K] extends Always ? never : K]?:
    | Values[Fields[K] & keyof Values]
    | null;
};

/** `Base` with the fields of `Extra` added, in its entries too. */
export type Extended<Base, Extra> = Omit<Base, keyof Extra> & {
  [K in keyof Extra]: K extends keyof Base
    ? [Base[K], Extra[K]] extends [object, object]
      ? Extended<Base[K], Extra[K]>
      : Extra[K]
    : Extra[K];
};

export type Row = Record<string, unknown>;

/** Each gives `undefined` for a value that is not of its type, which then stays as it was sent. */
const READERS: Record<keyof Values, (value: unknown) => unknown> = {
  ...readAs,
  id: readAs.string,
  date: readAs.string,
  json: (value) => value,
  'string!': (value) => readAs.string(value ?? ''),
  decimal: (value) => (value === '' ? null : readAs.decimal(value)),
};

export const fieldsOption: z.ZodType<KapiFields> = z.record(
  z.string(),
  z.union(
    [z.enum(Object.keys(READERS) as (keyof Values)[]), z.lazy(() => fieldsOption)],
    `expected ${Object.keys(READERS).join(', ')}, or the fields of an entry`,
  ),
);

export function extend(base: KapiFields, extra: KapiFields): KapiFields {
  const merged = Object.entries(extra).map(([name, type]) => {
    const before = base[name];
    return [name, typeof before === 'object' && typeof type === 'object' ? extend(before, type) : type];
  });
  return { ...base, ...Object.fromEntries(merged) };
}

/** Types and labels, for the engine. */
export const declarationsOf = (fields: KapiFields): FieldTypes =>
  Object.fromEntries(
    Object.entries(fields).map(([name, type]): [string, FieldDeclaration] => {
      const label = LABELS.get(name);
      if (typeof type === 'object') return [name, { type: 'json', label, fields: declarationsOf(type) }];
      if (type === 'string!') return [name, { type: name === 'id' ? 'id' : 'string', label }];
      return [name, { type, label }];
    }),
  );

/** The vendor's own APIs give a line's material under three names. */
const materialOf = (line: Row) =>
  line.material_number ?? line.material_masterid_number ?? line.materialnumber;

/** How the vendor names lists of entries, as in `billentry` and `entryentity`. */
const ENTRY_LIST = /(entry|entity)$/;

const isRow = (value: unknown): value is Row =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const byText = (a: string, b: string) => a.length - b.length || (a < b ? -1 : a > b ? 1 : 0);

const inLineOrder = (a: Row, b: Row): number =>
  Number(a.seq) - Number(b.seq) ||
  byText(String(a.id), String(b.id)) ||
  byText(fingerprint(a), fingerprint(b));

/**
 * Gives a row, in place, the one form that its content has. The API sends entries in any order and an empty list
 * as null, which would otherwise look like an edit, and keep overlapping pages from matching.
 */
export function settle(row: Row, fields: KapiFields): void {
  if (typeof row.id === 'number') row.id = readAs.string(row.id);
  if ('material_number' in fields && materialOf(row) !== undefined) row.material_number = materialOf(row);
  for (const name in row) {
    const value = row[name];
    const type = Object.hasOwn(fields, name) ? fields[name] : undefined;
    if (typeof type === 'string') {
      const read = READERS[type](value);
      if (read !== undefined) row[name] = read;
    } else if (value === null && (type || ENTRY_LIST.test(name))) row[name] = [];
    else if (Array.isArray(value) && value.every(isRow)) {
      for (const entry of value) settle(entry, type ?? {});
      value.sort(inLineOrder);
    }
  }
}
