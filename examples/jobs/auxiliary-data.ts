// Job 3: the ERP's drop-down lists, read once a night and shared by every strategy that needs a label.
import { defineStrategy, fromRecords } from '@sync/core';
import type { Erp } from '../erp.ts';
import { runIfMain } from '../run-if-main.ts';

// These stand for the host's own tables, which hold the ERP's codes.
const SHOPS = [
  { id: 'hangzhou', region: '01' },
  { id: 'chengdu', region: '02' },
];
const LISTINGS = [
  { id: 'L-1', colour: '01', channel: '02' },
  { id: 'L-2', colour: '03', channel: '01' },
];

export function auxiliaryJob({ cloud }: Pick<Erp, 'cloud'>) {
  const auxiliary = defineStrategy({
    name: 'auxiliary',
    source: cloud.auxiliaryData(),
    schedule: { full: '34 3 * * *' },
  });
  // Both run at noon for their own tables' sake, and whenever the lists change.
  const shops = defineStrategy({
    name: 'shops',
    source: { ...fromRecords(() => SHOPS, { key: (shop) => shop.id }), timeZone: 'Asia/Shanghai' },
    dependsOn: [auxiliary],
    map: async (shop, { lookup }) => ({
      ...shop,
      region_name: (await lookup.optional(auxiliary, ['Region', shop.region]))?.FDataValue ?? null,
    }),
    schedule: '0 12 * * *',
  });
  const listings = defineStrategy({
    name: 'listings',
    source: { ...fromRecords(() => LISTINGS, { key: (listing) => listing.id }), timeZone: 'Asia/Shanghai' },
    dependsOn: [auxiliary],
    map: async (listing, { lookup }) => ({
      ...listing,
      colour_name: (await lookup.optional(auxiliary, ['Colour', listing.colour]))?.FDataValue ?? null,
      channel_name: (await lookup.optional(auxiliary, ['Channel', listing.channel]))?.FDataValue ?? null,
    }),
    schedule: '0 12 * * *',
  });
  return { auxiliary, shops, listings };
}

await runIfMain(import.meta, auxiliaryJob, async (sync, { listings }) => {
  console.log(await sync.dataset(listings).get('L-1'));
});
