import { SpanStatusCode } from '@opentelemetry/api';
import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import {
  BasicTracerProvider,
  InMemorySpanExporter,
  SimpleSpanProcessor,
} from '@opentelemetry/sdk-trace-base';
import { defineSink, SyncError } from '@sync/core';
import { recordMetrics, traceRuns } from '@sync/monitor';
import { describe, expect, test, vi } from 'vitest';
import { holdMidway } from './requests.ts';
import { rows, shop } from './scenes.ts';

function meters() {
  const reader = new (class extends MetricReader {
    async onForceFlush() {}
    async onShutdown() {}
  })();
  return {
    meterProvider: new MeterProvider({ readers: [reader] }),
    /** Each point's value, by its metric's name and the values of its attributes. */
    async collect() {
      const { resourceMetrics } = await reader.collect();
      const points = resourceMetrics.scopeMetrics
        .flatMap(({ metrics }) => metrics)
        .flatMap(({ descriptor, dataPoints }) =>
          dataPoints.map(({ attributes, value }) => [
            [descriptor.name, ...Object.values(attributes)].join(' '),
            value,
          ]),
        );
      return Object.fromEntries(points);
    },
  };
}

function traced(sync) {
  const exporter = new InMemorySpanExporter();
  const tracerProvider = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] });
  return { spans: () => exporter.getFinishedSpans(), ...traceRuns(sync, { tracerProvider }) };
}

describe('metrics', () => {
  test('count runs, records, requests and alerts, and show the status', async () => {
    const { meterProvider, collect } = meters();
    const { sync, erp, clock } = shop(rows(30), { alerts: { failures: 1 } });
    recordMetrics(sync, { meterProvider });
    await sync.runAll();
    erp.error = new SyncError('TIMEOUT', 'No answer.');
    await sync.runAll().catch(() => {});
    expect(await collect()).toMatchObject({
      'sync.runs default materials full succeeded': 1,
      'sync.runs default materials full failed TIMEOUT': 1,
      'sync.records default materials created': 30,
      'sync.alerts default materials failures firing': 1,
      'sync.request.duration default materials': { count: 2, sum: 0.5 },
      'sync.run.duration default materials full': { count: 2 },
      'sync.dataset.records default materials': 30,
      'sync.full_run.source_total default materials': 30,
      'sync.healthy default materials': 0,
      'sync.failures default materials': 1,
      'sync.last_success.timestamp default materials': clock.now() / 1000,
      'sync.store.up default': 1,
    });
  });

  test('count what a run published though its sink then failed', async () => {
    const { meterProvider, collect } = meters();
    const { sync } = shop(rows(4), {
      sink: defineSink({ id: 'down', write: () => Promise.reject(new Error('Down.')) }),
    });
    recordMetrics(sync, { meterProvider });
    await sync.runAll().catch(() => {});
    expect(await collect()).toMatchObject({
      'sync.records default materials created': 4,
      'sync.records default materials delivered': 0,
    });
  });

  test('of one tenant go on when another’s store fails, or its recording stops', async () => {
    const { meterProvider, collect } = meters();
    const [a, b, c] = ['a', 'b', 'c'].map((namespace) => shop(rows(4), {}, { namespace }).sync);
    const recordings = [a, b, c].map((sync) => recordMetrics(sync, { meterProvider }));
    vi.spyOn(b, 'status').mockRejectedValue(new SyncError('STORE_FAILED', 'Down.'));
    recordings[2].stop();
    await Promise.all([a.runAll(), c.runAll()]);
    const points = await collect();
    expect(points).toMatchObject({ 'sync.dataset.records a materials': 4, 'sync.store.up b': 0 });
    expect(Object.keys(points).filter((name) => name.split(' ')[1] === 'c')).toEqual([]);
  });
});

describe('traces', () => {
  test('make a span of each run, with its requests inside', async () => {
    const { sync } = shop(rows(30));
    const { spans } = traced(sync);
    await sync.runAll();
    const [request, run] = spans();
    expect(run).toMatchObject({
      name: 'sync materials',
      attributes: { 'sync.mode': 'full', 'sync.status': 'succeeded', 'sync.created': 30 },
      events: [{ name: 'published' }],
    });
    expect(request).toMatchObject({ parentSpanContext: run.spanContext(), duration: [0, 250_000_000] });
  });

  test('give a failure’s code, and none of its text', async () => {
    const { sync, erp } = shop();
    const { spans } = traced(sync);
    erp.error = new SyncError('REQUEST_REFUSED', 'CANARY');
    await sync.runAll().catch(() => {});
    const { status, attributes, events } = spans().at(-1);
    expect(status).toEqual({ code: SpanStatusCode.ERROR, message: 'REQUEST_REFUSED' });
    expect(JSON.stringify([attributes, events])).not.toContain('CANARY');
  });

  test('keep a thousand requests of a run, and count them all', async () => {
    const source = {
      id: 'chatty',
      key: ({ id }) => id,
      async *read({ onRequest }) {
        for (let i = 0; i < 1200; i++) onRequest({ durationMs: 1 });
        yield { records: rows(1) };
      },
    };
    const { sync } = shop([], { source });
    const { spans } = traced(sync);
    await sync.runAll();
    expect([spans().length, spans().at(-1).attributes['sync.requests']]).toEqual([1001, 1200]);
  });

  test('end the open span when they stop, and make no more', async () => {
    const { sync, erp } = shop();
    const { spans, stop } = traced(sync);
    const release = holdMidway(erp);
    const running = sync.runAll();
    await vi.waitFor(() => expect(spans()).toHaveLength(1));
    stop();
    release();
    await running;
    await sync.runAll();
    expect(spans().map(({ name }) => name)).toEqual(['sync request', 'sync materials']);
  });
});

test('with no SDK installed, both do nothing and harm nothing; wrong arguments are refused', async () => {
  const { sync } = shop();
  recordMetrics(sync);
  traceRuns(sync);
  await sync.runAll();
  expect(await sync.dataset('materials').count()).toBe(30);
  expect(() => recordMetrics(sync, { meterProvider: {} })).toThrow('MeterProvider');
  expect(() => traceRuns(undefined)).toThrow('createSync()');
});
