import {
  ROOT_CONTEXT,
  type Span,
  SpanKind,
  SpanStatusCode,
  type TracerProvider,
  trace,
} from '@opentelemetry/api';
import { objectOption, parseOptions, type RunReport, type Sync } from '@sync/core';
import { z } from 'zod';
import { attributesOf, RECORD_COUNTS, type Recording, recordingOf, SCOPE, syncOption } from './recording.ts';

/** Options of {@link traceRuns}. */
export interface TracesOptions {
  /** Default: the global provider. */
  tracerProvider?: TracerProvider;
}

const schema = z.strictObject({
  tracerProvider: objectOption<TracerProvider>(['getTracer'], 'an OpenTelemetry TracerProvider').default(
    trace,
  ),
});

// A first load may make a request for each of a million records, which no tracing backend would show.
const MOST_REQUEST_SPANS = 1000;

function finish(span: Span, report: RunReport): void {
  const { status, error } = report;
  span.setAttribute('sync.status', status);
  for (const count of ['requests', 'fetched', 'rejected', ...RECORD_COUNTS] as const) {
    span.setAttribute(`sync.${count}`, report[count]);
  }
  // The message may quote a record, so it stays in the run's report.
  if (status === 'failed' && error) {
    span
      .setAttribute('error.type', error.code)
      .setStatus({ code: SpanStatusCode.ERROR, message: error.code });
  }
  span.end();
}

/**
 * Makes a trace of each run in this process, with a span for each of its requests.
 *
 * @example
 * ```ts
 * import type { Sync } from '@sync/core';
 * import { traceRuns } from '@sync/monitor';
 *
 * declare const sync: Sync;
 *
 * const traces = traceRuns(sync); // to the global OpenTelemetry provider
 * await sync.runAll();
 * await sync.close();
 * traces.stop();
 * ```
 */
export function traceRuns(sync: Sync, options: TracesOptions = {}): Recording {
  parseOptions('traceRuns', syncOption, sync);
  const tracer = parseOptions('traceRuns', schema, options).tracerProvider.getTracer(SCOPE);
  const running = new Map<string, { span: Span; requests: number }>();

  return recordingOf([
    sync.on('started', (event) => {
      const attributes = { ...attributesOf(event), 'sync.mode': event.mode, 'sync.resumed': event.resumed };
      // The schedules inherit the context of whoever called start(), which is no parent of a run months later.
      const span = tracer.startSpan(`sync ${event.strategy}`, { attributes, root: true });
      running.set(event.strategy, { span, requests: 0 });
    }),
    sync.on('request', (event) => {
      const run = running.get(event.strategy);
      if (!run || ++run.requests > MOST_REQUEST_SPANS) return;
      const end = Date.now();
      const details = {
        kind: SpanKind.CLIENT,
        attributes: attributesOf(event),
        startTime: new Date(end - event.durationMs),
      };
      tracer.startSpan('sync request', details, trace.setSpan(ROOT_CONTEXT, run.span)).end(new Date(end));
    }),
    sync.on('published', ({ strategy, version, count }) =>
      running.get(strategy)?.span.addEvent('published', { 'sync.version': version, 'sync.count': count }),
    ),
    sync.on('finished', ({ strategy, report }) => {
      const run = running.get(strategy);
      running.delete(strategy);
      if (run) finish(run.span, report);
    }),
    () => {
      for (const { span } of running.values()) span.end();
    },
  ]);
}
