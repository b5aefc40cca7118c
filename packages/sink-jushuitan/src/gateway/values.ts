import { readAs } from '@sync/core';
import { z } from 'zod';

// The platform's types drift: ids, numbers and flags may each come as text, and lists as null.

const scalarText = z.preprocess(readAs.string, z.string());

/** An id, a code or a decimal, as text. */
export const text = scalarText.nullish();

/** Text that a record is keyed by. A row that lacks it is set aside for its blank key, and the page is kept. */
export const keyText = scalarText.catch('');

export const integer = z.preprocess(readAs.integer, z.number()).nullish().catch(null);

/** True, false, or `undefined` when the value says neither. */
export const flag = z.preprocess(readAs.boolean, z.boolean()).optional().catch(undefined);

export const listOf = <Row extends z.ZodType>(row: Row) =>
  z
    .array(row)
    .nullish()
    .transform((rows) => rows ?? []);

/** The `data` of a paged reply. The inventory query has its own name for the rows. */
export const pageOf = <Row extends z.ZodType>(row: Row) =>
  z.preprocess(
    (data) => ({ datas: Object(data).inventorys, ...Object(data) }),
    z.object({ datas: listOf(row), data_count: integer, has_next: flag }),
  );

/** A whole number that we are to send, given as a number or as digits such as `12.000`. It is never rounded. */
export const wholeNumber = z.preprocess(
  (value) => readAs.integer(value) ?? value,
  z.int({
    error: ({ input }) =>
      input == null || input === '' ? 'is blank' : `is ${String(input)}, not a whole number`,
  }),
);

/** A code that we are to send. */
export const code = z.string('must be text').regex(/\S/, 'is blank');

/** Why a record is not sent. */
export function notSent({ issues }: z.ZodError): string {
  const faults = issues.map(({ path, message }) => `"${path.join('.')}" ${message}`);
  return `Not sent to Jushuitan, because ${faults.join(' and ')}. Correct the record, or "map".`;
}
