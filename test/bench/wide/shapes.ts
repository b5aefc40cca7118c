import { equal, ok } from 'node:assert/strict';
import { defineSink, defineStrategy, linesOf, recordsOf, type Source } from '@sync/core';
import { query } from '../../servers/databases.ts';
import type { Bench } from '../harness/bench.ts';
import { bill, feed, material, materialsOf } from './support/data.ts';
import { growth } from './support/growth.ts';
import { pagesOf } from './support/pages.ts';
import { lengthOf, type Trial, withRig } from './support/rig.ts';

const sink = defineSink({ id: 'none', write: async () => {} });

/** Loads records of some shape through to a sink, and reads them back in every way. `units` is their size in all. */
function roundTrip(trial: Trial, shape: string, source: Source<{ id: string }>, units: number, unit: string) {
  const shaped = defineStrategy({ name: 'shaped', source, sink });
  return withRig(trial, [shaped], async ({ sync, measure }) => {
    const { delivered } = await measure(`${shape}: a first run`, units, unit, () => sync.run(shaped));
    await measure(`${shape}: \`scan\``, units, unit, async () =>
      equal(await lengthOf(sync.dataset(shaped).scan()), delivered),
    );
    const { database } = trial;
    if (!database) return;
    await measure(`${shape}: the view`, units, unit, async () =>
      equal((await query(database, 'select * from sync__shaped')).length, delivered),
    );
  });
}

export const largeBills = (trial: Trial) =>
  roundTrip(
    trial,
    '200 KB bills',
    feed(trial.size / 10, (n) => bill(n, trial.size), 10).source,
    trial.size ** 2 / 10,
    'line',
  );

export function manyFields(trial: Trial) {
  const fields = (n: number) =>
    Array.from({ length: trial.size }, (_, field) => [`f${field}`, field % 2 ? n : `v${n}`]);
  const { source } = feed(trial.size * 2, (n) => ({ id: String(n), ...Object.fromEntries(fields(n)) }));
  return roundTrip(trial, '500 fields', source, trial.size ** 2 * 2, 'field');
}

export function longKeys(trial: Trial) {
  const { source } = feed(trial.size, (n) => ({ id: material(n).number.padStart(1000, 'k') }));
  return roundTrip(trial, '1,000-byte keys', source, trial.size, 'record');
}

export function longBills(trial: Trial) {
  const bills = defineStrategy({ name: 'bills', source: feed(20, (n) => bill(n, trial.size)).source });
  const lines = defineStrategy({ name: 'lines', source: linesOf(bills, 'lines') });
  return withRig(trial, [bills, lines], async ({ sync, measure }) => {
    await sync.run(bills);
    await measure('200 KB bills: `linesOf`', 20 * trial.size, 'record', async () =>
      equal((await sync.run(lines)).created, 20 * trial.size),
    );
  });
}

/** One strategy, and others that follow it or each other. */
export function manyStrategies(trial: Trial) {
  const { size } = trial;
  const followers = Array.from({ length: size - 1 }, (_, n) =>
    defineStrategy({ name: `s${n + 1}`, source: recordsOf(`s${n % 2 ? n : 0}`) }),
  );
  return withRig(
    trial,
    [materialsOf(feed(10, material).source, 's0'), ...followers],
    async ({ sync, measure, calls }) => {
      const each = (work: string, run: () => Promise<unknown>) =>
        measure(`100 strategies: ${work}`, size, 'strategy', run);
      const page = pagesOf(sync);
      await each('the first `runAll`', () => sync.runAll());
      await each('an idle `runAll`', () => sync.runAll());
      await calls('100 strategies: `status`', 20, () => sync.status(), [size, 'strategy']);
      await calls('100 strategies: the dashboard', 5, () => page({}, `s${size - 1}`), [size, 'strategy']);
    },
  );
}

/** Ten records that change in every run. */
export function longHistories(trial: Trial) {
  const { size } = trial;
  const erp = feed(10, material);
  const materials = materialsOf(erp.source);
  const { id, number, name } = material(3);
  return withRig(trial, [materials], async ({ sync, measure, calls }) => {
    const dataset = sync.dataset(materials);
    const page = pagesOf(sync);
    await sync.run(materials);
    await calls('Long histories: a run', size, (run) => {
      erp.edits.push(...Array.from({ length: 10 }, (_, n) => material(n, run + 1)));
      return sync.run(materials);
    });
    await calls('Long histories: `get`', 100, async () => equal((await dataset.get(id))?.revision, size));
    await calls('Long histories: `getBy`', 100, async () => ok(await dataset.getBy('number', number)));
    await calls('Long histories: `scan`', 100, async () => equal(await lengthOf(dataset.scan()), 10));
    await measure('Long histories: `history`', size, 'version', async () =>
      equal((await dataset.history(id)).length, size + 1),
    );
    await measure('Long histories: `runs`', size, 'run', async () =>
      ok((await sync.runs(materials)).length >= size),
    );
    await measure("Long histories: the dashboard's runs and record", size, 'version', async () => {
      await page({ strategy: 'materials' }, 'materials');
      await page({ strategy: 'materials', view: 'record', key: id }, name);
    });
  });
}

export default async (bench: Bench) => [
  ...(await growth(bench, largeBills, bench.size(2000, 100))),
  ...(await growth(bench, longBills, bench.size(2000, 10))),
  ...(await growth(bench, manyFields, bench.size(500, 10))),
  ...(await growth(bench, longKeys, bench.size(10_000, 10))),
  ...(await growth(bench, manyStrategies, bench.size(100, 10))),
  ...(await growth(bench, longHistories, bench.size(500, 10))),
];
