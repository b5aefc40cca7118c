import { z } from 'zod';
import type { Field, FieldTypes } from './field.ts';
import { timeZoneOption } from './options.ts';

const TYPES = ['string', 'id', 'integer', 'decimal', 'boolean', 'date', 'json', 'unknown'] as const;
const typeOption = z.enum(TYPES);

/** The `fields` option of a source or a strategy. */
export const fieldTypesOption: z.ZodType<FieldTypes> = z.record(
  z.string(),
  z.union(
    [
      typeOption,
      z.strictObject({
        type: typeOption,
        label: z.string().optional(),
        timeZone: timeZoneOption.optional(),
        fields: z.lazy(() => fieldTypesOption).optional(),
      }),
    ],
    `expected one of ${TYPES.slice(0, -1).join(', ')}, or { type, label, timeZone, fields }`,
  ),
);

/** The fields that `declarations` name. A date with no zone of its own is in `timeZone`. */
export const fieldsOf = (declarations: FieldTypes = {}, timeZone?: string): Field[] =>
  Object.entries(declarations).map(([name, declared]) => {
    const { fields, ...rest } =
      typeof declared === 'string' ? { type: declared, fields: undefined } : declared;
    const zone = rest.type === 'date' && timeZone ? { timeZone } : {};
    return { name, ...zone, ...rest, ...(fields && { fields: fieldsOf(fields, timeZone) }) };
  });

/** A dataset's fields, as a source that reads it declares them. */
export const declarationsOf = (fields: readonly Field[] = []): FieldTypes =>
  Object.fromEntries(
    fields.map(({ name, fields: inner, ...rest }) => [
      name,
      { ...rest, fields: inner && declarationsOf(inner) },
    ]),
  );
