import { type FieldTypes, readAs, SyncError } from '@sync/core';
import { z } from 'zod';
import { labelOf } from './labels.ts';

/** One value as the server sends it. A number that a double would round is text. */
export type Cell = string | number | boolean | null;

interface Values {
  string: string | null;
  /** Text that is never null: a missing value is `''`. */
  'string!': string;
  /** An internal id, as text. An unset reference is null. */
  id: string | null;
  integer: number | null;
  /** Every digit, as text. */
  decimal: string | null;
  boolean: boolean | null;
  /** The server's wall time, as in `2026-01-31T08:00:00.517`. */
  date: string | null;
  /** As it was sent. */
  unknown: Cell;
}

/** The type that a field is read as. */
export type CloudFieldType = keyof Values;

/** Field keys with their types, as in `{ FBillNo: 'string', 'FSupplierId.FNumber': 'string', FQty: 'decimal' }`. */
export type CloudFields = Readonly<Record<string, CloudFieldType>>;

type Flat<Key> = Key extends `${infer Head}.${infer Rest}` ? `${Head}_${Flat<Rest>}` : Key;

/** The values of `Fields`, with dotted keys flattened. The key is text, unless `Fields` makes it an integer. */
export type Columns<Key extends string, Fields extends CloudFields> = {
  -readonly [K in keyof Fields as Flat<K>]: K extends Key
    ? Exclude<Values[Fields[K]], null>
    : Values[Fields[K]];
} & { [K in string extends Key ? never : Exclude<Key, keyof Fields> as Flat<K>]: string };

// Names are written into filters as they are, so they may hold nothing else.
export const formName = z.string().regex(/^\w+$/, 'expected letters, digits and "_", as in BD_MATERIAL');
export const fieldKey = z
  .string()
  .regex(/^[a-z]\w*(\.[a-z]\w*)*$/i, 'expected a field key, as in FQty or FMaterialId.FNumber');

// The database keeps empty text as one space.
const asText = (cell: Cell) => (cell === ' ' ? '' : readAs.string(cell));
const unlessBlank = (read: (cell: Cell) => Cell | undefined) => (cell: Cell) =>
  cell === null || cell === '' || cell === ' ' ? null : read(cell);

/** Each reader gives `undefined` for a value that is not of its type. */
const READERS: Record<CloudFieldType, (cell: Cell) => Cell | undefined> = {
  string: (cell) => (cell === null ? null : asText(cell)),
  'string!': (cell) => asText(cell ?? ''),
  id: unlessBlank((cell) => (cell === 0 || cell === '0' ? null : asText(cell))),
  integer: unlessBlank(readAs.integer),
  decimal: unlessBlank(readAs.decimal),
  boolean: unlessBlank(readAs.boolean),
  date: unlessBlank(asText),
  unknown: (cell) => (cell === ' ' ? '' : cell),
};

export const fieldsOption = z.record(fieldKey, z.enum(Object.keys(READERS) as CloudFieldType[]));

export const flatten = (key: string) => key.replaceAll('.', '_');

/** The header's or the lines' share of each row. */
export function entity(key: string, fields: CloudFields) {
  const declared = Object.entries({ [key]: 'string!', ...fields } as CloudFields);
  const columns = declared.map(([field, type]) => ({
    field,
    type,
    name: flatten(field),
    read: READERS[type],
  }));
  for (const column of columns) {
    const first = columns.find(({ name }) => name === column.name);
    if (first !== column || column.name === 'lines') {
      const other = first === column ? "a bill's lines" : first?.field;
      throw new SyncError(
        'INVALID_OPTION',
        `${column.field} and ${other} would share a name. Leave one out.`,
      );
    }
  }
  return {
    /** The field keys to select, `key` first. */
    keys: columns.map(({ field }) => field),
    types: Object.fromEntries(
      columns.map(({ field, name, type }) => [
        name,
        { type: type !== 'string!' ? type : field in fields ? 'string' : 'id', label: labelOf(name) },
      ]),
    ) satisfies FieldTypes,
    /** Reads the cells that follow `offset` in a row. */
    decode(cells: readonly Cell[], offset = 0): Record<string, unknown> {
      const record: Record<string, unknown> = {};
      let at = offset;
      for (const { field, type, name, read } of columns) {
        record[name] = read(cells[at++] ?? null);
        if (record[name] !== undefined) continue;
        throw new SyncError(
          'INVALID_OPTION',
          `${field} is declared as "${type}", but is ${JSON.stringify(cells[at - 1])} where ${key} is ${cells[offset]}. Declare another type, such as "string".`,
        );
      }
      return record;
    },
  };
}
