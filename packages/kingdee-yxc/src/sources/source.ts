import {
  type Json,
  type Key,
  orWholeList,
  pagedSource,
  type Source,
  SyncError,
  timeWindow,
} from '@sync/core';
import { z } from 'zod';
import { declarationsOf } from '../catalogue/labels.ts';
import { failedInBook, refusedByBook } from '../gateway/errors.ts';
import type { Gateway } from '../gateway/gateway.ts';
import { isBlank, type YxcFields } from '../records/fields.ts';
import type { Row } from '../records/row.ts';
import { stillExists } from './detail.ts';
import type { Plan } from './plan.ts';
import { recordMaker } from './records.ts';

// No limit is documented; this is the longest window known to have been sent.
const MAX_WINDOW_MS = 180 * 86_400_000;

const orAbsent = (value: unknown) => (isBlank(value) ? undefined : value);

// `total_page` is not read: it follows the size that was asked for, not the size that was served.
const listPage = z.preprocess(
  (data) => orAbsent(data) ?? {},
  z.object({
    rows: z.preprocess(orAbsent, z.custom<unknown[]>(Array.isArray, 'expected a list').default([])),
    count: z.preprocess(orAbsent, z.union([z.string(), z.number()]).optional()),
  }),
);

function describeFields(fields: YxcFields = {}): Json {
  const describe = (type: YxcFields[string]) =>
    typeof type === 'string' ? type : (z.toJSONSchema(type, { unrepresentable: 'any' }) as Json);
  return Object.fromEntries(Object.entries(fields).map(([name, type]) => [name, describe(type)]));
}

/** The source that reads one list. */
export function sourceOf(gateway: Gateway, plan: Plan): Source<Row> {
  const { path, params, detailPath, lookbackMs, keyOf } = plan;
  const hasId = 'id' in plan.listed;
  const source = pagedSource({
    id: `kingdee-yxc${path.replace('/jdy/v2/', '/')}`,
    scope: {
      ...gateway.tenant,
      path,
      params,
      key: [...plan.key],
      detailPath: plan.merge ? detailPath : undefined,
      decrypt: plan.decrypt,
      fields: describeFields(plan.fields),
      lineFields: describeFields(plan.lineFields),
    },
    timeZone: gateway.timeZone,
    indexes: plan.indexes,
    fields: declarationsOf({ ...plan.declared, ...plan.fields }, plan.labels),
    pageSize: plan.pageSize,
    concurrency: gateway.width,
    lists: plan.status === 'two-lists' ? [1, 0] : [undefined],
    cursor: plan.incremental
      ? timeWindow({
          lookbackMs,
          maxSpanMs: MAX_WINDOW_MS,
          splitOn: refusedByBook,
        })
      : undefined,
    async fetchPage({ page, pageSize, window, list: enable, signal, onRequest }) {
      const query = {
        enable,
        ...params,
        page,
        page_size: pageSize,
        modify_start_time: window?.since.getTime(),
        modify_end_time: window?.until.getTime(),
      };
      const { rows, count } = await gateway.request(
        { path, params: query, schema: listPage },
        { signal, onRequest },
      );
      return { records: rows, total: count };
    },
    ...recordMaker(gateway, plan),
    // Master lists seem to be sorted by name. If one is not, this hint costs a request or two, and loses no row.
    sortKey: (row) => (row as Row | null)?.name,
    uniqueIds: hasId,
    idOf: hasId ? (row) => row.id as Key : keyOf,
    key(row: Row) {
      if (row.sync_problem) throw new SyncError('INVALID_RECORD', row.sync_problem);
      return keyOf(row);
    },
    // A record that has left a filtered list still has a detail.
    exists:
      detailPath && hasId && !plan.filtered
        ? (id, call) => stillExists(gateway, detailPath, String(id), call)
        : undefined,
  });
  if (!path.includes('/bd/')) return { ...source, isOpen: plan.isOpen };
  // Some master lists are reported to fail on any time filter.
  return orWholeList(source, (error) =>
    failedInBook(error) || refusedByBook(error)
      ? `"${source.id}" failed on a time filter, so it was read whole. ${error.message}`
      : undefined,
  );
}
