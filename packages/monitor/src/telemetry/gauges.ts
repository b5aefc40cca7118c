import type { BatchObservableCallback, Meter } from '@opentelemetry/api';
import type { StrategyStatus, Sync } from '@sync/core';
import { attributesOf } from './recording.ts';

type Gauge = [name: string, description: string, read: (strategy: StrategyStatus) => number | undefined];

const seconds = (at: Date | undefined) => at && at.getTime() / 1000;

const GAUGES: Gauge[] = [
  ['sync.dataset.records', 'Published records.', ({ count }) => count],
  ['sync.dataset.set_aside', 'Records that are set aside.', ({ rejected }) => rejected],
  ['sync.full_run.fetched', 'Records that the last full run read.', ({ lastFull }) => lastFull?.fetched],
  [
    'sync.full_run.source_total',
    "The source's own total in that run.",
    ({ lastFull }) => lastFull?.sourceTotal,
  ],
  [
    'sync.healthy',
    '1 if it has published, and is not failing, paused, holding deletes or under an alert.',
    ({ health }) => Number(health === 'healthy'),
  ],
  ['sync.running', '1 while any process is running it.', ({ running }) => Number(Boolean(running))],
  ['sync.failures', 'Failed runs in a row.', ({ failures }) => failures],
  ['sync.open_alerts', 'Alerts that are open.', ({ alerts }) => alerts.length],
  [
    'sync.last_success.timestamp',
    'When a run last succeeded, in Unix seconds.',
    ({ lastSuccessAt }) => seconds(lastSuccessAt),
  ],
  [
    'sync.next_run.timestamp',
    'When the next run is due, in Unix seconds.',
    ({ nextRun }) => seconds(nextRun?.at),
  ],
];

/** Reads the status once for each collection, and gives the function that stops doing so. */
export function observeStatus(sync: Pick<Sync, 'namespace' | 'status'>, meter: Meter): () => void {
  const { namespace } = sync;
  const up = meter.createObservableGauge('sync.store.up', { description: '1 if the store could be read.' });
  const gauges = GAUGES.map(([name, description, read]) => ({
    gauge: meter.createObservableGauge(name, { description }),
    read,
  }));
  const observe: BatchObservableCallback = async (result) => {
    const status = await sync.status().catch(() => undefined);
    result.observe(up, status ? 1 : 0, { 'sync.namespace': namespace });
    for (const strategy of status?.strategies ?? []) {
      for (const { gauge, read } of gauges) {
        const value = read(strategy);
        if (value !== undefined)
          result.observe(gauge, value, attributesOf({ namespace, strategy: strategy.name }));
      }
    }
  };
  const observed = [up, ...gauges.map(({ gauge }) => gauge)];
  meter.addBatchObservableCallback(observe, observed);
  return () => meter.removeBatchObservableCallback(observe, observed);
}
