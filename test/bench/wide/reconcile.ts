import { equal } from 'node:assert/strict';
import { join } from 'node:path';
import { defineStrategy } from '@sync/core';
import { saveReconciliation } from '@sync/sink-file';
import type { Bench } from '../harness/bench.ts';
import { databaseNames, type Row, shown } from '../harness/table.ts';
import { feed, material, materialsOf } from './support/data.ts';
import { growth } from './support/growth.ts';
import { inFolder, type Trial, withRig } from './support/rig.ts';

const line = (n: number, qty: string) => ({ id: String(n), bill: `SL${n >> 3}`, sku: `SP${n % 8}`, qty });
const receiptsOf = (size: number) =>
  defineStrategy({ name: 'receipts', source: feed(size, (n) => line(n, '10.5')).source });

export function reconcile(trial: Trial) {
  const { size } = trial;
  const materials = materialsOf(feed(size, material).source);
  const { source: edited } = feed(size, (n) => material(n, n % 2));
  return withRig(trial, [materials], async ({ sync, measure }) => {
    await sync.run(materials);
    const result = await measure('`reconcile` of whole records, half of which differ', size, 'record', () =>
      sync.reconcile({ left: { from: materials }, right: { from: edited } }),
    );
    equal(result.different.length, size / 2);
    await inFolder((folder) =>
      measure('`saveReconciliation`', size / 2, 'record', () =>
        saveReconciliation(result, join(folder, 'audit.xlsx')),
      ),
    );
  });
}

export const stageReceipts = (trial: Trial) =>
  withRig(trial, [receiptsOf(trial.size)], async ({ sync }) => void (await sync.runAll()));

export function reconcileReceipts(trial: Trial) {
  const receipts = receiptsOf(trial.size);
  const key = ({ bill, sku }: ReturnType<typeof line>) => [bill, sku];
  return withRig(trial, [receipts], async ({ sync, measure }) => {
    const { different } = await measure('', trial.size, 'record', () =>
      sync.reconcile({
        left: { from: receipts, key },
        right: { from: feed(trial.size, (n) => line(n, '10')).source, key },
        compare: { qty: { left: ({ qty }) => qty, right: ({ qty }) => qty, sum: true } },
      }),
    );
    equal(different.length, trial.size);
  });
}

export default async function reconciling(bench: Bench): Promise<Row[]> {
  const rows = await growth(bench, reconcile, bench.size(100_000, 100), ['sqlite']);
  const size = bench.size(1_000_000, 100);
  for (const kind of bench.databases(['sqlite'])) {
    const { peakMb, samples } = await bench.withDatabase(kind, async (database) => {
      await bench.run(stageReceipts, { database, size });
      return bench.run(reconcileReceipts, { database, size });
    });
    rows.push({
      work: `Peak memory of \`reconcile\`, ${shown(size)} rows a side that all differ, from ${databaseNames[kind]}`,
      figures: [peakMb],
      unit: 'MB',
      must: { atMost: 512 },
      detail: `${shown(samples.map(({ ms }) => ms / 1000))} s`,
    });
  }
  return rows;
}
