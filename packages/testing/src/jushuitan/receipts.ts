import type { Random } from '../fake/random.ts';
import { Refusal } from '../fake/refusal.ts';
import { wallTime } from '../fake/time.ts';
import { type Biz, numeric, type Platform, pageOf, windowIn } from './platform.ts';

/** A purchase receipt as the fake holds it. Ids and decimals are text. */
export interface FakeJushuitanReceipt {
  io_id: string;
  po_id: string;
  so_id: string;
  status: string;
  io_date: string;
  modified: string;
  supplier_name: string;
  warehouse: string;
  wms_co_id: string;
  ts: string;
  items: { ioi_id: string; sku_id: string; name: string; unit: string; qty: string; cost_price: string }[];
}

/** The merchant's purchase receipts. Every change gives a receipt a new `ts`, and stamps it, unless they are given. */
export interface FakeJushuitanReceipts {
  all(): FakeJushuitanReceipt[];
  add(fields?: Partial<FakeJushuitanReceipt>): FakeJushuitanReceipt;
  edit(ioId: string, fields: Partial<FakeJushuitanReceipt>): FakeJushuitanReceipt;
  remove(ioId: string): void;
}

const ID_FILTERS = { po_ids: 'po_id', io_ids: 'io_id', so_ids: 'so_id' } as const;

export function createReceipts(platform: Platform, random: Random) {
  const stored = new Map<string, FakeJushuitanReceipt>();
  let lastId = 5_000_000;
  // Past 2^53, where a client that rounds would skip rows.
  let lastTs = 9_100_000_000_000_000n;

  function put(
    receipt: Omit<FakeJushuitanReceipt, 'ts' | 'modified'>,
    fields?: Partial<FakeJushuitanReceipt>,
  ) {
    const stamped = { ...receipt, ts: String(++lastTs), modified: wallTime(platform.now()), ...fields };
    stored.set(stamped.io_id, stamped);
    return stamped;
  }

  const line = () => ({
    ioi_id: String(++lastId),
    sku_id: `SP${String(random.int(1, 999)).padStart(5, '0')}`,
    name: random.pick(['六角螺栓', '平垫圈', '深沟球轴承']),
    unit: '个',
    qty: String(random.int(1, 500)),
    cost_price: String(random.int(1, 9999) / 100),
  });

  const receipts: FakeJushuitanReceipts = {
    all: () => [...stored.values()],
    add: (fields) =>
      put(
        {
          io_id: String(++lastId),
          po_id: String(random.int(100_000, 999_999)),
          so_id: `SL-${lastId}`,
          status: 'Confirmed',
          io_date: fields?.modified ?? wallTime(platform.now()),
          supplier_name: random.pick(['华东五金', '南方轴承', '永固紧固件']),
          warehouse: '主仓',
          wms_co_id: '10001',
          items: Array.from({ length: random.int(1, 3) }, line),
        },
        fields,
      ),
    edit(ioId, fields) {
      const receipt = stored.get(ioId);
      if (!receipt) throw new RangeError(`There is no receipt ${ioId}.`);
      return put(receipt, fields);
    },
    remove: (ioId) => void stored.delete(ioId),
  };

  const bare = (digits: string) => numeric(platform, digits);
  const view = (receipt: FakeJushuitanReceipt) => ({
    ...receipt,
    io_id: bare(receipt.io_id),
    po_id: bare(receipt.po_id),
    wms_co_id: bare(receipt.wms_co_id),
    ts: bare(receipt.ts),
    items: receipt.items.map((item) => ({
      ...item,
      ioi_id: bare(item.ioi_id),
      qty: bare(item.qty),
      cost_price: bare(item.cost_price),
    })),
  });

  function query(biz: Biz) {
    const within = windowIn(platform, biz);
    const tests: ((receipt: FakeJushuitanReceipt) => boolean)[] = [];
    if (within) tests.push((receipt) => within(biz.date_type === 2 ? receipt.io_date : receipt.modified));
    if (biz.start_ts !== undefined) {
      if (within) throw new Refusal(130, 'start_ts 不能与时间条件同时使用');
      const from = BigInt(String(biz.start_ts)) + (platform.quirks.startTs === 'inclusive' ? 0n : 1n);
      tests.push(({ ts }) => BigInt(ts) >= from);
    }
    for (const [filter, field] of Object.entries(ID_FILTERS)) {
      const ids = biz[filter];
      if (ids === undefined) continue;
      if (!Array.isArray(ids) || ids.length > 30) throw new Refusal(140, `${filter} 应为最多 30 项的数组`);
      tests.push((receipt) => ids.map(String).includes(receipt[field]));
    }
    if (!tests.length) throw new Refusal(130, '查询条件不能为空');
    const statuses = Array.isArray(biz.statuss) ? biz.statuss : ['Confirmed'];
    const rows = receipts
      .all()
      .filter((receipt) => statuses.includes(receipt.status) && tests.every((test) => test(receipt)))
      .sort((a, b) => Number(BigInt(a.ts) - BigInt(b.ts)));
    return pageOf(platform, biz, rows, 50, view);
  }

  return { receipts, query };
}
