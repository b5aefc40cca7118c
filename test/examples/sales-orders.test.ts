import { createSync, sum } from '@sync/core';
import { createKingdeeCloud } from '@sync/kingdee-cloud';
import { fakeKingdeeCloud } from '@sync/testing';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { salesOrderJob, TABLES } from '../../examples/jobs/sales-orders.ts';
import { databaseKinds, useDatabases, useStore } from '../servers/index.ts';
import { tablesIn } from '../sinks/tables.ts';

// The first and last moments of months, which any slip of zone or rounding moves.
const DATES = [
  '2026-01-01T00:00:00',
  '2026-01-31T20:00:00',
  '2026-01-31T23:59:59.997',
  '2026-02-01T00:00:00',
  '2026-03-01T03:00:00',
];

function monthlySums(orders) {
  const months = {};
  for (const { FDate, lines } of orders.filter(({ FCancelStatus }) => FCancelStatus !== 'B'))
    months[FDate.slice(0, 7)] = sum([months[FDate.slice(0, 7)] ?? 0, ...lines.map(({ FQty }) => FQty)]);
  return months;
}

describe.each(databaseKinds)('job 8 on %s', (kind) => {
  const databases = useDatabases(kind);

  test.runIf(databases.available).each([
    ['America/Los_Angeles', '+13:00'],
    ['Pacific/Auckland', '-08:00'],
  ])(
    "gives the ERP's monthly sums to the digit, with the host in %s and the server at %s",
    async (zone, offset) => {
      vi.stubEnv('TZ', zone);
      onTestFinished(() => void vi.unstubAllEnvs());
      const url = await databases.create();
      const db = tablesIn(kind, url);
      await db.runAll(...TABLES);
      if (db.pool)
        await db.pool.query(
          kind === 'mysql'
            ? `set time_zone = '${offset}'`
            : `set time zone interval '${offset}' hour to minute`,
        );
      const fake = fakeKingdeeCloud({ records: { SAL_SaleOrder: 0 } });
      const erp = fake.form('SAL_SaleOrder');
      // SQLite adds in binary, so only halves, quarters and the like stay exact there.
      const quantity = (n) => (kind === 'sqlite' ? n / 1024 : Number(`${n * 37}.${n}00001`));
      const linesOf = (n) =>
        Array.from({ length: (n % 3) + 1 }, (_, i) => ({
          'FMaterialId.FNumber': `WL${i}`,
          FQty: quantity(n + i),
        }));
      const ids = Array.from({ length: 40 }, (_, n) => erp.add({ FDate: DATES[n % 5], lines: linesOf(n) }));

      const { orders } = salesOrderJob({ cloud: createKingdeeCloud(fake.options) }, db.sink);
      const sync = createSync({ store: useStore(url), strategies: [orders] });
      onTestFinished(() => sync.close());
      const alerts = [];
      sync.on('alert', (alert) => alerts.push(alert));
      async function expectSameSums() {
        expect(await sync.run(orders, { mode: 'full' })).toMatchObject({ rejected: 0 });
        const rows = await db.run('select * from monthly_sales');
        expect(Object.fromEntries(rows.map(({ month, qty }) => [month, sum([qty])]))).toEqual(
          monthlySums(erp.records),
        );
      }

      await expectSameSums();
      await db.run(`update orders set follow_up = 'called' where id = ${ids[0]}`);
      erp.edit(ids[0], { FDate: DATES[4], lines: linesOf(77) });
      erp.edit(ids[2], { lines: erp.get(ids[2]).lines.slice(1) });
      erp.void(ids[3]);
      erp.remove(ids[4]);
      await expectSameSums();
      expect(await db.rows(['follow_up'], `from orders where id = ${ids[0]}`)).toEqual(['called']);
      expect(alerts).toEqual([]);
    },
  );
});
