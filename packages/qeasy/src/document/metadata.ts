import { z } from 'zod';
import { untranslatable } from './refuse.ts';

const text = z.string().max(10_000);
const name = text.min(1);
const number = z
  .number()
  .refine((value) => Math.abs(value) <= Number.MAX_SAFE_INTEGER, 'write so long a number as text');
const scalar = z.union([text, number, z.boolean()], 'expected text, a number or a boolean');
const list = <Item extends z.ZodType>(item: Item) =>
  z
    .array(item)
    .max(2000)
    .nullish()
    .transform((items) => items ?? []);

/** A setting that exports carry even when it is not in use. */
const unused = (reason: string) =>
  z
    .unknown()
    .refine((value) => !value || (typeof value === 'object' && Object.keys(value).length === 0), reason)
    .optional();

// Other keys of an entry belong to the platform's editor.
const leaf = z.object({
  field: name,
  type: text.nullish(),
  value: z.union([scalar, z.array(scalar)], 'expected text, a number, a boolean or a list of them').nullish(),
  parser: z.object({ name, params: text.nullish() }).nullish(),
  mapping: unused('make the mapping table a strategy, and look it up from "map"'),
  default: unused('write the default as the value'),
  children: unused('parameters nest one level deep at most'),
});
const entry = leaf.extend({ children: list(leaf) });

const term = z.strictObject({
  field: name,
  logic: z.enum(['eq', 'neq', 'gt', 'egt', 'lt', 'elt', 'like', 'notlike', 'between', 'isnull', 'notnull']),
  value: scalar.nullish(),
  strictMode: z.boolean().nullish(),
  label: z.unknown().optional(),
});

const source = z.strictObject({
  api: name,
  type: z.enum(['QUERY', 'WebAPI', 'RESTful']).nullish(),
  effect: z.literal('QUERY', 'only queries can be imported').nullish(),
  method: z.enum(['GET', 'POST']).nullish(),
  id: name,
  number: text.nullish(),
  idCheck: z.boolean().nullish(),
  crontab: text.nullish(),
  request: list(entry),
  otherRequest: list(entry),
  response: list(entry),
  otherResponse: list(text).refine(
    (paths) => (paths[2] ?? 'data.rows') === 'data.rows',
    'the rows of a reply are read from data.rows only',
  ),
  condition: list(z.array(term).min(1).max(2000)),
  beatFlat: list(name).refine((lists) => lists.length <= 1, 'only one list can be flattened'),
  omissionRemedy: z.strictObject({ crontab: name, takeOverRequest: list(entry) }).nullish(),
  buildModel: unused('give the strategy a "schema" to cast its records'),
  formatResponse: unused('add formatted fields in the "map" of a strategy that follows this one'),
  // These change nothing in what is staged.
  pagination: z.strictObject({ pageSize: scalar.nullish() }).nullish(),
  autoFillResponse: z.boolean().nullish(),
  name: text.nullish(),
  label: text.nullish(),
  describe: text.nullish(),
});

const document = z.object({
  source,
  target: z
    .object({ api: z.literal('写入空操作', 'only the no-op target, 写入空操作, can be imported') })
    .nullish(),
});

export type Metadata = z.output<typeof source>;
export type Entry = z.output<typeof leaf>;
export type Term = z.output<typeof term>;

/** Checks the shape of both documents, and gives the source's. */
export function parseMetadata(documents: { source: unknown; target?: unknown }): Metadata {
  const result = document.safeParse(documents);
  if (result.success) return result.data.source;
  const [issue] = result.error.issues as [z.core.$ZodIssue];
  if (issue.code !== 'unrecognized_keys') throw untranslatable(z.core.toDotPath(issue.path), issue.message);
  const path = z.core.toDotPath([...issue.path, ...issue.keys.slice(0, 1)]);
  throw untranslatable(path, 'its meaning is not known. Remove it if the strategy can do without it');
}
