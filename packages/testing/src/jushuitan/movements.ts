import { Refusal } from '../fake/refusal.ts';
import { createDocuments, type FakeJushuitanDocument, inStatus, queryDocuments } from './documents.ts';
import { type Biz, type Platform, withNumbers } from './platform.ts';
import { type Catalogue, type FakeJushuitanStock, siteOf } from './stock.ts';

/** An "other in or out" document as the fake holds it. `so_id` is its uploader's `external_id`. */
export interface FakeJushuitanMovement extends FakeJushuitanDocument {
  type: '其它出库' | '其它进仓' | '其它退货';
  wh_id: string;
  remark: string | null;
  items: { sku_id: string; qty: string | number; [field: string]: unknown }[];
}

const QUERY = { byDate: 2, idFilters: ['io_ids', 'so_ids'], mostIds: 50 };
const [VOID, CONFIRM] = ['3', '4'];

/** Other in and out documents. Those that the API confirms or voids move the stock. */
export function createMovements(platform: Platform, catalogue: Catalogue, stock: FakeJushuitanStock) {
  const { quirks } = platform;
  const movements = createDocuments<FakeJushuitanMovement>(platform, (fields) => ({
    type: '其它出库',
    wh_id: '1',
    remark: null,
    ...fields,
    items: (fields.items ?? [{ sku_id: 'SP00001', qty: '1' }]).map((line) => ({
      ioi_id: platform.nextId(),
      name: line.sku_id,
      cost_price: null,
      cost_amount: null,
      ...line,
    })),
  }));

  function book({ type, wms_co_id, wh_id, items }: FakeJushuitanMovement, times: 1 | -1): void {
    const place = { wms_co_id, warehouse: wh_id };
    const sign = type === '其它出库' ? -times : times;
    for (const { sku_id, qty } of items)
      stock.set(sku_id, stock.get(sku_id, place) + sign * Number(qty), place);
  }

  function query(biz: Biz) {
    if (biz.start_ts !== undefined && (biz.status ?? biz.types ?? biz.wms_co_id) !== undefined)
      throw new Refusal(130, 'start_ts 只能与分页条件共用');
    const listed = inStatus(platform, biz, movements.all());
    return queryDocuments(platform, biz, listed, QUERY);
  }

  function linesIn({ external_id, type, is_confirm, items, remark, warehouse = 1 }: Biz) {
    if (!external_id || (type !== 'in' && type !== 'out') || typeof is_confirm !== 'boolean')
      throw new Refusal(130, 'external_id、type 和 is_confirm 必填');
    if (!Array.isArray(items) || !items.length || items.length > 1000)
      throw new Refusal(130, 'items 应有 1 至 1000 条');
    if (!Number.isInteger(warehouse) || items.some(({ qty }) => !Number.isInteger(qty)))
      throw new Refusal(140, 'warehouse 和 qty 应为整数');
    if (remark === '' || items.some(({ qty }) => qty <= 0))
      throw new Refusal(130, '备注不能为空，数量必须大于 0');
    if (quirks.managesBins) throw new Refusal(130, '已经开通了精细仓位库存管理，当前功能禁用');
    const fault = items.map(catalogue.faultIn).find(Boolean);
    if (fault) throw new Refusal(130, fault);
    return items.map((line) => ({ ...line, sku_id: catalogue.codeOf(line.sku_id) }));
  }

  function upload(biz: Biz) {
    const { external_id, type, is_confirm, is_return = true, remark = null, warehouse = 1 } = biz;
    const items = linesIn(biz);
    if (quirks.repeatedMovement === 'refused' && movements.all().some(({ so_id }) => so_id === external_id))
      throw new Refusal(130, '外部单号已存在');
    const movement = movements.add({
      so_id: String(external_id),
      type: type === 'out' ? '其它出库' : is_return ? '其它退货' : '其它进仓',
      status: is_confirm ? 'Confirmed' : 'WaitConfirm',
      wms_co_id: siteOf(biz),
      wh_id: String(warehouse),
      remark: remark as string | null,
      items,
    });
    if (is_confirm) book(movement, 1);
    return { data: withNumbers(platform, { io_id: movement.io_id, external_id }) };
  }

  function changeStatus(biz: Biz): void {
    const { io_ids, operate_type = VOID } = biz;
    if (!Array.isArray(io_ids) || io_ids.length > 20) throw new Refusal(140, 'io_ids 应为最多 20 项的数组');
    for (const id of io_ids) {
      const movement = movements
        .all()
        .find((each) => each.io_id === String(id) && each.wms_co_id === siteOf(biz));
      if (!movement || ['Cancelled', 'Delete'].includes(movement.status))
        throw new Refusal(130, '单据不存在或已作废');
      const inEffect = movement.status === 'Confirmed';
      if (operate_type !== VOID && (operate_type !== CONFIRM || inEffect))
        throw new Refusal(130, '不能执行此操作');
      if (inEffect || operate_type === CONFIRM) book(movement, inEffect ? -1 : 1);
      const voided = inEffect ? 'Cancelled' : 'Delete';
      movements.edit(movement.io_id, { status: operate_type === CONFIRM ? 'Confirmed' : voided });
    }
  }

  return { movements, query, upload, changeStatus };
}
