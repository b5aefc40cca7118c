import { deepEqual } from 'node:assert/strict';
import { defineStrategy, groupsOf, sum } from '@sync/core';
import { createJushuitan } from '@sync/sink-jushuitan';
import { fakeJushuitan } from '@sync/testing';
import type { Bench } from '../harness/bench.ts';
import { feed, spread } from './support/data.ts';
import { growth } from './support/growth.ts';
import { type Trial, withRig } from './support/rig.ts';

const WAREHOUSES = 5;

export function stock(trial: Trial) {
  const { size } = trial;
  const row = (n: number, qty = 10) => ({ id: String(n), sku: `SP${Math.floor(n / WAREHOUSES)}`, qty });
  const erp = feed(size, row);
  const fake = fakeJushuitan({ rateLimit: false });
  for (let n = 0; n < size; n += WAREHOUSES) fake.items.save(row(n).sku);
  const balances = defineStrategy({ name: 'balances', source: erp.source });
  const levels = defineStrategy({
    name: 'levels',
    source: groupsOf(balances, ({ sku }) => sku),
    map: ({ key, records }) => ({ sku_id: key, qty: sum(records.map(({ qty }) => qty)) }),
    sink: createJushuitan(fake.options).stock({ warehouse: 1 }),
  });

  return withRig(trial, [balances, levels], async ({ sync, measure, calls }) => {
    await sync.run(balances);
    await measure('Summing stock rows by SKU, and setting every level', size, 'row', () =>
      sync.run(levels, { allowMassWrite: true }),
    );
    await calls('Changing one stock row: one group read, one upload', 10, async (index) => {
      const counts = fake.stock.counts().length;
      erp.edits.push(row(spread(index, size), 11));
      await sync.run(balances);
      const { fetched, requests } = await sync.run(levels);
      // The second request reads the level back.
      deepEqual([fetched, requests, fake.stock.counts().length], [1, 2, counts + 1]);
    });
  });
}

export default (bench: Bench) => growth(bench, stock, bench.size(100_000, 200), ['memory', 'sqlite']);
