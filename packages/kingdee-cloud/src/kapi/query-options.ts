import { type Cursor, objectOption, parseOptions, type TimeWindow, type WatermarkWindow } from '@sync/core';
import { z } from 'zod';
import { fieldsOption, type KapiFields } from './fields.ts';

export type FilterValue = string | number | boolean | readonly (string | number)[];
export type Window = TimeWindow | WatermarkWindow;

/** Describes one list API. Its administrator chose the names: they are on the API's page in the ERP. */
export interface KapiQueryOptions<Fields extends KapiFields = KapiFields> {
  /** As in `/kapi/v2/acme/im/im_purreceivebill/getList`. */
  path: string;
  /** Default `POST`. */
  method?: 'GET' | 'POST';
  /** The field, or fields, that identify a record. Default `id`. */
  key?: string | readonly string[];
  /** The fields to look records up by. Default: `billno` and `number`. */
  indexes?: readonly string[];
  /** Types for fields. Other fields are kept as they were sent. */
  fields?: Fields;
  /** Fixed parameters. A list means "one of these". Blank values are left out. */
  filter?: Readonly<Record<string, FilterValue | null | undefined>>;
  /** The part of a POST body that holds the parameters. Default `data`. */
  filterIn?: 'data' | 'params';
  /** The field that holds the time of change. Default `modifytime`; with `false`, every run is full. */
  changedAt?: string | false;
  /** The parameters that bound `changedAt`. By default its name after `start_` and `end_`. */
  bounds?: { since?: string; until?: string | false };
  /** `iso` for an API that has its time-zone switch on. Default `wall`. */
  timeFormat?: 'wall' | 'iso';
  /** How far before the cursor an incremental run starts. Default: ten minutes. */
  lookbackMs?: number;
  /** Replaces the window on `changedAt`, as `watermark('billno')` does, which sends `start_billno`. */
  cursor?: Cursor<TimeWindow> | Cursor<WatermarkWindow>;
  /** The field that the API sorts by, if records can share a value of it. */
  sortedBy?: string;
  /** The most records to ask for. Default 100. Calls are paid for, so raise it if the site is quick enough. */
  pageSize?: number;
}

const name = z.string().min(1);
const scalar = z.union([z.string(), z.number()]);
const value = z.union(
  [scalar, z.boolean(), z.array(scalar).min(1)],
  'expected text, a number, a boolean, or a list that is not empty',
);

const shape = z.strictObject({
  path: name.regex(/^[^?#:]*$/, 'expected a path with no host or query, as in /kapi/v2/sm/sm_salorder/query'),
  method: z.enum(['GET', 'POST']).default('POST'),
  key: z.union([name, z.array(name).min(1)]).default('id'),
  indexes: z.array(name).default(['billno', 'number']),
  fields: fieldsOption.default({}),
  filter: z
    .record(name, value.nullish())
    .default({})
    // A blank parameter matches nothing, or is a type error.
    .transform(
      (filter) =>
        Object.fromEntries(Object.entries(filter).filter(([, given]) => (given ?? '') !== '')) as Record<
          string,
          FilterValue
        >,
    ),
  filterIn: z.enum(['data', 'params']).default('data'),
  changedAt: z.union([name, z.literal(false)]).default('modifytime'),
  bounds: z
    .strictObject({ since: name.optional(), until: z.union([name, z.literal(false)]).optional() })
    .default({}),
  timeFormat: z.enum(['wall', 'iso']).default('wall'),
  lookbackMs: z.number().min(0).optional(),
  cursor: objectOption<Cursor<Window>>(['windows'], 'timeWindow() or watermark(field)').optional(),
  sortedBy: name.optional(),
  pageSize: z.int().min(1).max(2000).default(100),
});

function withBounds(query: z.output<typeof shape>) {
  const followed = query.cursor?.field ?? (query.changedAt || 'modifytime');
  const { since = `start_${followed}`, until = `end_${followed}` } = query.bounds;
  return { ...query, followed, bounds: { since, until } };
}

export type Query = ReturnType<typeof withBounds>;

const consistent = z
  .custom<Query>()
  .superRefine(({ method, filter, cursor, changedAt, bounds, lookbackMs }, context) => {
    const refuse = (path: string[], message: string) => context.addIssue({ code: 'custom', path, message });
    for (const [parameter, given] of Object.entries(filter)) {
      const path = ['filter', parameter];
      if (/^page(No|Size)$/.test(parameter)) refuse(path, 'pages are chosen for you');
      if (method === 'GET' && Array.isArray(given)) refuse(path, 'a list needs a POST API');
      if ((cursor || changedAt) && Object.values(bounds).includes(parameter)) {
        refuse(path, 'the cursor sets it. For a fixed start, give cursor: timeWindow({ earliest })');
      }
    }
    if (cursor && lookbackMs !== undefined) refuse(['lookbackMs'], 'it has no effect beside "cursor"');
  });

/** The checked options of `owner`, with the names of the bounds filled in. */
export const resolveQuery = (owner: string, options: unknown): Query =>
  parseOptions(owner, consistent, withBounds(parseOptions(owner, shape, options)));
