import type { LoadEstimate } from './result.ts';
import type { Listing } from './sample.ts';

export const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);

/** Scales the sample's page and detail calls up to the source's total. */
export function estimateLoad(listing: Listing<unknown>, detailsMs: number[]): LoadEstimate | undefined {
  const { total, page, records, requestsMs } = listing;
  if (total === undefined || records.length === 0) return undefined;
  const pages = Math.ceil(total / page.records);
  const scale = total / records.length;
  const details = Math.round(detailsMs.length * scale);
  const parts = [`${pages} ${pages === 1 ? 'page' : 'pages'} of ${page.records}`];
  if (details)
    parts.push(`${details} detail calls, at the sample's ${detailsMs.length} for ${records.length}`);
  return {
    requests: (requestsMs.length ? pages : 0) + details,
    durationMs: Math.round(pages * page.durationMs + sum(detailsMs) * scale),
    basis:
      `${parts.join(' and ')}, one at a time. ` +
      'Requests in parallel take less; overlapping pages and waits for the quota take more.',
  };
}
