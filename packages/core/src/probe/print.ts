import { inspect } from 'node:util';
import { MINUTE_MS } from '../base/clock.ts';
import { isEmpty, valueIn } from './fields.ts';
import type { ProbeResult } from './result.ts';
import { printable, table } from './table.ts';

type Findings = Omit<ProbeResult<unknown>, 'toString'>;

const count = (value: number): string => value.toLocaleString('en');

function duration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  return ms < 2 * MINUTE_MS ? `${(ms / 1000).toFixed(1)} s` : `${count(Math.round(ms / MINUTE_MS))} min`;
}

function keyLine({ unique, duplicates, missing }: Findings['key']): string {
  if (unique) return 'unique in the sample';
  const repeated = duplicates.length ? [`repeated: ${JSON.stringify(duplicates.slice(0, 5))}`] : [];
  return ['NOT unique', ...repeated, ...(missing ? [`missing in ${missing}`] : [])].join('; ');
}

function overview({ source, records, total, key, latency, estimate }: Findings, ranged: boolean): string[] {
  const load = ranged ? 'This range' : 'First load';
  const lines = [
    `Source      ${source}`,
    `Sample      ${count(records.length)} of ${total === undefined ? 'an unknown number' : count(total)}`,
  ];
  if (latency.requests) {
    const { requests, meanMs, slowestMs } = latency;
    lines.push(`Requests    ${requests}, mean ${duration(meanMs)}, slowest ${duration(slowestMs)}`);
  }
  if (records.length === 0) return lines;
  lines.push(`Key         ${keyLine(key)}`);
  if (!estimate) return [...lines, `${load}  no estimate: the source gave no total`];
  return [
    ...lines,
    `${load}  about ${count(estimate.requests)} requests and ${duration(estimate.durationMs)}`,
    `            ${estimate.basis}`,
  ];
}

function fieldTable({ fields, records }: Findings): string[] {
  const rows = fields.map(({ name, type, emptyRate }) => {
    const example = records.map((record) => valueIn(record, name)).find((value) => !isEmpty(value));
    const shown =
      example === undefined ? '' : inspect(example, { depth: 1, breakLength: Infinity, compact: true });
    return [name, type, `${Math.round(emptyRate * 100)}%`, shown];
  });
  return rows.length ? table([['Field', 'Type', 'Empty', 'Example'], ...rows]) : [];
}

function trialTable({ pageSizes }: Findings): string[] {
  const rows = pageSizes.map(({ pageSize, records, durationMs, error }) => {
    const pace = records ? `${(durationMs / records).toFixed(1)} ms` : '';
    return [String(pageSize), error ? 'failed' : String(records), duration(durationMs), pace];
  });
  const errors = pageSizes.flatMap(({ pageSize, error }) => (error ? `At ${pageSize}: ${error}` : []));
  return rows.length ? [...table([['Page size', 'Records', 'Time', 'Per record'], ...rows]), ...errors] : [];
}

/** The report that a probe prints as. */
export const print = (findings: Findings, ranged: boolean): string =>
  [
    overview(findings, ranged),
    findings.hints.map((hint) => `- ${hint}`),
    fieldTable(findings),
    trialTable(findings),
    findings.records.length ? `schema: ${findings.schema}`.split('\n') : [],
  ]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(printable).join('\n'))
    .join('\n\n');
