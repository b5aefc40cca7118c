import type { Field, FieldType } from '../base/field.ts';
import type { Issue } from '../base/options.ts';

/** What a schema says of one record. */
export type Validation<T> =
  { readonly value: T; readonly issues?: undefined } | { readonly issues: readonly Issue[] };

/** A zod schema, seen through the Standard Schema interface so that the host's own copy of zod will do. */
export interface Schema<T> {
  readonly '~standard': {
    readonly validate: (value: unknown) => Validation<T> | Promise<Validation<T>>;
    readonly types?: { readonly output: T };
    readonly jsonSchema?: {
      readonly output: (options: { target: string; libraryOptions?: Record<string, unknown> }) => object;
    };
  };
}

interface JsonSchema {
  type?: string | string[];
  format?: string;
  anyOf?: JsonSchema[];
  items?: JsonSchema;
  properties?: Record<string, JsonSchema>;
}

const FIELD_TYPES: Record<string, FieldType> = {
  string: 'string',
  integer: 'integer',
  number: 'decimal',
  boolean: 'boolean',
  object: 'json',
  array: 'json',
};

/** What zod gives to a function that amends its JSON Schema. */
interface Described {
  zodSchema: { _zod: { def: { type: string; format?: string } } };
  jsonSchema: JsonSchema;
}

/** JSON Schema has no word for a `Date`, a wall time or a big integer. */
function override({ zodSchema, jsonSchema }: Described): void {
  const { type, format } = zodSchema._zod.def;
  if (type === 'date' || format === 'datetime') Object.assign(jsonSchema, { type: 'string', format: 'date' });
  if (type === 'bigint') jsonSchema.type = 'integer';
}

/** The one form that a value takes when it is not null; none if it may take several. */
function formOf(schema: JsonSchema = {}): JsonSchema {
  const forms = schema.anyOf ?? [schema.type].flat().map((type) => ({ ...schema, type }));
  const [form = {}, ...others] = forms.filter(({ type }) => type !== 'null');
  if (others.length) return {};
  return schema.anyOf ? formOf(form) : form;
}

const fieldsIn = ({ properties = {} }: JsonSchema): Field[] =>
  Object.entries(properties).map(([name, property]) => {
    const form = formOf(property);
    const isDate = form.format === 'date' || form.format === 'date-time';
    const type = isDate ? 'date' : (FIELD_TYPES[String(form.type)] ?? 'unknown');
    const fields = fieldsIn(form.items ? formOf(form.items) : form);
    return fields.length ? { name, type, fields } : { name, type };
  });

/** The fields that a schema declares; none if it does not describe an object. */
export const declaredFields = (schema: Schema<unknown> | undefined): Field[] =>
  fieldsIn(
    schema?.['~standard'].jsonSchema?.output({
      target: 'draft-2020-12',
      libraryOptions: { unrepresentable: 'any', override },
    }) ?? {},
  );
