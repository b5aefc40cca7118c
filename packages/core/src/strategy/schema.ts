import type { Field, FieldType } from '../base/field.ts';
import type { Issue } from '../base/options.ts';

/** What a schema says of one record. */
export type Verdict<T> =
  { readonly value: T; readonly issues?: undefined } | { readonly issues: readonly Issue[] };

/** A zod schema, seen through the Standard Schema interface so that the host's own copy of zod will do. */
export interface Schema<T> {
  readonly '~standard': {
    readonly validate: (value: unknown) => Verdict<T> | Promise<Verdict<T>>;
    readonly types?: { readonly output: T };
    readonly jsonSchema?: {
      readonly output: (options: { target: string; libraryOptions?: Record<string, unknown> }) => object;
    };
  };
}

interface JsonSchema {
  type?: string | string[];
  anyOf?: JsonSchema[];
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

function fieldType({ type, anyOf }: JsonSchema): FieldType {
  const types = (anyOf?.map((option) => option.type) ?? [type]).flat().filter((name) => name !== 'null');
  return (types.length === 1 && FIELD_TYPES[types[0] ?? '']) || 'unknown';
}

/** The top-level fields that a schema declares; none if it does not describe an object. */
export function declaredFields(schema: Schema<unknown> | undefined): Field[] {
  const described: JsonSchema | undefined = schema?.['~standard'].jsonSchema?.output({
    target: 'draft-2020-12',
    libraryOptions: { unrepresentable: 'any' },
  });
  return Object.entries(described?.properties ?? {}).map(([name, field]) => ({
    name,
    type: fieldType(field),
  }));
}
