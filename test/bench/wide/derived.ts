import { equal } from 'node:assert/strict';
import { defineStrategy, linesOf, recordsOf } from '@sync/core';
import type { Bench } from '../harness/bench.ts';
import { bill, feed, material, materialsOf, spread } from './support/data.ts';
import { growth } from './support/growth.ts';
import { type Trial, withRig } from './support/rig.ts';

export function derived(trial: Trial) {
  const { size } = trial;
  const erp = feed(size, material);
  const materials = materialsOf(erp.source);
  const bills = defineStrategy({ name: 'bills', source: feed(size / 10, (n) => bill(n, 10)).source });
  const stock = feed(size, (n) => ({ id: String(n), of: material(spread(n, size)) })).source;
  const dependsOn = [materials];
  const byKey = defineStrategy({
    name: 'by-key',
    source: stock,
    dependsOn,
    map: async ({ id, of }, { lookup }) => ({ id, revision: (await lookup(materials, of.id)).revision }),
  });
  const runs = {
    '`recordsOf`': defineStrategy({ name: 'copies', source: recordsOf(materials) }),
    '`recordsOf` with `map` and `key`': defineStrategy({
      name: 'skus',
      source: recordsOf(materials),
      map: ({ number, name, unit }) => ({ sku_id: number, name, unit }),
      key: (sku) => sku.sku_id,
    }),
    '`linesOf`': defineStrategy({ name: 'lines', source: linesOf(bills, 'lines') }),
    '`lookup` in `map`, a different key each time': byKey,
    '`lookup.by` in `map`, a different value each time': defineStrategy({
      name: 'by-number',
      source: stock,
      dependsOn,
      map: async ({ id, of }, { lookup }) => ({
        id,
        name: (await lookup.by(materials, 'number', of.number)).name,
      }),
    }),
  };

  return withRig(trial, [materials, bills, ...Object.values(runs)], async ({ sync, measure, calls }) => {
    await Promise.all([sync.run(materials), sync.run(bills)]);
    for (const [work, strategy] of Object.entries(runs)) {
      await measure(work, size, 'record', async () => equal((await sync.run(strategy)).created, size));
    }
    await calls('Changing one looked-up record, and mapping its user again', 10, async (index) => {
      erp.edits.push(material(index, 1));
      await sync.run(materials);
      equal((await sync.run(byKey)).updated, 1);
    });
  });
}

export default (bench: Bench) => growth(bench, derived, bench.size(30_000, 100));
