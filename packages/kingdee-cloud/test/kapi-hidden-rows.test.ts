import { createSync, defineStrategy, memoryStore, timeWindow } from '@sync/core';
import { describe, expect, test } from 'vitest';
import { MINUTE_MS, site } from './kapi-site.ts';

describe.each([
  ['always read whole', { changedAt: false }],
  ['incremental', {}],
  ['read in windows', { cursor: timeWindow({ earliest: new Date('2020-01-01') }) }],
])('a list that is %s', (_, options) => {
  /** Fifty bills, of which five are not audited, after a first run. Each run is a new process's. */
  async function loaded() {
    const { fake, kapi, clock } = site({ salesOrders: 50 });
    const store = memoryStore();
    function run(request, filter) {
      const strategies = [defineStrategy({ name: 'copy', source: kapi.salesOrders({ ...options, filter }) })];
      const sync = createSync({ store, clock, strategies });
      const work = async () => {
        await clock.sleep(MINUTE_MS);
        const { error } = await sync.run('copy', request).catch((error) => ({ error }));
        return { error, count: await sync.dataset('copy').count() };
      };
      return clock.run(work());
    }
    await run();
    return { orders: fake.salesOrders, run };
  }
  const full = { mode: 'full' };

  test("keeps the rows that a new filter of the API's hides, until their delete is allowed", async () => {
    const { orders, run } = await loaded();
    orders.fixedFilter = { billstatus: 'C' };
    const held = { code: 'MASS_DELETE', message: expect.stringContaining("[billstatus = 'C']") };
    expect(await run(full)).toMatchObject({ error: held, count: 50 });
    orders.add({ billstatus: 'C' });
    expect((await run()).count).toBe(51);
    expect(await run(full)).toMatchObject({ error: held, count: 51 });
    expect(await run({ allowMassDelete: 5 })).toEqual({ count: 46 });
    orders.remove(orders.ids()[0]);
    expect(await run(full)).toEqual({ count: 45 });
  });

  test('goes on as before once that filter is taken out', async () => {
    const { orders, run } = await loaded();
    orders.fixedFilter = { billstatus: 'C' };
    await run(full);
    orders.fixedFilter = {};
    orders.remove(orders.ids()[0]);
    expect(await run(full)).toEqual({ count: 49 });
  });

  test('follows a new filter of its own', async () => {
    const { run } = await loaded();
    expect(await run(full, { billstatus: 'C' })).toEqual({ count: 45 });
  });
});
