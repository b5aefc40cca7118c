import { equal } from 'node:assert/strict';
import { join } from 'node:path';
import { createSync, defineStrategy, memoryStore, readAll, type Sink } from '@sync/core';
import { fileSink, fileSource } from '@sync/sink-file';
import { createJushuitan } from '@sync/sink-jushuitan';
import { mysqlTable } from '@sync/sink-mysql';
import { postgresTable } from '@sync/sink-postgres';
import { sqliteTable } from '@sync/sink-sqlite';
import { fakeJushuitan } from '@sync/testing';
import mysql from 'mysql2/promise';
import pg from 'pg';
import type { Bench } from '../harness/bench.ts';
import { type Row, shown } from '../harness/table.ts';
import { bill, feed, material, spread } from './support/data.ts';
import { growth } from './support/growth.ts';
import { inFolder, type Trial, withRig } from './support/rig.ts';

function tableIn(database: string, more = {}): { sink: Sink<object>; pool?: { end(): Promise<void> } } {
  const options = { table: 'materials', create: true, ...more };
  if (database.startsWith('postgres')) {
    const pool = new pg.Pool({ connectionString: database });
    return { pool, sink: postgresTable({ pool, ...options }) };
  }
  if (!database.startsWith('mysql:')) return { sink: sqliteTable({ path: database, ...options }) };
  const pool = mysql.createPool(database);
  return { pool, sink: mysqlTable({ pool, ...options }) };
}

/** The store is in the table's database. */
export function table(trial: Trial) {
  const { size, database = '' } = trial;
  const erp = feed(size, material);
  const { sink, pool } = tableIn(database);
  const materials = defineStrategy({ name: 'materials', source: erp.source, sink });
  return withRig(trial, [materials], async ({ sync, measure, calls }) => {
    const deliver = async (count: number) => equal((await sync.run(materials)).delivered, count);
    await measure('A first run into a table sink', size, 'record', () => deliver(size));
    await measure('A full run that checks a table for drift', size, 'record', async () =>
      equal((await sync.run(materials, { mode: 'full' })).delivered, 0),
    );
    await calls('10 changes into a table sink', 10, (round) => {
      erp.edits.push(...Array.from({ length: 10 }, (_, index) => material(spread(index, size), round + 1)));
      return deliver(10);
    });
  }).finally(() => pool?.end());
}

const LINES_PER_BILL = 5;

export function billTables(trial: Trial) {
  const { size, database = '' } = trial;
  const { sink, pool } = tableIn(database, {
    table: 'bills',
    lines: { field: 'lines', table: 'bill_lines', parentKey: 'bill' },
  });
  const count = size / LINES_PER_BILL;
  const bills = defineStrategy({
    name: 'bills',
    source: feed(count, (n) => bill(n, LINES_PER_BILL)).source,
    sink,
  });
  return withRig(trial, [bills], async ({ sync, measure }) => {
    const run = async (delivered: number) =>
      equal((await sync.run(bills, { mode: 'full' })).delivered, delivered);
    await measure('A first run into header and line tables', size, 'line', () => run(count));
    await measure('A full run that checks header and line tables for drift', size, 'line', () => run(0));
  }).finally(() => pool?.end());
}

export const files = (trial: Trial) =>
  inFolder((folder) => {
    const { size } = trial;
    const { source } = feed(size, material);
    const pathOf = (format: string) => join(folder, `materials.${format}`);
    const strategies = ['csv', 'ndjson', 'xlsx'].map((name) =>
      defineStrategy({ name, source, sink: fileSink(pathOf(name)) }),
    );
    return withRig(trial, strategies, async ({ sync, measure }) => {
      for (const { name } of strategies) {
        await measure(`A first run into \`fileSink\`, ${name}`, size, 'record', async () =>
          equal((await sync.run(name)).delivered, size),
        );
        await measure(`Reading \`fileSource\`, ${name}`, size, 'record', async () =>
          equal((await readAll(fileSource(pathOf(name), { key: 'id' }))).length, size),
        );
      }
    });
  });

export async function jushuitan({ size }: Trial) {
  const fake = fakeJushuitan({ rateLimit: false });
  const { url, close } = await fake.listen();
  const skus = defineStrategy({
    name: 'skus',
    source: feed(size, material).source,
    map: ({ number, name, unit }) => ({ sku_id: number, i_id: number, name, unit }),
    key: (sku) => sku.sku_id,
    sink: createJushuitan({ ...fake.credentials, baseUrl: url, rateLimit: false }).skus(),
  });
  const sync = createSync({ store: memoryStore(), strategies: [skus] });
  equal((await sync.run(skus).finally(close)).delivered, size);
  return { per1000: (1000 * fake.stats.requests) / size };
}

export default async function sinks(bench: Bench): Promise<Row[]> {
  const size = bench.size(10_000, 100);
  const [few, many] = [await bench.run(jushuitan, { size: size / 10 }), await bench.run(jushuitan, { size })];
  return [
    ...(await growth(bench, table, bench.size(50_000, 100), ['sqlite', 'postgres', 'mysql'])),
    ...(await growth(bench, billTables, bench.size(50_000, 100), ['sqlite', 'postgres', 'mysql'])),
    ...(await growth(bench, files, bench.size(50_000, 100), ['sqlite'])),
    {
      work: 'Requests to upload items to Jushuitan and read them back',
      figures: [many.per1000 / few.per1000],
      unit: '×',
      must: { atMost: 2 },
      detail: `${shown(many.per1000)} per 1,000 items`,
    },
  ];
}
