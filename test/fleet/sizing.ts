import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { createWorker } from '@sync/bullmq';
import { createSync, defineStrategy, type RunReport, systemClock } from '@sync/core';
import { createKingdeeYxc } from '@sync/kingdee-yxc';
import { postgresStore } from '@sync/sink-postgres';
import { fakeYxc } from '@sync/testing';
import { Redis } from 'ioredis';
import pg from 'pg';
import { createDatabase, query } from '../servers/databases.ts';
import { startServer } from '../servers/server.ts';

// Measures the figures of docs/fleet.md, on Linux.

const HOUR_MS = 3_600_000;
const RECORDS = 200;
const RUNNING_TENANTS = 100;
const TICKS = 5;
const LISTS = ['materials', 'customers', 'suppliers'] as const;

const [redisServer, postgresServer] = await Promise.all([startServer('redis'), startServer('postgres')]);
const redis = new Redis(redisServer.url);

// It moves by ticks, and stays clear of the next.
let now = Math.floor(Date.now() / HOUR_MS) * HOUR_MS + 1000;
const clock = { now: () => now, sleep: systemClock.sleep };
const book = fakeYxc({ clock, rateLimit: false, materials: RECORDS, customers: RECORDS, suppliers: RECORDS });

const infoOf = async (field: string) =>
  Number(new RegExp(`^${field}:(.*)`, 'm').exec(await redis.info())?.[1]);

async function until(done: () => boolean | Promise<boolean>): Promise<void> {
  while (!(await done())) await sleep(200);
}

async function fleetOf(size: number, lists: readonly (typeof LISTS)[number][] = LISTS) {
  await redis.flushall();
  const { url } = await createDatabase(postgresServer.url);
  const pool = new pg.Pool({ connectionString: url, max: 10, idleTimeoutMillis: 0 });
  const tenants = Array.from({ length: size }, (_, i) => `tenant-${i}`);
  const reports: RunReport[] = [];
  const start = () =>
    createWorker({
      connection: redisServer.url,
      namespaces: () => tenants,
      refreshMs: HOUR_MS,
      logger: console,
      createSync(namespace, shared) {
        // One fake answers all, in this process. The address makes each tenant an account of its own.
        const baseUrl = `http://127.0.0.1:${10_000 + Number(namespace.split('-')[1])}`;
        const yxc = lists.length > 0 && createKingdeeYxc({ ...book.options, baseUrl, ...shared });
        const strategies = lists.flatMap((name) =>
          yxc ? defineStrategy<object>({ name, source: yxc[name](), schedule: '*/5 * * * *' }) : [],
        );
        const sync = createSync({ namespace, clock, store: postgresStore({ pool }), strategies });
        sync.on('finished', ({ report }) => reports.push(report));
        return sync;
      },
    });

  async function usage() {
    const { user, system } = process.cpuUsage();
    const { rows: backends } = await pool.query(
      'select pid from pg_stat_activity where datname = current_database()',
    );
    const cpuMsOf = (pid: number) =>
      Number(readFileSync(`/proc/${pid}/schedstat`, 'utf8').split(' ')[0]) / 1e6;
    const { rows } = await pool.query('select pg_database_size(current_database()) as bytes');
    return {
      workerCpuMs: (user + system) / 1000,
      postgresCpuMs: backends.reduce((sum, { pid }) => sum + cpuMsOf(pid), 0),
      redisCpuMs: ((await infoOf('used_cpu_user')) + (await infoOf('used_cpu_sys'))) * 1000,
      redisBytes: await infoOf('used_memory'),
      postgresBytes: Number(rows[0].bytes),
      requests: book.stats.requests,
    };
  }

  /** Prints what `work` used for each of `units`. */
  async function measure(title: string, units: number, work: () => Promise<unknown>): Promise<void> {
    const before = new Map(Object.entries(await usage()));
    await work();
    const used = Object.entries(await usage()).map(
      ([name, value]) => `${name} ${((value - (before.get(name) ?? 0)) / units).toFixed(2)}`,
    );
    console.log(`${title}: ${used.join(', ')}`);
  }

  /** Has a new worker visit every tenant once, so that each `Sync` is built afresh. */
  async function visitAll(): Promise<void> {
    const worker = start();
    if (await redis.exists('sync:roster')) await Promise.all(tenants.map(worker.wake));
    await until(async () => (await redis.zcard('sync:tenants:delayed')) >= 2 * size);
    await worker.close();
  }

  await postgresStore({ pool }).migrate();
  return { url, pool, reports, measure, visitAll };
}

const { url, pool, reports, measure, visitAll } = await fleetOf(RUNNING_TENANTS);
const tick = () => {
  now += 300_000;
  return visitAll();
};
await visitAll();
await measure('A record of a first load', RUNNING_TENANTS * 3 * RECORDS, tick);
await tick();
await measure('A run that finds no change', RUNNING_TENANTS * 3 * TICKS, async () => {
  for (let i = 0; i < TICKS; i++) await tick();
});
await measure('A visit with nothing due', RUNNING_TENANTS, visitAll);
const succeeded = reports.filter(({ status }) => status === 'succeeded').length;
if (succeeded !== RUNNING_TENANTS * 3 * (TICKS + 2)) throw new Error(`${succeeded} runs succeeded.`);
const [runs] = await query(
  url,
  "select pg_total_relation_size('sync_runs') / count(*) as bytes from sync_runs",
);
console.log(`A run's stored report: postgresBytes ${runs?.bytes}`);
await pool.end();

for (const [size, lists] of [
  [100, LISTS],
  [1000, LISTS],
  [10_000, []],
] as const) {
  const fleet = await fleetOf(size, lists);
  await fleet.measure(
    `Enrolling one of ${size} tenants with ${lists.length} strategies`,
    size,
    fleet.visitAll,
  );
  console.log(`The process holds ${Math.round(process.memoryUsage.rss() / 2 ** 20)} MB.`);
  await fleet.pool.end();
}

redis.disconnect();
await Promise.all([redisServer.stop(), postgresServer.stop()]);
