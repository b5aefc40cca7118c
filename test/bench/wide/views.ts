import { equal } from 'node:assert/strict';
import { query } from '../../servers/databases.ts';
import type { Bench } from '../harness/bench.ts';
import { feed, material, materialsOf, spread, UNITS } from './support/data.ts';
import { growth } from './support/growth.ts';
import { type Trial, withRig } from './support/rig.ts';

/** Each query opens a connection of its own, as an outside reader does. */
export function views(trial: Trial) {
  const { size, database = '' } = trial;
  const datasets = Object.entries({ other: size, materials: size, few: UNITS });
  const strategies = datasets.map(([name, count]) => materialsOf(feed(count, material).source, name));
  // MySQL cannot index the key as text.
  const key = database.startsWith('mysql') ? '_key_bytes' : '_key';
  const rowsOf = async (sql: string) => (await query(database, sql)).length;

  return withRig(trial, strategies, async ({ sync, measure, calls }) => {
    await sync.runAll();
    await measure('View: `select *`', size, 'record', async () =>
      equal(await rowsOf('select * from sync__materials'), size),
    );
    await measure('View: `count(*)`', size, 'record', async () =>
      equal(Number((await query(database, 'select count(*) as n from sync__materials'))[0]?.n), size),
    );
    await calls('View: one row by `_key` (`_key_bytes` in MySQL)', 10, async (index) =>
      equal(
        await rowsOf(`select * from sync__materials where ${key} = '${material(spread(index, size)).id}'`),
        1,
      ),
    );
    await calls('View: 100 rows, beside large datasets', 10, async () =>
      equal(await rowsOf('select * from sync__few'), UNITS),
    );
  });
}

export default (bench: Bench) =>
  growth(bench, views, bench.size(50_000, 100), ['sqlite', 'postgres', 'mysql']);
