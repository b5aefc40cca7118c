export { type MetricsOptions, recordMetrics } from './metrics.ts';
export type { Recording } from './recording.ts';
export { type TracesOptions, traceRuns } from './traces.ts';
