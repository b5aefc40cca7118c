export { type ProbeOptions, probe } from './probe.ts';
export type { LoadEstimate, PageTrial, ProbedField, ProbeResult } from './result.ts';
