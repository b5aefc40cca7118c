import type { Call } from '@sync/core';
import { answersTo, askByCode, folded, hasComma } from '../gateway/codes.ts';
import type { Gateway } from '../gateway/gateway.ts';
import { ITEMS_PER_PAGE, type JushuitanItem, queryItems } from '../sources/items.ts';

const IDS_PER_QUERY = 20;
// Below this, asking by id costs no more than the three requests of a search by time.
const FEW = 3 * IDS_PER_QUERY;

/** How long a write is given to become readable. The real lag is not known. */
export const LAG_MS = 2500;

const itemsByCode = (gateway: Gateway, codes: readonly string[], call: Call) =>
  askByCode(codes, IDS_PER_QUERY, (sku_ids) => queryItems(gateway, { sku_ids }, call));

/** Finds the items that Jushuitan takes these codes for. */
export const findItems = async (gateway: Gateway, codes: readonly string[], call: Call) =>
  answersTo(codes, await itemsByCode(gateway, codes, call));

/** Finds items that have just been saved. One that Jushuitan holds under another letter case is found too. */
export async function findSaved(gateway: Gateway, codes: readonly string[], call: Call) {
  const exact = new Map<string, JushuitanItem>();
  const unseen = () => codes.filter((code) => !exact.has(code));

  async function query(filter: object) {
    const page = await queryItems(gateway, filter, call);
    for (const item of page.datas) exact.set(item.sku_id, item);
    return page;
  }

  /**
   * Searches the recently modified items from the last page back, where new writes are. A page holds five times as many
   * as a query by id.
   */
  async function searchRecent(worthAPage: () => boolean): Promise<void> {
    const window = gateway.modifiedLately(0);
    const last = Math.ceil(((await query(window)).data_count ?? 0) / ITEMS_PER_PAGE);
    for (let page = last; page > 1 && worthAPage(); page--) {
      const before = unseen().length;
      await query({ ...window, page_index: page });
      if (page < last && before - unseen().length < IDS_PER_QUERY) return;
    }
  }

  if (codes.length > FEW || codes.some(hasComma)) {
    await searchRecent(() => unseen().length > IDS_PER_QUERY || unseen().some(hasComma));
  }
  const asked = await itemsByCode(gateway, unseen(), call);
  for (const item of asked) exact.set(item.sku_id, item);
  const alike = new Map(asked.map((item) => [folded(item.sku_id), item]));
  return (code: string): JushuitanItem | undefined => exact.get(code) ?? alike.get(folded(code));
}
