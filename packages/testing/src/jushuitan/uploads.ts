import { Refusal } from '../fake/refusal.ts';
import type { FakeJushuitanItems } from './items.ts';
import { type Biz, ItemsRefusal, type Platform } from './platform.ts';

/** Gives the reason for refusing an uploaded item, or nothing to let it pass. */
export type ItemRule = (item: Readonly<Biz>) => string | false | undefined;

interface UploadApi {
  mostItems: number;
  required: string[];
  /** The type of each field that is not text. */
  types: Record<string, string>;
  /** The stored name of each field that this API calls something else. */
  storedAs: Record<string, string>;
}

const SHARED_TYPES = {
  enabled: 'number',
  shelf_life: 'number',
  batch_enabled: 'boolean',
  is_series_number: 'boolean',
};
const OLDER: UploadApi = {
  mostItems: 200,
  required: ['sku_id', 'i_id', 'name'],
  types: { ...SHARED_TYPES, s_price: 'decimal', c_price: 'decimal', weight: 'decimal' },
  storedAs: { c_name: 'category', s_price: 'sale_price', c_price: 'cost_price' },
};
const SUCCESSOR: UploadApi = {
  mostItems: 500,
  required: ['sku_id', 'i_id'],
  types: SHARED_TYPES,
  storedAs: {},
};
const LONGEST: Record<string, number> = { sku_id: 64, i_id: 64, name: 100, unit: 20, properties_value: 100 };

// A number too long for a double has been parsed as text.
const fits = (value: unknown, type = 'string') =>
  type === 'decimal'
    ? typeof value === 'number' || /^[-.\d]{16,}$/.test(String(value))
    : typeof value === type;

/** The two APIs that create or update items. */
export function createUploads({ quirks }: Platform, items: FakeJushuitanItems, rules: Set<ItemRule>) {
  function faultIn(item: Biz, api: UploadApi): string | undefined {
    const missing = api.required.find((field) => !String(item[field] ?? '').trim());
    if (missing) return `${missing} 不能为空`;
    for (const [field, value] of Object.entries(item)) {
      const blank = value === null || (value === '' && api === SUCCESSOR);
      if (blank && quirks.blanks === 'refuse') return `${field} 不能为空`;
      if (quirks.longText === 'refuse' && String(value).length > (LONGEST[field] ?? Infinity))
        return `${field} 过长`;
    }
    return [...rules].map((rule) => rule(item)).find(Boolean) || undefined;
  }

  function save(item: Biz, api: UploadApi): void {
    const fields: Biz = {};
    for (const [field, value] of Object.entries(item)) {
      if (quirks.blanks === 'keep' && (value === null || (value === '' && api === SUCCESSOR))) continue;
      const isText = value !== null && (typeof value === 'string' || api.types[field] === 'decimal');
      fields[api.storedAs[field] ?? field] = isText ? String(value).slice(0, LONGEST[field]) : value;
    }
    const { sku_id, unit, shelf_life, ...updatable } = fields;
    const frozen = api === OLDER && !quirks.uploadChangesUnit && items.get(String(sku_id));
    items.save(
      String(sku_id),
      frozen ? updatable : { ...fields, sku_id: items.get(String(sku_id))?.sku_id ?? String(sku_id) },
    );
  }

  function listIn(biz: Biz, api: UploadApi): Biz[] {
    const list = biz.items;
    if (!Array.isArray(list) || !list.length || list.length > api.mostItems) {
      throw new Refusal(130, `items 应有 1 至 ${api.mostItems} 条`);
    }
    for (const [field, value] of list.flatMap((item) => Object.entries(item))) {
      if (value !== null && !fits(value, api.types[field])) throw new Refusal(140, `${field} 类型不正确`);
    }
    return list;
  }

  /** Saves what it can, and gives each item with its fault, if it has one. */
  function take(biz: Biz, api: UploadApi) {
    const seen = new Set<unknown>();
    const judged = listIn(biz, api).map((item) => {
      const repeated = seen.size === seen.add(item.sku_id).size;
      if (repeated && quirks.repeatedCode === 'refuse') throw new Refusal(170, '商品编码重复');
      const exists = api === SUCCESSOR && biz.is_update === false && items.get(String(item.sku_id));
      return {
        item,
        fault: exists ? '商品已存在' : faultIn(item, api),
        skipped: repeated && quirks.repeatedCode === 'first',
      };
    });
    const firstFault = judged.find(({ fault }) => fault)?.fault;
    if (firstFault && quirks.badItemFails === 'call') throw new Refusal(130, firstFault);
    if (firstFault && quirks.badItemFails === 'call-with-reasons') {
      const failed = judged.filter(({ fault }) => fault);
      throw new ItemsRefusal(
        failed.map(({ item, fault }) => ({ sku_id: item.sku_id, is_success: false, msg: fault })),
      );
    }
    for (const { item, fault, skipped } of judged) {
      if (fault && quirks.badItemFails === 'rest-of-call') throw new Refusal(160, fault);
      if (!fault && !skipped) save(item, api);
    }
    return quirks.givesVerdicts ? judged : undefined;
  }

  return {
    upload: (biz: Biz) => ({
      datas:
        take(biz, OLDER)?.map(({ item, fault }) => ({
          sku_id: item.sku_id,
          is_success: quirks.looseTypes ? String(!fault) : !fault,
          msg: fault ?? '上传/更新成功',
        })) ?? null,
    }),
    batchUpload: (biz: Biz) =>
      take(biz, SUCCESSOR)?.flatMap(({ item, fault }) =>
        fault ? [{ sku_id: item.sku_id, message: fault }] : [],
      ) ?? null,
  };
}
