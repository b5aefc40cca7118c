import { MAIN_SITE } from './documents.ts';
import { type Biz, type Platform, pageOf, withNumbers } from './platform.ts';

/** A shop as the fake holds it. One with `enabled: false` is not listed. */
export interface FakeJushuitanShop {
  shop_id: string;
  shop_name: string;
  shop_site: string;
  enabled?: boolean;
}

/** A site, which holds several warehouses. One with `enabled: false` is not listed. */
export interface FakeJushuitanWarehouse {
  wms_co_id: string;
  name: string;
  is_main: boolean;
  enabled?: boolean;
}

/** The merchant's shops and sites. */
export function createDirectory(platform: Platform) {
  const shops: FakeJushuitanShop[] = [
    { shop_id: '11', shop_name: '自营商城', shop_site: '商家自有商城' },
    { shop_id: '12', shop_name: '天猫旗舰店', shop_site: '淘宝天猫' },
    { shop_id: '13', shop_name: '京东旗舰店', shop_site: '京东商城' },
  ];
  const warehouses: FakeJushuitanWarehouse[] = [
    { wms_co_id: MAIN_SITE, name: '主仓', is_main: true },
    { wms_co_id: '10002', name: '华南分仓', is_main: false },
  ];
  const list = (rows: { enabled?: boolean }[], mostRows: number) => (biz: Biz) =>
    pageOf(
      platform,
      biz,
      rows.filter(({ enabled = true }) => enabled),
      mostRows,
      ({ enabled: _, ...row }) => withNumbers(platform, row),
    );
  return { shops, warehouses, queryShops: list(shops, 100), queryWarehouses: list(warehouses, 30) };
}
