import type { Call, DocumentStatus, StoredDocument, WantedDocument } from '@sync/core';
import { folded } from '../gateway/codes.ts';
import type { Gateway } from '../gateway/gateway.ts';
import { queryAll } from '../gateway/query-all.ts';
import { type JushuitanOtherMovement, OTHER_MOVEMENTS } from '../trade/other-movements.ts';
import { totalsOf } from './movement.ts';

const STATUSES: Record<string, DocumentStatus> = {
  Confirmed: 'audited',
  WaitConfirm: 'saved',
  Confirming: 'submitted',
  OuterConfirming: 'submitted',
  Cancelled: 'voided',
  Delete: 'voided',
};

/** The site that a document belongs to. */
export type Site = string | undefined;

const stored = (key: string, row: JushuitanOtherMovement): StoredDocument<Site> => ({
  key,
  id: row.io_id,
  number: answers(row, { key }) ? key : (row.so_id ?? ''),
  status: STATUSES[row.status] ?? 'submitted',
  content: {
    type: row.type,
    wh_id: row.wh_id ?? undefined,
    wms_co_id: row.wms_co_id,
    items: totalsOf(row.items ?? []),
  },
  extra: row.wms_co_id,
});

const answers = ({ so_id, io_id }: JushuitanOtherMovement, { key, id }: { key: string; id?: string }) =>
  io_id === id || folded(so_id ?? '') === folded(key);

/** Gives the function that finds movements by number, and by id. */
export function movementFinder(gateway: Gateway) {
  // A query with no status may give only confirmed documents. So each other status gets a query of its own, until one
  // with no status has shown it.
  const unseen = new Set(Object.keys(STATUSES).filter((status) => status !== 'Confirmed'));

  return async (wanted: WantedDocument<unknown>[], call: Call): Promise<StoredDocument<Site>[]> => {
    const rows = new Map<string, JushuitanOtherMovement>();
    const missing = () =>
      wanted.filter((document) => ![...rows.values()].some((row) => answers(row, document)));

    async function ask(filter: object, status?: string): Promise<void> {
      for (const row of await queryAll(gateway, OTHER_MOVEMENTS, { ...filter, status }, call)) {
        rows.set(row.io_id, row);
        // Only a query by number counts as proof: one by id may show more statuses, but cannot find an upload whose
        // reply was lost.
        if (!status && 'so_ids' in filter) unseen.delete(row.status);
      }
    }

    await ask({ so_ids: wanted.map(({ key }) => key) });
    const io_ids = missing().flatMap(({ id }) => (id && /^\d+$/.test(id) ? [BigInt(id)] : []));
    if (io_ids.length) await ask({ io_ids });
    for (const status of unseen) {
      const so_ids = missing().map(({ key }) => key);
      if (so_ids.length) await ask({ so_ids }, status);
    }
    return wanted.flatMap((document) =>
      [...rows.values()].filter((row) => answers(row, document)).map((row) => stored(document.key, row)),
    );
  };
}
