import { z } from 'zod';
import { objectOption, parseOptions } from '../base/options.ts';

const shared = {
  method: z.enum(['GET', 'POST', 'PUT', 'PATCH', 'DELETE']).optional(),
  query: z.looseObject({}).optional(),
  headers: z.looseObject({}).optional(),
  json: z.unknown().optional(),
  schema: objectOption<z.ZodType>(['safeParse'], 'a zod schema').optional(),
  idempotent: z.boolean().optional(),
};

/** Gives the check of a client's `request()`: the vendor's `own` options, and these `parts` of an `HttpRequest`. */
export function requestParser(own: z.ZodRawShape, ...parts: (keyof typeof shared)[]) {
  const schema = z.strictObject({ ...own, ...Object.fromEntries(parts.map((part) => [part, shared[part]])) });
  return <Request>(request: Request) => parseOptions('request', schema, request) as Request;
}
