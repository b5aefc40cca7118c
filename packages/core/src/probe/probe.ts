import { inspect } from 'node:util';
import { z } from 'zod';
import { abortable, abortScope } from '../base/abort.ts';
import { systemClock } from '../base/clock.ts';
import { messageOf, SyncError, toSyncError } from '../base/errors.ts';
import { clockOption, objectOption, parseOptions } from '../base/options.ts';
import { type ReadOptions, rangeOf, rangeShape } from '../source/read-all.ts';
import type { Source } from '../source/source.ts';
import { estimateLoad, sum } from './estimate.ts';
import { checkKeys, describeFields, unsentHint } from './fields.ts';
import { print } from './print.ts';
import type { PageTrial, ProbeResult } from './result.ts';
import { complete, list, type ProbeContext } from './sample.ts';
import { zodText } from './zod-text.ts';

/** Options of {@link probe}. */
export interface ProbeOptions extends ReadOptions {
  /** How many records to sample: 10 by default, 10,000 at most. */
  limit?: number;
  /** Page sizes to time, with one page each. */
  pageSizes?: readonly number[];
}

const schema = z.strictObject({
  ...rangeShape,
  limit: z.int().min(1).max(10_000).default(10),
  pageSizes: z.array(z.int().min(1)).max(20).default([]),
  clock: clockOption.default(systemClock),
});

/**
 * Samples a source and describes it. It needs no store and writes nothing.
 *
 * @example
 * ```ts
 * import { probe } from '@sync/core';
 * import type { KingdeeYxc } from '@sync/kingdee-yxc';
 *
 * declare const yxc: KingdeeYxc;
 *
 * console.log(await probe(yxc.materials(), { limit: 10 }));
 * ```
 */
export async function probe<T>(source: Source<T>, options: ProbeOptions = {}): Promise<ProbeResult<T>> {
  parseOptions('probe', objectOption(['read', 'key'], "a source, such as a strategy's `source`"), source);
  const { limit, pageSizes, clock, signal } = parseOptions('probe', schema, options);
  const range = rangeOf(source, options);
  const scope = abortScope(signal);
  const warnings = new Set<string>();
  const context: ProbeContext = { range, clock, signal: scope.signal, warn: (text) => warnings.add(text) };
  try {
    // At the source's own page size, so that the page is timed as a run would ask for it.
    const listing = await abortable(list(source, limit, context), scope.signal);
    const { records, requestsMs: detailsMs } = await complete(source, listing.records, scope.signal);
    const trials: PageTrial[] = [];
    for (const pageSize of pageSizes) trials.push(await tryPageSize(source, pageSize, context));
    const findings = {
      source: source.id,
      records,
      total: listing.total,
      fields: describeFields(source, records),
      key: checkKeys(source, records),
      latency: latencyOf([...listing.requestsMs, ...detailsMs]),
      estimate: estimateLoad(listing, detailsMs),
      schema: zodText(records),
      pageSizes: trials,
      hints: [
        ...warnings,
        ...(records.length ? unsentHint(source, records) : likelyCauses(source, Boolean(range))),
      ],
    };
    const printed = { value: () => print(findings, Boolean(range)) };
    return Object.defineProperties(findings, { toString: printed, [inspect.custom]: printed });
  } catch (error) {
    if (signal?.aborted)
      throw new SyncError('ABORTED', 'The probe was stopped by its signal.', { cause: error });
    throw toSyncError(error, 'SOURCE_FAILED', `"${source.id}" could not be read`);
  } finally {
    scope.end();
  }
}

async function tryPageSize<T>(
  source: Source<T>,
  pageSize: number,
  context: ProbeContext,
): Promise<PageTrial> {
  const startedAt = context.clock.now();
  try {
    const { page } = await abortable(list(source, 1, { ...context, pageSize }), context.signal);
    return { pageSize, ...page };
  } catch (error) {
    context.signal.throwIfAborted();
    // That a size is refused or times out is a finding.
    return { pageSize, records: 0, durationMs: context.clock.now() - startedAt, error: messageOf(error) };
  }
}

const latencyOf = (requestsMs: number[]) => ({
  requests: requestsMs.length,
  meanMs: Math.round(sum(requestsMs) / (requestsMs.length || 1)),
  slowestMs: Math.round(requestsMs.reduce((a, b) => Math.max(a, b), 0)),
});

const likelyCauses = ({ timeZone }: Source<unknown>, ranged: boolean): string[] => [
  'Wrong tenant: the credentials may belong to another account set or organisation, such as a test one.',
  'No permission: many APIs answer "success, no rows" to a user who may not see the data.',
  `A filter that matches nothing: try again without ${ranged ? '"since" and "until", then without ' : ''}the source's filters.`,
  `Wrong time zone: a time filter may be hours off. Check that the server keeps ${timeZone ?? 'the expected'} time.`,
];
