import { createWorker } from '@sync/bullmq';
import { createSync, defineStrategy, recordsOf, type Source } from '@sync/core';
import { createKingdeeCloud } from '@sync/kingdee-cloud';
import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { postgresStore } from '@sync/sink-postgres';
import pg from 'pg';
import type { Plan } from './processes.ts';
import { scaledClock, scaledShared } from './scaled.ts';

// One worker of a fleet, as a host would write it. It tells its parent of each run's start and end.

const plan: Plan = JSON.parse(process.argv[2] ?? '');
const clock = scaledClock(plan.scale, plan.origin);
const pool = new pg.Pool({ connectionString: plan.postgres, max: 8 }).on('error', () => {});
const schedule = '* * * * *';

const worker = createWorker({
  connection: plan.redis,
  namespaces: () => Object.keys(plan.tenants),
  refreshMs: 5000,
  spreadMs: 5000,
  stallMs: plan.leaseMs,
  createSync(namespace, shared) {
    const tenant = plan.tenants[namespace];
    if (!tenant) throw new Error(`There is no tenant ${namespace}.`);
    const common = { clock, timeoutMs: 60_000 * plan.scale, ...scaledShared(shared, plan.scale) };
    const source: Source<object> =
      'yxc' in tenant
        ? createKingdeeYxc({ ...tenant.yxc, ...common }).materials({ detail: tenant.detail })
        : createKingdeeCloud({ ...tenant.cloud, ...common }).billQuery({
            form: 'BD_MATERIAL',
            key: 'FMATERIALID',
            fields: { FMATERIALID: 'string', FName: 'string' },
            changedAt: 'FModifyDate',
          });
    const items = defineStrategy({ name: 'items', source, schedule });
    const copies = defineStrategy({ name: 'copies', source: recordsOf(items) });
    const sync = createSync({
      namespace,
      clock,
      store: postgresStore({ pool }),
      strategies: [items, copies],
      leaseMs: plan.leaseMs * plan.scale,
    });
    const tell = (strategy: string, what: string) =>
      process.send?.(`${namespace} ${strategy} ${what}`, () => {});
    sync.on('started', ({ strategy }) => tell(strategy, 'started'));
    sync.on('finished', ({ strategy, report }) => tell(strategy, report.error?.code ?? report.status));
    return sync;
  },
});

process.once('disconnect', () => worker.close().then(() => pool.end()));
process.send?.('up');
