import { type MeterProvider, metrics } from '@opentelemetry/api';
import { objectOption, parseOptions, type Sync } from '@sync/core';
import { z } from 'zod';
import { observeStatus } from './gauges.ts';
import { attributesOf, RECORD_COUNTS, type Recording, recordingOf, SCOPE, syncOption } from './recording.ts';

/** Options of {@link recordMetrics}. */
export interface MetricsOptions {
  /** Default: the global provider, which must have been registered by now. */
  meterProvider?: MeterProvider;
}

const schema = z.strictObject({
  meterProvider: objectOption<MeterProvider>(['getMeter'], 'an OpenTelemetry MeterProvider').default(metrics),
});

/**
 * Records a sync's runs, requests and alerts as they happen in this process, and its status at each collection.
 *
 * @example
 * ```ts
 * import type { Sync } from '@sync/core';
 * import { recordMetrics } from '@sync/monitor';
 *
 * declare const sync: Sync;
 *
 * const metrics = recordMetrics(sync); // to the global OpenTelemetry provider
 * await sync.runAll();
 * await sync.close();
 * metrics.stop();
 * ```
 */
export function recordMetrics(sync: Sync, options: MetricsOptions = {}): Recording {
  parseOptions('recordMetrics', syncOption, sync);
  const meter = parseOptions('recordMetrics', schema, options).meterProvider.getMeter(SCOPE);
  const counter = (name: string, description: string) => meter.createCounter(name, { description });
  const timer = (name: string, description: string, explicitBucketBoundaries: number[]) =>
    meter.createHistogram(name, { description, unit: 's', advice: { explicitBucketBoundaries } });

  const runs = counter('sync.runs', 'Runs that have ended.');
  const records = counter('sync.records', 'What runs did to records.');
  const skips = counter('sync.skipped', 'Ticks and runs that were skipped.');
  const alerts = counter('sync.alerts', 'Alerts that began or ended.');
  const runTime = timer('sync.run.duration', 'How long runs took.', [0.1, 1, 5, 15, 60, 300, 900, 3600]);
  const requestTime = timer(
    'sync.request.duration',
    'How long requests to sources and sinks took.',
    [0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30],
  );

  return recordingOf([
    observeStatus(sync, meter),
    sync.on('request', (event) => requestTime.record(event.durationMs / 1000, attributesOf(event))),
    sync.on('skipped', (event) => skips.add(1, { ...attributesOf(event), 'sync.reason': event.reason })),
    sync.on('alert', (event) =>
      alerts.add(1, { ...attributesOf(event), 'sync.kind': event.kind, 'sync.status': event.status }),
    ),
    sync.on('finished', (event) => {
      const { mode, status, error, durationMs } = event.report;
      const about = attributesOf(event);
      const failure = status === 'failed' && { 'error.type': error?.code };
      runs.add(1, { ...about, 'sync.mode': mode, 'sync.status': status, ...failure });
      if (status !== 'skipped') runTime.record(durationMs / 1000, { ...about, 'sync.mode': mode });
      // A run whose sink failed has published all the same; one that stopped earlier reports none of these.
      for (const outcome of RECORD_COUNTS)
        records.add(event.report[outcome], { ...about, 'sync.outcome': outcome });
    }),
  ]);
}
