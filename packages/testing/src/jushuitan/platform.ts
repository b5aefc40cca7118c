import { rawNumber } from '../fake/json.ts';
import { Refusal } from '../fake/refusal.ts';
import { DAY_MS } from '../fake/time.ts';
import type { JushuitanQuirks } from './quirks.ts';

/** What every part of the fake shares. */
export interface Platform {
  now(): number;
  quirks: JushuitanQuirks;
  nextId(): string;
  nextVersion(): string;
}

export function createPlatform(now: () => number, quirks: JushuitanQuirks): Platform {
  let lastId = 5_000_000;
  // Past 2^53, where a client that rounds would skip rows.
  let lastVersion = 9_100_000_000_000_000n;
  return { now, quirks, nextId: () => String(++lastId), nextVersion: () => String(++lastVersion) };
}

/** A refusal that gives its reasons item by item. */
export class ItemsRefusal extends Refusal {
  readonly datas: object[];

  constructor(datas: object[]) {
    super(160, '保存失败');
    this.datas = datas;
  }
}

/** A call's arguments. */
export type Biz = Record<string, unknown>;

const WALL_TIME = /^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d$/;

/** Digits as a bare number, or as text under the `looseTypes` quirk. */
export const numeric = ({ quirks }: Platform, digits: string | number) =>
  quirks.looseTypes ? String(digits) : rawNumber(digits);

const NUMBER_FIELD = /^(ts|freight|(io|ioi|o|po|as|shop|wh|wms_co)_id)$|(qty|price|amount)$/;

/** A row and its lines as they are sent, with ids, quantities and money as numbers. */
export const withNumbers = (platform: Platform, row: object): object =>
  Object.fromEntries(
    Object.entries(row).map(([name, value]) => {
      if (name === 'items') return [name, value.map((line: object) => withNumbers(platform, line))];
      return [
        name,
        NUMBER_FIELD.test(name) && value != null && value !== '' ? numeric(platform, value) : value,
      ];
    }),
  );

/** A filter for the rows from the version (`ts`) that a call asks for. */
export function fromVersion({ quirks }: Platform, bound: unknown) {
  const from = BigInt(String(bound)) + (quirks.startTs === 'inclusive' ? 0n : 1n);
  return ({ ts }: { ts: string }) => BigInt(ts) >= from;
}

/** The test for a call's time window, if it has one. */
export function windowIn({ quirks }: Platform, biz: Biz): ((stamp: string) => boolean) | undefined {
  if (biz.modified_begin === undefined && biz.modified_end === undefined) return undefined;
  const [begin, end] = [String(biz.modified_begin), String(biz.modified_end)];
  if (!WALL_TIME.test(begin) || !WALL_TIME.test(end))
    throw new Refusal(130, '修改起始时间和结束时间必须同时存在');
  const spanMs = Date.parse(`${end}Z`) - Date.parse(`${begin}Z`);
  const inclusive = quirks.bounds === 'inclusive';
  if (spanMs > 7 * DAY_MS - (inclusive ? 0 : 1))
    throw new Refusal(inclusive ? 130 : 170, '时间间隔不能超过七天');
  return (stamp) => (inclusive ? stamp >= begin && stamp <= end : stamp > begin && stamp < end);
}

/** The `data` of a paged reply. */
export function pageOf<Row>(
  platform: Platform,
  biz: Biz,
  rows: Row[],
  mostRows: number,
  view: (row: Row) => object,
) {
  const page_index = Number(biz.page_index ?? 1);
  const page_size = Number(biz.page_size ?? 30);
  if (!(page_index >= 1 && page_size >= 1 && page_size <= mostRows))
    throw new Refusal(130, '分页参数超出范围');
  const datas = rows.slice((page_index - 1) * page_size, page_index * page_size).map(view);
  const counted = biz.is_get_total === false ? 0 : rows.length;
  const hasNext = page_index * page_size < rows.length;
  const loose = platform.quirks.looseTypes;
  return {
    datas: loose && !datas.length ? null : datas,
    page_index,
    page_size,
    data_count: numeric(platform, counted),
    page_count: numeric(platform, Math.ceil(counted / page_size)),
    has_next: loose ? String(hasNext) : hasNext,
  };
}
