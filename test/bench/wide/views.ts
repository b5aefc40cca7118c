import { equal } from 'node:assert/strict';
import { connect, query } from '../../servers/databases.ts';
import { withSync } from '../contenders/store.ts';
import type { Bench } from '../harness/bench.ts';
import { databaseNames, type Row, shown } from '../harness/table.ts';
import { timed } from '../harness/timed.ts';
import { feed, material, materialsOf, spread, UNITS } from './support/data.ts';
import { growth } from './support/growth.ts';
import { type Trial, withRig } from './support/rig.ts';

/** Each query opens a connection of its own, as an outside reader does. */
export function views(trial: Trial) {
  const { size, database = '' } = trial;
  const datasets = Object.entries({ other: size, materials: size, few: UNITS });
  const strategies = datasets.map(([name, count]) => materialsOf(feed(count, material).source, name));
  const rowsOf = async (sql: string) => (await query(database, sql)).length;

  return withRig(trial, strategies, async ({ sync, measure, calls }) => {
    await sync.runAll();
    await measure('View: `select *`', size, 'record', async () =>
      equal(await rowsOf('select * from sync__materials'), size),
    );
    await measure('View: `count(*)`', size, 'record', async () =>
      equal(Number((await query(database, 'select count(*) as n from sync__materials'))[0]?.n), size),
    );
    await calls('View: one row by `_key`', 10, async (index) =>
      equal(
        await rowsOf(`select * from sync__materials where _key = '${material(spread(index, size)).id}'`),
        1,
      ),
    );
    await calls('View: 100 rows, beside large datasets', 10, async () =>
      equal(await rowsOf('select * from sync__few'), UNITS),
    );
  });
}

/** What a join counts. `group` is indexed and `name` is not. */
const JOINS = {
  'counting the pairs': '*',
  'reading another indexed field': 'b.group',
  'reading a field that has no index': 'b.name',
};

/** Times a filter and joins on views, and the same joins on plain tables with the same rows and an index. */
export async function indexed({ database, size }: Required<Trial>) {
  const strategies = ['a', 'b'].map((name) => materialsOf(feed(size, material).source, name));
  await withSync(database, strategies, (sync) => sync.runAll());
  const reader = await connect(database);
  const isMysql = database.startsWith('mysql');
  for (const name of ['a', 'b']) {
    await reader.query(`create table plain_${name} as select * from sync__${name}`);
    if (isMysql) await reader.query(`alter table plain_${name} modify number varchar(100)`);
    await reader.query(`create index plain_${name}_number on plain_${name} (number)`);
    await reader.query(`analyze ${isMysql ? 'table' : ''} plain_${name}`);
  }
  async function fastest(sql: string, check: (rows: Record<string, unknown>[]) => void) {
    const times = [];
    for (let round = 0; round < 3; round++) {
      const { result, ms } = await timed(() => reader.query(sql));
      check(result);
      times.push(ms);
    }
    return Math.min(...times);
  }
  const filterMs = await fastest(
    `select * from sync__a where number = '${material(size >> 1).number}'`,
    (rows) => equal(rows.length, 1),
  );
  const joins = [];
  for (const [work, counted] of Object.entries(JOINS)) {
    const join = (a: string, b: string) =>
      `select count(${counted.replace('group', isMysql ? '`group`' : '"group"')}) as n from ${a} a join ${b} b on a.number = b.number`;
    const paired = (rows: Record<string, unknown>[]) => equal(Number(rows[0]?.n), size);
    const plainMs = await fastest(join('plain_a', 'plain_b'), paired);
    joins.push({ work, plainMs, viewMs: await fastest(join('sync__a', 'sync__b'), paired) });
  }
  await reader.end();
  return { filterMs, joins };
}

/** Times a read of a whole view after its first run, and after many that each changed a quarter of its records. */
export async function churned({ database, size, runs }: Required<Trial> & { runs: number }) {
  const materials = feed(size, material);
  const reader = await connect(database);
  const read = async () => {
    const times = [];
    for (let round = 0; round < 5; round++)
      times.push((await timed(() => reader.query('select max(name) from sync__materials'))).ms);
    return Math.min(...times);
  };
  return withSync(database, [materialsOf(materials.source)], async (sync) => {
    await sync.runAll();
    const freshMs = await read();
    for (let run = 1; run <= runs; run++) {
      for (let n = run % 4; n < size; n += 4) materials.edits.push(material(n, run));
      await sync.runAll();
      // Runs are minutes apart in real life, which gives the server time to do this by itself.
      if (database.startsWith('postgres') && run % 10 === 0) await reader.query('vacuum');
    }
    return { freshMs, churnedMs: await read() };
  }).finally(reader.end);
}

export default async function viewCosts(bench: Bench): Promise<Row[]> {
  const rows = await growth(bench, views, bench.size(50_000, 100), ['sqlite', 'postgres', 'mysql']);
  const [size, runs] = [bench.size(1_000_000, 100), bench.size(400, 4)];
  for (const kind of bench.databases()) {
    const name = databaseNames[kind];
    const { filterMs, joins } = await bench.withDatabase(kind, (database) =>
      bench.run(indexed, { database, size }),
    );
    const { freshMs, churnedMs } = await bench.withDatabase(kind, (database) =>
      bench.run(churned, { database, size: bench.size(2000, 100), runs }),
    );
    rows.push(
      {
        work: `View: a filter on an indexed field, ${shown(size)} records, ${name}`,
        figures: [filterMs],
        unit: 'ms',
        must: { atMost: 20 },
      },
      ...joins.map(({ work, plainMs, viewMs }) => ({
        work: `View: a join of two on an indexed field, ${work}, ${name}`,
        figures: [viewMs / plainMs],
        unit: '× plain indexed tables',
        must: { atMost: 3 },
        detail: `${shown(viewMs)} ms against ${shown(plainMs)} ms`,
      })),
      {
        work: `View: a whole read after ${runs} runs that each change a quarter, ${name}`,
        figures: [churnedMs / freshMs],
        unit: '× that after the first',
        must: { atMost: 2 },
        detail: `${shown(churnedMs)} ms against ${shown(freshMs)} ms`,
      },
    );
  }
  return rows;
}
