import { z } from 'zod';
import type { Clock } from './clock.ts';
import { SyncError } from './errors.ts';

/** Zod's findings on one line. They name paths and expectations, never values, which may be secrets. */
export const describeIssues = (error: z.core.$ZodError): string =>
  error.issues
    .map(({ path, message }) => (path.length ? `${path.join('.')}: ${message}` : message))
    .join('; ');

/** Checks the options given to `owner` and fills in their defaults, or throws `INVALID_OPTION`. */
export function parseOptions<Schema extends z.ZodType>(
  owner: string,
  schema: Schema,
  options: unknown,
): z.output<Schema> {
  const result = schema.safeParse(options);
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

/** An option that must be an object with these methods; `expected` says where to get one. */
export const objectOption = <T>(methods: string[], expected: string) =>
  z.custom<T>(
    (value) => methods.every((method) => typeof Object(value)[method] === 'function'),
    `expected ${expected}`,
  );

export const clockOption = objectOption<Clock>(['now', 'sleep'], 'a clock with now() and sleep()');

export const timeZoneOption = z.string().refine((timeZone) => {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}, 'expected an IANA time zone, such as Asia/Shanghai');
