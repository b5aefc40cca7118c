import {
  type Cursor,
  type Key,
  orWholeList,
  type PageRequest,
  pagedSource,
  type ReadContext,
  type Source,
  SyncError,
  timeWindow,
} from '@sync/core';
import { z } from 'zod';
import type { Connection } from './connection.ts';
import { declarationsOf, type Row, settle } from './fields.ts';
import { type Ignored, ignoredFilters } from './ignored-filters.ts';
import type { Query, Window } from './query-options.ts';
import { createWindowing } from './window.ts';

const listSchema = z
  .object({
    rows: z.array(z.custom<Row>((row) => Object(row) === row && !Array.isArray(row))).nullish(),
    totalCount: z.union([z.number(), z.string()]).nullish(),
    lastPage: z.union([z.boolean(), z.stringbool()]).nullish(),
    filter: z.string().optional().catch(undefined),
  })
  .refine(
    ({ rows, totalCount }) => rows !== undefined || String(totalCount) === '0',
    'expected a list with "rows"',
  );

const isBadParameter = (error: unknown) =>
  error instanceof SyncError &&
  error.code === 'REQUEST_REFUSED' &&
  /^(400|603)$/.test(error.vendorCode ?? '');

/** A source over one list API. */
export function querySource<T>({ send, tenant, timeZone, width }: Connection, query: Query): Source<T> {
  const { path, method, key, fields, filter, filterIn, followed, bounds, sortedBy } = query;
  const windowing = createWindowing(query, timeZone);
  const byTime = query.changedAt ? timeWindow({ lookbackMs: query.lookbackMs }) : undefined;
  /** What each reply showed to be ignored, kept beside its rows until a read takes them. */
  const doubts = new WeakMap<Row, { window: boolean; filters: Ignored[] }>();
  /** What the latest reply's echo says of the API's filter, which an administrator can change at any time. */
  let serverFilter: string | undefined;

  async function fetchPage({ page: pageNo, pageSize, window, ...call }: PageRequest<Window>) {
    const parameters = { ...filter, ...windowing.parametersOf(window) };
    const parts =
      method === 'GET'
        ? { query: { ...(parameters as Record<string, string>), pageNo, pageSize } }
        : { json: { [filterIn]: parameters, pageNo, pageSize } };
    const reply = await send({ method, path, ...parts, schema: listSchema }, call);
    const rows = reply.rows ?? [];
    for (const row of rows) settle(row, fields);

    serverFilter = reply.filter && windowing.fixedPartOf(reply.filter, window);
    const doubt = {
      window: window !== undefined && windowing.wasIgnored(window, rows, reply.filter),
      filters: ignoredFilters(filter, rows, reply.filter),
    };
    if (doubt.window || doubt.filters.length) for (const row of rows) doubts.set(row, doubt);
    return { records: rows, total: reply.totalCount, last: reply.lastPage };
  }

  function makeGood({ warn }: ReadContext) {
    const said = new Set<string>();
    function warnOnce(message: string): void {
      if (!said.has(message)) warn(message);
      said.add(message);
    }
    return (rows: readonly Row[]) =>
      rows.filter((row) => {
        const doubt = doubts.get(row);
        if (!doubt) return true;
        if (doubt.window) warnOnce(unheeded('ignores'));
        for (const { name, admits } of doubt.filters) {
          const remedy = admits
            ? 'It is applied here instead.'
            : 'Records that it should leave out are kept.';
          warnOnce(`${path} ignores the filter "${name}". ${remedy} Check its name on the API's page.`);
        }
        return doubt.filters.every(({ admits }) => admits?.(row) ?? true);
      });
  }

  const unheeded = (how: string) =>
    `${path} ${how} the filter "${bounds.since}", so the whole list is read. Name the API's own parameters in "bounds", or set "changedAt: false".`;

  const paged = pagedSource<Row, Window>({
    id: `kapi${path.replace(/^\/?(kapi\/v2\/)?/, '/')}`,
    scope: { ...tenant, path, key, fields, filter, followed, bounds, timeZone } as Source<T>['scope'],
    timeZone,
    indexes: query.indexes,
    fields: declarationsOf(fields),
    uniqueIds: key === 'id',
    key: (row) => (typeof key === 'string' ? row[key] : key.map((part) => row[part] ?? '')) as Key,
    sortKey: sortedBy ? (row) => row[sortedBy] : undefined,
    cursor: query.cursor ?? (byTime as Cursor<Window> | undefined),
    pageSize: query.pageSize,
    concurrency: width,
    fetchPage,
    transform: makeGood,
  });

  // Some APIs refuse a parameter that they do not declare.
  const list = orWholeList(paged, (error) => (isBadParameter(error) ? unheeded('refuses') : undefined));

  async function* read(context: ReadContext) {
    const { range } = context;
    for await (const page of list.read(context)) {
      const records = range ? page.records.filter((row) => windowing.isWithin(row, range)) : page.records;
      yield { ...page, records, serverFilter };
    }
  }

  return { ...paged, read } as unknown as Source<T>;
}
