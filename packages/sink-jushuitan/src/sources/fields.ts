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

const decimalOrNull = z
  .preprocess((value) => readAs.decimal(value) ?? null, z.string().nullable())
  .catch(null);

/** Typed as always there, as the vendor says. If it is not sent it stays absent, so that a full run warns of it. */
const promised = <Schema extends z.ZodType>(schema: Schema) =>
  z.union([z.undefined(), schema]).optional() as unknown as Schema;

/** The fields of a row. Each reads its value, and declares its type and its Chinese name. */
export const field = {
  key: kind('id', keyText),
  code: kind('string', keyText),
  ownDate: kind('date', keyText),
  version: kind('id', keyText.pipe(z.string().regex(/^\d+$/))),
  givenId: kind('id', promised(keyText)),
  givenText: kind('string', promised(keyText)),
  quantity: kind(
    'integer',
    promised(decimalOrNull.transform((digits) => (digits === null ? null : Number(digits)))),
  ),
  /** Exact digits, or `null` if they are withheld. */
  money: kind('decimal', decimalOrNull),
  id: kind('id', text),
  text: kind('string', text),
  date: kind('date', text),
  decimal: kind('decimal', text),
  integer: kind('integer', integer),
  flag: kind('boolean', flag),
  /** Text that some merchants never get, so it is not declared. */
  extra: text,
  lines: <Line extends z.ZodObject>(label: string, line: Line) =>
    declared(promised(listOf(line)), { type: 'json', label, fields: typesOf(line) }),
};

/** The declarations of a row that is made of {@link field}s. */
export const typesOf = ({ shape }: z.ZodObject): FieldTypes =>
  Object.fromEntries(
    Object.entries(shape).flatMap(([name, schema]) => {
      const declaration = declarations.get(schema);
      return declaration ? [[name, declaration]] : [];
    }),
  );
