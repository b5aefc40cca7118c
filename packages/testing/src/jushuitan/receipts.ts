import type { Random } from '../fake/random.ts';
import { createDocuments, type FakeJushuitanDocument, queryDocuments } from './documents.ts';
import type { Biz, Platform } from './platform.ts';

/** A purchase receipt as the fake holds it. */
export interface FakeJushuitanReceipt extends FakeJushuitanDocument {
  po_id: string;
  supplier_name: string;
  warehouse: string;
  items: { ioi_id: string; sku_id: string; name: string; unit: string; qty: string; cost_price: string }[];
}

const QUERY = { byDate: 2, idFilters: ['po_ids', 'io_ids', 'so_ids'], mostIds: 30 };

export function createReceipts(platform: Platform, random: Random) {
  const line = () => ({
    ioi_id: platform.nextId(),
    sku_id: `SP${String(random.int(1, 999)).padStart(5, '0')}`,
    name: random.pick(['六角螺栓', '平垫圈', '深沟球轴承']),
    unit: '个',
    qty: String(random.int(1, 500)),
    cost_price: String(random.int(1, 9999) / 100),
  });

  const receipts = createDocuments<FakeJushuitanReceipt>(platform, (fields) => ({
    po_id: String(random.int(100_000, 999_999)),
    supplier_name: random.pick(['华东五金', '南方轴承', '永固紧固件']),
    warehouse: '主仓',
    items: Array.from({ length: random.int(1, 3) }, line),
    ...fields,
    so_id: fields.so_id ?? `SL-${fields.io_id}`,
  }));

  function query(biz: Biz) {
    const statuses = Array.isArray(biz.statuss) ? biz.statuss : ['Confirmed'];
    const listed = receipts.all().filter(({ status }) => statuses.includes(status));
    return queryDocuments(platform, biz, listed, QUERY);
  }

  return { receipts, query };
}
