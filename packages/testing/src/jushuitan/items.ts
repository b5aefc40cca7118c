import { Refusal } from '../fake/refusal.ts';
import { wallTime } from '../fake/time.ts';
import { type Biz, numeric, type Platform, pageOf, windowIn } from './platform.ts';

/** An item as the fake holds it, under the names that the query uses. Decimals are text. */
export interface FakeJushuitanItem {
  sku_id: string;
  autoid: string;
  i_id: string;
  name?: string | null;
  unit?: string | null;
  enabled: number;
  modified: string;
  [field: string]: unknown;
}

/** The merchant's items, as its staff see and change them. */
export interface FakeJushuitanItems {
  all(): FakeJushuitanItem[];
  get(skuId: string): FakeJushuitanItem | undefined;
  /** Creates or updates an item, and stamps it unless `modified` is given. A new `sku_id` changes its code. */
  save(skuId: string, fields?: Partial<FakeJushuitanItem>): FakeJushuitanItem;
  remove(skuId: string): void;
}

interface Stored {
  item: FakeJushuitanItem;
  savedAt: number;
  /** What queries show until `readLagMs` has passed. */
  before?: FakeJushuitanItem;
}

const DECIMALS = ['sale_price', 'cost_price', 'weight'];

export function createItems(platform: Platform) {
  const { now, quirks } = platform;
  const stored = new Map<string, Stored>();
  const keyOf = (code: string) => (quirks.codesIgnoreCase ? code.toLowerCase() : code);
  const shown = (entry?: Stored) =>
    entry && now() - entry.savedAt < quirks.readLagMs ? entry.before : entry?.item;
  let lastId = 70_000_000;

  const items: FakeJushuitanItems = {
    all: () => Array.from(stored.values(), ({ item }) => item),
    get: (skuId) => stored.get(keyOf(skuId))?.item,
    save(skuId, fields) {
      const old = stored.get(keyOf(skuId));
      const base = old?.item ?? { sku_id: skuId, autoid: String(++lastId), i_id: skuId, enabled: 1 };
      const item = { ...base, modified: wallTime(now()), ...fields };
      items.remove(skuId);
      // An item with an explicit `modified` counts as saved at that time, so it shows without the read lag.
      const savedAt = fields?.modified ? Number.NEGATIVE_INFINITY : now();
      stored.set(keyOf(item.sku_id), { item, savedAt, before: shown(old) });
      return item;
    },
    remove: (skuId) => void stored.delete(keyOf(skuId)),
  };

  function view(item: FakeJushuitanItem): object {
    const numbers = ['autoid', 'enabled', ...DECIMALS].filter((field) => item[field]);
    return {
      ...item,
      ...Object.fromEntries(numbers.map((field) => [field, numeric(platform, String(item[field]))])),
    };
  }

  function query(biz: Biz) {
    const within = windowIn(platform, biz);
    if (biz.sku_ids !== undefined && typeof biz.sku_ids !== 'string')
      throw new Refusal(140, 'sku_ids 应为字符串');
    const codes = biz.sku_ids?.split(',');
    if (!within && !codes) throw new Refusal(130, '商品编码与修改时间不能同时为空');
    if (codes && codes.length > 20) throw new Refusal(130, 'sku_ids 最多 20 个');
    const entries = codes ? [...new Set(codes.map((code) => stored.get(keyOf(code))))] : [...stored.values()];
    const rows = entries
      .flatMap((entry) => shown(entry) ?? [])
      .filter(
        ({ modified, enabled }) =>
          (!within || within(modified)) && !(quirks.queryHidesDisabled && enabled < 0),
      )
      .sort((a, b) => Number(a.modified > b.modified) - Number(a.modified < b.modified));
    return pageOf(platform, biz, rows, 100, view);
  }

  return { items, query };
}
