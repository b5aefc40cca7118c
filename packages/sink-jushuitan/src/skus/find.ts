import type { Call } from '@sync/core';
import type { Gateway } from '../gateway/gateway.ts';
import { ITEMS_PER_PAGE, type JushuitanItem, queryItems } from '../sources/items.ts';

const IDS_PER_QUERY = 20;
// Below this, asking by id costs no more than the three requests of a search by time.
const FEW = 3 * IDS_PER_QUERY;
// Jushuitan refuses a clock that is further than ten minutes from its own.
const RECENT_MS = 11 * 60_000;

/** A code as a database that ignores case and padding would compare it. */
const folded = (code: string): string => code.trim().toLowerCase();

/** Finds items by code. One that Jushuitan holds under another letter case is found too. */
export async function findItems(gateway: Gateway, codes: readonly string[], call: Call) {
  const exact = new Map<string, JushuitanItem>();
  const alike = new Map<string, JushuitanItem>();
  const unseen = () => codes.filter((code) => !exact.has(code));

  async function query(filter: object) {
    const page = await queryItems(gateway, filter, call);
    for (const item of page.datas) {
      exact.set(item.sku_id, item);
      alike.set(folded(item.sku_id), item);
    }
    return page;
  }

  /** Items that were just saved end the list by time, which gives five times as many a request as a query by id. */
  async function searchRecent(worthAPage: () => boolean): Promise<void> {
    const now = gateway.clock.now();
    const window = gateway.modifiedIn({ since: new Date(now - RECENT_MS), until: new Date(now + RECENT_MS) });
    const last = Math.ceil(((await query(window)).data_count ?? 0) / ITEMS_PER_PAGE);
    for (let page = last; page > 1 && worthAPage(); page--) {
      const before = unseen().length;
      await query({ ...window, page_index: page });
      if (page < last && before - unseen().length < IDS_PER_QUERY) return;
    }
  }

  // Ids are joined with commas, so a code that holds one can only be searched for.
  const hasComma = (code: string) => code.includes(',');
  if (codes.length > FEW || codes.some(hasComma)) {
    await searchRecent(() => unseen().length > IDS_PER_QUERY || unseen().some(hasComma));
  }
  const left = unseen().filter((code) => !hasComma(code));
  const queries = [];
  while (left.length) queries.push(query({ sku_ids: left.splice(0, IDS_PER_QUERY).join(',') }));
  await Promise.all(queries);
  return (code: string): JushuitanItem | undefined => exact.get(code) ?? alike.get(folded(code));
}
