// Exposes a sync's metrics for Prometheus to scrape.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { PrometheusExporter } from '@opentelemetry/exporter-prometheus';
import { MeterProvider } from '@opentelemetry/sdk-metrics';
import { createSync } from '@sync/core';
import { recordMetrics } from '@sync/monitor';
import { connect } from './erp.ts';
import { currencyJob } from './jobs/currencies.ts';
import { itemMasterJob } from './jobs/item-master.ts';

const erp = await connect();
const sync = createSync({
  store: erp.store,
  strategies: Object.values({ ...currencyJob(erp), ...itemMasterJob(erp) }),
});

const exporter = new PrometheusExporter({ preventServerStart: true });
const meterProvider = new MeterProvider({ readers: [exporter] });
const metrics = recordMetrics(sync, { meterProvider });

const stopping = Promise.race([once(process, 'SIGTERM'), once(process, 'SIGINT')]);
const server = createServer((request, response) => exporter.getMetricsRequestHandler(request, response));
await once(server.listen(Number(process.env.PORT ?? 9464), '127.0.0.1'), 'listening');
console.log(`Scrape http://127.0.0.1:${(server.address() as AddressInfo).port}/metrics`);

sync.start();
// Do not wait for the first tick. A failure shows in the metrics, and the schedule tries again.
sync.runAll().catch(() => {});

await stopping;
await once(server.close(), 'close');
await sync.close();
metrics.stop();
await meterProvider.shutdown();
await erp.close();
