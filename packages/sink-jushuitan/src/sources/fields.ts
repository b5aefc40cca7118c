import { type FieldDeclaration, type FieldType, type FieldTypes, readAs } from '@sync/core';
import { z } from 'zod';
import { flag, integer, keyText, listOf, text } from '../gateway/values.ts';

const declarations = new WeakMap<z.ZodType, FieldDeclaration>();

function declared<Schema extends z.ZodType>(schema: Schema, declaration: FieldDeclaration): Schema {
  const own = schema.clone();
  declarations.set(own, declaration);
  return own;
}

const kind =
  <Schema extends z.ZodType>(type: FieldType, schema: Schema) =>
  (label: string) =>
    declared(schema, { type, label });

const decimalOrNull = z.preprocess((value) => readAs.decimal(value) ?? null, z.string().nullable()).catch(null);

/** The fields of a row. Each reads its value, and declares its type and its Chinese name. */
export const field = {
  /** An id that every row has. */
  key: kind('id', keyText),
  id: kind('id', text),
  /** A code that every row has. */
  code: kind('string', keyText),
  text: kind('string', text),
  date: kind('date', text),
  /** A date that every row has. */
  ownDate: kind('date', keyText),
  decimal: kind('decimal', text),
  /** Exact digits, or `null` if none came. */
  money: kind('decimal', decimalOrNull),
  /** A number, or `null` if none came. */
  quantity: kind(
    'integer',
    decimalOrNull.transform((digits) => (digits === null ? null : Number(digits))),
  ),
  integer: kind('integer', integer),
  flag: kind('boolean', flag),
  version: kind('id', keyText.pipe(z.string().regex(/^\d+$/))),
  lines: <Line extends z.ZodObject>(label: string, line: Line) =>
    declared(listOf(line), { type: 'json', label, fields: typesOf(line) }),
};

/** The declarations of a row that is made of {@link field}s. */
export const typesOf = ({ shape }: z.ZodObject): FieldTypes =>
  Object.fromEntries(Object.entries(shape).map(([name, schema]) => [name, declarations.get(schema) ?? 'unknown']));
