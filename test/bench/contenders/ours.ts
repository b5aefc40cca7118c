import { defineStrategy } from '@sync/core';
import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { timed } from '../harness/timed.ts';
import type { YxcSite } from '../servers/yxc.ts';
import { withSync } from './store.ts';

/** A full run of YXC materials, from signing in to closing. All is at its default, unless the quota is lifted. */
export function ours({ site, database, ...quota }: { site: YxcSite; database: string; rateLimit?: false }) {
  const source = createKingdeeYxc({ ...site, ...quota }).materials();
  const materials = defineStrategy({ name: 'materials', source });
  return withSync(database, [materials], (sync) =>
    timed(() => sync.run(materials, { mode: 'full' }).finally(() => sync.close())),
  );
}
