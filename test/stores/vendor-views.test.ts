import { createSync, defineStrategy, linesOf } from '@sync/core';
import { createKingdeeCloud } from '@sync/kingdee-cloud';
import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { fakeKingdeeCloud, fakeYxc } from '@sync/testing';
import { describe, expect, onTestFinished, test } from 'vitest';
import { databaseKinds, query, useDatabases, useStore } from '../servers/index.ts';

describe.each(databaseKinds)("an analyst's first queries on views in %s", (kind) => {
  const databases = useDatabases(kind);
  const it = test.runIf(databases.available);
  const quoted = (name) => (kind === 'mysql' ? name : `"${name}"`);

  /** Runs the strategies, and gives a function that reads a query's values. */
  async function load(...strategies) {
    const url = await databases.create();
    const sync = createSync({ store: useStore(url), strategies });
    onTestFinished(() => sync.close());
    for (const strategy of strategies) await sync.run(strategy);
    return async (sql) => (await query(url, sql)).flatMap(Object.values);
  }

  it("find K3's largest quantity after a map and in lines, and the month of a date", async () => {
    const fake = fakeKingdeeCloud({ records: { STK_Inventory: 0, SAL_SaleOrder: 0 } });
    for (const qty of [92, 499]) fake.form('STK_Inventory').add({ FBaseQty: qty });
    fake.form('SAL_SaleOrder').add({ FDate: '2026-01-31T20:00:00', lines: [{ FQty: 92 }, { FQty: 499 }] });
    const k3 = createKingdeeCloud(fake.options);
    const orders = defineStrategy({ name: 'orders', source: k3.salesOrders(), map: (row) => row });
    const read = await load(
      defineStrategy({ name: 'stock', source: k3.inventory(), map: (row) => row }),
      orders,
      defineStrategy({ name: 'items', source: linesOf(orders, 'lines') }),
    );

    expect((await read(`select max(${quoted('FBaseQty')}) from sync__stock`)).map(Number)).toEqual([499]);
    expect((await read(`select max(${quoted('FQty')}) from sync__items`)).map(Number)).toEqual([499]);
    const month = {
      sqlite: `strftime('%Y-%m', "FDate")`,
      postgres: `to_char(date_trunc('month', "FDate"), 'YYYY-MM')`,
      mysql: "date_format(FDate, '%Y-%m')",
    }[kind];
    expect(await read(`select ${month} from sync__orders`)).toEqual(['2026-01']);
  });

  it("add up YXC's totals although an order has none", async () => {
    const fake = fakeYxc({ salesOrders: 0 });
    for (const total_amount of ['92', undefined, '', '499.5'])
      fake.salesOrders.edit(fake.salesOrders.add(), { total_amount });
    const source = createKingdeeYxc(fake.options).salesOrders();
    const read = await load(defineStrategy({ name: 'orders', source, map: (row) => row }));

    const figures = 'sum(total_amount) as total, count(total_amount) as filled, count(*) as orders';
    expect((await read(`select ${figures} from sync__orders`)).map(Number)).toEqual([591.5, 2, 4]);
  });
});
