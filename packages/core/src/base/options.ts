import { z } from 'zod';
import type { Clock } from './clock.ts';
import { SyncError } from './errors.ts';

/** One finding of a schema. */
export interface Issue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { key: PropertyKey })[];
}

/** A schema's findings on one line. They name paths and expectations, never values, which may be secrets. */
export const describeIssues = ({ issues }: { issues: readonly Issue[] }): string =>
  issues
    .map(({ path = [], message }) => {
      const steps = path.map((step) => String(typeof step === 'object' ? step.key : step));
      return steps.length ? `${steps.join('.')}: ${message}` : message;
    })
    .join('; ');

const MOST_NAMED = 3;

/** Plainer words than zod's for the commonest mistakes. */
const inPlainWords: z.core.$ZodErrorMap = (issue) => {
  const unset = 'If it comes from an environment variable, check that it is set';
  if (issue.code === 'invalid_type' && issue.expected === 'string' && issue.input === undefined)
    return `it is missing. ${unset}`;
  if (issue.code === 'too_small' && issue.input === '') return `it is empty. ${unset}`;
  if (issue.code === 'unrecognized_keys' && issue.keys.length > MOST_NAMED)
    return `Unrecognized keys: "${issue.keys.slice(0, MOST_NAMED).join('", "')}" and more`;
  return undefined;
};

/** Checks the options given to `owner` and fills in their defaults, or throws `INVALID_OPTION`. */
export function parseOptions<Schema extends z.ZodType>(
  owner: string,
  schema: Schema,
  options: unknown,
): z.output<Schema> {
  const result = schema.safeParse(options, { error: inPlainWords });
  if (result.success) return result.data;
  const misspelt = result.error.issues.some(({ code, path }) => code === 'unrecognized_keys' && !path.length);
  const known =
    misspelt && 'shape' in schema
      ? ` Its options are ${Object.keys(schema.shape as object).join(', ')}.`
      : '';
  throw new SyncError(
    'INVALID_OPTION',
    `Invalid options for ${owner}: ${describeIssues(result.error)}.${known}`,
  );
}

/** An option that must be a function. */
export const functionOption = <F>() =>
  z.custom<F>((value) => typeof value === 'function', 'expected a function');

/** The error of an option that wants an object. A function in its place is most likely one that was not called. */
export const expecting = (expected: string) => ({
  error: ({ input }: { input?: unknown }) =>
    `expected ${expected}${typeof input === 'function' ? ', but found a function. Call it, with ()' : ''}`,
});

/** An option that must be an object with these methods; `expected` says where to get one. */
export const objectOption = <T>(methods: string[], expected: string) =>
  z.custom<T>(
    (value) => methods.every((method) => typeof Object(value)[method] === 'function'),
    expecting(expected),
  );

export const clockOption = objectOption<Clock>(['now', 'sleep'], 'a clock with now() and sleep()');

export const timeZoneOption = z.string().refine((timeZone) => {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}, 'expected an IANA time zone, such as Asia/Shanghai');

/** The name of a strategy or a namespace. */
export const nameOption = z
  .string()
  .min(1)
  .refine((name) => Buffer.byteLength(name) <= 200, 'expected at most 200 bytes')
  .refine((name) => !/[\p{Control}\p{Surrogate}]/u.test(name), 'expected no control characters');
