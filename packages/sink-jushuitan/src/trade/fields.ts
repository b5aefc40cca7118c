import { field } from '../sources/fields.ts';

/** The fields of every trade document. */
export const documentShape = {
  /** Unique within its kind of document, so prefix it by kind in a number that you make of it. */
  io_id: field.key('出入库单号'),
  /** The order's number in its shop, or an uploader's `external_id`. Some marketplaces withhold it. */
  so_id: field.extra,
  status: field.givenText('状态'),
  io_date: field.ownDate('出入库时间'),
  wms_co_id: field.givenId('分仓编号'),
  modified: field.date('修改时间'),
  ts: field.version('行版本号'),
};

/** The fields of every line. */
export const lineShape = {
  ioi_id: field.givenId('子单号'),
  sku_id: field.givenText('商品编码'),
  name: field.text('商品名称'),
  qty: field.quantity('数量'),
};
