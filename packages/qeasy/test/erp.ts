import { createSync, memoryStore } from '@sync/core';
import { createKingdeeCloud, createKingdeeKapi } from '@sync/kingdee-cloud';
import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { fakeKingdeeCloud, fakeKingdeeKapi, fakeYxc, virtualClock } from '@sync/testing';
import { fromQeasy } from '../src/index.ts';

/** The three fake systems, and a store that outlasts each import. */
export function erp() {
  const clock = virtualClock();
  const store = memoryStore();
  const fakes = {
    yxc: fakeYxc({ clock, materials: 30 }),
    k3: fakeKingdeeCloud({ clock }),
    kapi: fakeKingdeeKapi({ clock }),
  };
  const clients = {
    yxc: createKingdeeYxc(fakes.yxc.options),
    k3: createKingdeeCloud(fakes.k3.options),
    kapi: createKingdeeKapi(fakes.kapi.options),
  };
  const define = (api, source, options = {}) =>
    fromQeasy({ name: 'imported', source, client: clients[api], ...options });

  async function stage(strategy, runOptions = {}) {
    const sync = createSync({ store, strategies: [strategy], clock });
    await clock.advance(60_000);
    const report = await clock.run(sync.run(strategy, runOptions));
    const dataset = sync.dataset(strategy);
    const records = [];
    for await (const record of dataset.scan()) records.push(record);
    return { report, records, dataset, sync };
  }

  return { ...fakes, clock, store, define, stage };
}
