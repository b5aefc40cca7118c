import type { Random } from '../fake/random.ts';
import { DAY_MS } from '../fake/time.ts';
import type { Entity, Entry, YxcFields } from './entity.ts';
import type { YxcQuirks } from './quirks.ts';
import { encrypted, failure, success, withBareNumbers } from './replies.ts';
import type { Book, YxcTable } from './table.ts';
import { type Selection, sliceWithTiesReordered } from './views.ts';

const BATCH_FIELDS = ['batch_no', 'kf_date', 'valid_date'];
const MAX_PAGE_SIZE = 100;
const FILTERS_BY_NUMBER = /\/(sal_out_bound|sal_order|pur_inbound)$/;

const isMaster = ({ path }: Entity) => path.startsWith('bd/');

/** The first and last millisecond that a pair of time parameters lets through. */
function boundsOf(query: URLSearchParams, kind: string, { bounds, timePrecision }: YxcQuirks) {
  const step = timePrecision === 'seconds' ? 1000 : 1;
  const margin = bounds === 'exclusive' ? step : 0;
  const [start, end] = [`${kind}_start_time`, `${kind}_end_time`].map((name) =>
    query.get(name) ? Math.floor(Number(query.get(name)) / step) * step : undefined,
  );
  return [start && start + margin, end && end + step - 1 - margin];
}

function enabledOf(entity: Entity, query: URLSearchParams): boolean | undefined {
  if (entity.order === 'newest') return { C: true, Z: false }[query.get('bill_status') ?? ''];
  const enable = query.get('enable');
  return entity.filtersEnable && enable !== '-1' ? enable !== '0' : undefined;
}

function selectionOf(entity: Entity, query: URLSearchParams, quirks: YxcQuirks): Selection {
  const ignored = isMaster(entity) && quirks.masterTimeFilter === 'ignored';
  const [modifiedFrom, modifiedTo] = ignored ? [] : boundsOf(query, 'modify', quirks);
  const [createdFrom, createdTo] = boundsOf(query, 'create', quirks);
  const [, asked, direction] = /^(number|name) (asc|desc)$/.exec(query.get('order_by') ?? '') ?? [];
  const usual = isMaster(entity) && quirks.masterOrder !== 'usual' ? quirks.masterOrder : entity.order;
  return {
    order: (asked as 'number' | 'name' | undefined) ?? usual,
    descending: direction === 'desc',
    enabled: enabledOf(entity, query),
    search: query.get('search') ?? undefined,
    billNo: (FILTERS_BY_NUMBER.test(entity.path) && query.get('bill_no')) || undefined,
    modifiedFrom,
    modifiedTo,
    createdFrom,
    createdTo,
  };
}

/** Answers list and detail calls from the tables. */
export function createLists(book: Book, clientSecret: string, random: Random) {
  const { quirks } = book;

  function reorder(tie: Entry[]): Entry[] {
    if (quirks.ties === 'unstable') return random.shuffle(tie);
    const turn = random.int(0, tie.length - 1);
    return [...tie.slice(turn), ...tie.slice(0, turn)];
  }

  function onWire(entity: Entity, record: YxcFields): unknown {
    const sent = entity.encrypts ? encrypted(record, clientSecret) : record;
    return quirks.bareNumbers ? withBareNumbers(sent) : sent;
  }

  function listRow(entity: Entity, entry: Entry, query: URLSearchParams): unknown {
    const row = entity.row(entry, book);
    if (entry.edits) {
      const detailOnly = entity.detail?.(entry, book) ?? {};
      for (const [field, value] of Object.entries(entry.edits))
        if (!(field in detailOnly)) row[field] = value;
    }
    if (!quirks.listsUnitNames) row.base_unit_name = row.base_unit_number = undefined;
    if (query.get('include_batch_kf_period') !== 'true')
      for (const field of BATCH_FIELDS) if (row[field]) row[field] = '';
    return onWire(entity, row);
  }

  function refusedWindow(entity: Entity, query: URLSearchParams): Response | undefined {
    const [start, end] = [query.get('modify_start_time'), query.get('modify_end_time')];
    if (!start && !end) return undefined;
    if (isMaster(entity) && quirks.masterTimeFilter === 'fails') return failure(500, 2000002000, '系统错误');
    const days = (Number(end ?? book.now()) - Number(start)) / DAY_MS;
    return days > quirks.maxWindowDays ? failure(200, 2000001001, '查询时间范围过大') : undefined;
  }

  function list({ entity, views }: YxcTable, query: URLSearchParams): Response {
    const refusal = refusedWindow(entity, query);
    if (refusal) return refusal;
    const view = views.select(selectionOf(entity, query, quirks));
    const count = view.list.items.length;
    const asked = Number(query.get('page_size')) || 10;
    const size = Math.min(asked, MAX_PAGE_SIZE);
    const lastPage = Math.max(1, Math.ceil(count / size));
    const page = Number(query.get('page')) || 1;
    if (page > lastPage && quirks.pastLastPage === 'error') return failure(200, 2000001002, '页码超出范围');
    const from = ((quirks.pastLastPage === 'repeat' ? Math.min(page, lastPage) : page) - 1) * size;
    const entries =
      quirks.ties === 'stable'
        ? view.list.items.slice(from, from + size)
        : sliceWithTiesReordered(view, from, from + size, reorder);
    return success({
      rows:
        !count && quirks.noMatch === 'no-rows' ? undefined : entries.map((it) => listRow(entity, it, query)),
      count: isMaster(entity) ? String(count) : count,
      page,
      current_page: isMaster(entity) ? page : undefined,
      page_size: asked,
      current_page_size: entries.length,
      // The page count uses the size that was asked for, even if fewer rows were served.
      total_page: Math.ceil(count / asked) || Number(quirks.noMatch === 'one-page'),
    });
  }

  function detail(table: YxcTable, query: URLSearchParams): Response {
    const { entity } = table;
    const [id, number] = [query.get('id'), query.get('number')];
    if (!id && !number) return failure(400, 400100, 'id 和 number 不能同时为空');
    const entry = id ? table.find(id) : table.views.entries.find((each) => each.number === number);
    if (!entry) {
      if (quirks.missingDetail === 'empty') return success({});
      return failure(200, 2000001003, quirks.missingDetail === 'error' ? '数据不存在' : '查询失败');
    }
    const record = { ...entity.row(entry, book), ...entity.detail?.(entry, book), ...entry.edits };
    for (const field of entity.listOnly ?? []) record[field] = undefined;
    if (!quirks.detailHasModifyTime) record.modify_time = undefined;
    return success(onWire(entity, record));
  }

  return { list, detail };
}
