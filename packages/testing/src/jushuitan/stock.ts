import { Refusal } from '../fake/refusal.ts';
import { wallTime } from '../fake/time.ts';
import { createDocuments, type FakeJushuitanDocument, MAIN_SITE, queryDocuments } from './documents.ts';
import { type Biz, fromVersion, type Platform, pageOf, windowIn, withNumbers } from './platform.ts';

/** A warehouse. Default: the main warehouse of the main site. */
export interface FakeJushuitanPlace {
  wms_co_id?: unknown;
  warehouse?: unknown;
}

/** A stock count. A line's `qty` is the gain or loss, and `r_qty` the result. */
export interface FakeJushuitanCount extends FakeJushuitanDocument {
  wh_id: string;
  remark: string | null;
  items: { sku_id: string; qty: number; r_qty: number }[];
}

/** The merchant's physical stock. */
export interface FakeJushuitanStock {
  get(skuId: string, place?: FakeJushuitanPlace): number;
  /** Changes a level as a shipment or a receipt would, with no count. */
  set(skuId: string, qty: number, place?: FakeJushuitanPlace): void;
  /** The counts that changed something, oldest first. */
  counts(): FakeJushuitanCount[];
}

/** What the stock and the movements need to know of the items. */
export interface Catalogue {
  /** The code under which an item is held. */
  codeOf(skuId: string): string;
  /** Why a line cannot be booked, if it cannot. */
  faultIn(line: Biz): string | undefined;
}

interface Row {
  sku_id: string;
  ts: string;
  modified: string;
  /** By site, then by warehouse. */
  levels: Record<string, Record<string, number>>;
}

const COLUMNS = { 1: 'qty', 2: 'return_qty', 3: 'in_qty', 4: 'defective_qty' };
const COUNTS = { byDate: -1, idFilters: ['io_ids'], mostIds: 50 };

export const siteOf = ({ wms_co_id }: FakeJushuitanPlace) => String(Number(wms_co_id) || MAIN_SITE);

/** Stock levels, and the counts that set them. */
export function createStock(platform: Platform, catalogue: Catalogue) {
  const { quirks } = platform;
  const rows = new Map<string, Row>();
  const counts = createDocuments<FakeJushuitanCount>(platform, (fields) => fields as FakeJushuitanCount);
  const answers = new Map<unknown, object>();

  const stock: FakeJushuitanStock = {
    get: (skuId, place = {}) =>
      rows.get(catalogue.codeOf(skuId))?.levels[siteOf(place)]?.[String(place.warehouse ?? 1)] ?? 0,
    set(skuId, qty, place = {}) {
      const [sku_id, site] = [catalogue.codeOf(skuId), siteOf(place)];
      const { levels = {} } = rows.get(sku_id) ?? {};
      levels[site] = { ...levels[site], [String(place.warehouse ?? 1)]: qty };
      // Put last, so that the rows stay in order of version.
      rows.delete(sku_id);
      rows.set(sku_id, { sku_id, levels, ts: platform.nextVersion(), modified: wallTime(platform.now()) });
    },
    counts: counts.all,
  };

  function query(biz: Biz) {
    const within = windowIn(platform, biz);
    const byVersion = biz.ts !== undefined && fromVersion(platform, biz.ts);
    if (biz.sku_ids !== undefined && typeof biz.sku_ids !== 'string')
      throw new Refusal(140, 'sku_ids 应为字符串');
    const codes = biz.sku_ids?.split(',').map(catalogue.codeOf);
    if (!within && !byVersion && !codes) throw new Refusal(130, '查询条件不能为空');
    if (codes && codes.length > 100) throw new Refusal(130, 'sku_ids 最多 100 个');
    const sitesOf = ({ levels }: Row) =>
      Object.entries(levels).filter(([site]) => !Number(biz.wms_co_id) || site === siteOf(biz));
    const listed = (codes ? [...new Set(codes)].flatMap((code) => rows.get(code) ?? []) : [...rows.values()])
      .filter((row) => (!within || within(row.modified)) && (!byVersion || byVersion(row)))
      .filter((row) => sitesOf(row).length > 0);
    const { datas, ...page } = pageOf(platform, biz, listed, 100, (row) => {
      const { sku_id, ts, modified } = row;
      const totals = Object.entries(COLUMNS).map(([warehouse, column]) => [
        column,
        sitesOf(row).reduce((total, [, levels]) => total + (levels[warehouse] ?? 0), 0),
      ]);
      const idle = { order_lock: 0, pick_lock: 0, virtual_qty: 0, purchase_qty: 0 };
      return withNumbers(platform, {
        sku_id,
        i_id: sku_id,
        ts,
        modified,
        ...idle,
        ...Object.fromEntries(totals),
      });
    });
    return byVersion ? { inventorys: datas, has_next: false } : { inventorys: datas, ...page };
  }

  function linesIn({ so_id, warehouse, items, bin }: Biz): Biz[] {
    if (!so_id || !Array.isArray(items) || !items.length || items.length > 500)
      throw new Refusal(130, 'so_id 必填，items 应有 1 至 500 条');
    if (typeof warehouse !== 'string' || !/^[1-46-8]$/.test(warehouse))
      throw new Refusal(140, 'warehouse 无效');
    if (items.some(({ qty }) => !Number.isInteger(qty))) throw new Refusal(140, 'qty 应为整数');
    if (quirks.managesBins && !bin) throw new Refusal(130, '已开启精细化管理，仓位必填');
    const fault = items.map(catalogue.faultIn).find(Boolean);
    if (fault && quirks.badCountLine === 'fails-count') throw new Refusal(130, fault);
    return items.filter((line) => !catalogue.faultIn(line));
  }

  function upload(biz: Biz) {
    const { so_id, type = 'adjust', is_confirm, remark = null } = biz;
    const first = quirks.repeatedCount !== 'counted-again' && answers.get(so_id);
    if (first && quirks.repeatedCount === 'refused') throw new Refusal(130, '外部单号已存在');
    if (first) return first;
    const items = linesIn(biz).flatMap((line) => {
      const sku_id = catalogue.codeOf(String(line.sku_id));
      const before = stock.get(sku_id, biz);
      const r_qty = Number(line.qty) + (type === 'check' ? 0 : before);
      if (r_qty === before) return [];
      if (is_confirm === true) stock.set(sku_id, r_qty, biz);
      return [{ sku_id, qty: r_qty - before, r_qty }];
    });
    if (!items.length && quirks.idleCount === 'refused') throw new Refusal(130, '盘点数量没有差异');
    const status = is_confirm === true ? 'Confirmed' : 'WaitConfirm';
    const place = { wms_co_id: siteOf(biz), wh_id: String(biz.warehouse) };
    const count =
      items.length > 0 && counts.add({ status, remark: remark as string | null, ...place, items });
    const io_id = count ? count.io_id : quirks.idleCount === 'zero' ? 0 : null;
    const answer = { data: withNumbers(platform, { so_id, io_id, msg: '' }) };
    answers.set(so_id, answer);
    return answer;
  }

  function queryCounts({ io_ids, modified_begin, modified_end, page_index, page_size }: Biz) {
    if (io_ids !== undefined && typeof io_ids !== 'string') throw new Refusal(140, 'io_ids 应为字符串');
    const biz = { io_ids: io_ids?.split(','), modified_begin, modified_end, page_index, page_size };
    return queryDocuments(platform, biz, counts.all(), COUNTS, ({ so_id: _, ts: __, ...count }) => count);
  }

  return { stock, query, upload, queryCounts };
}
