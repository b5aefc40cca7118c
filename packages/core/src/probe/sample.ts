import { abortable } from '../base/abort.ts';
import type { Clock } from '../base/clock.ts';
import { identifier } from '../source/identify.ts';
import { readPages } from '../source/read-all.ts';
import type { ReadContext, Source } from '../source/source.ts';

/** What every read of one probe shares. */
export interface ProbeContext extends Pick<ReadContext, 'range' | 'pageSize' | 'signal' | 'warn'> {
  clock: Clock;
}

/** The first records of a source as it lists them, and what they cost. */
export interface Listing<T> {
  records: T[];
  total: number | undefined;
  /** The fullest page. */
  page: { records: number; durationMs: number };
  requestsMs: number[];
}

/** Reads pages until `limit` records are in hand, without their detail calls. */
export async function list<T>(source: Source<T>, limit: number, context: ProbeContext): Promise<Listing<T>> {
  const requestsMs: number[] = [];
  const onRequest = ({ durationMs }: { durationMs: number }) => void requestsMs.push(durationMs);
  const listed: Source<T> = { id: source.id, key: source.key, read: (given) => source.read(given) };
  const identify = identifier(source);
  const records = new Map<string, T>();
  const listing: Listing<T> = {
    records: [],
    total: undefined,
    page: { records: 0, durationMs: 0 },
    requestsMs,
  };
  let askedAt = context.clock.now();

  for await (const page of readPages(listed, { ...context, onRequest })) {
    listing.total = page.total ?? listing.total;
    if (page.records.length > listing.page.records) {
      // The last request is the page's own; a sign-in may have come before it.
      const durationMs = requestsMs.at(-1) ?? context.clock.now() - askedAt;
      listing.page = { records: page.records.length, durationMs };
    }
    if (page.moved) identify.moved();
    for (const record of page.records) {
      records.set(identify.next(record).origin, record);
      if (records.size === limit)
        return { ...listing, records: [...records.values()], requestsMs: [...requestsMs] };
    }
    askedAt = context.clock.now();
  }
  return { ...listing, records: [...records.values()], total: listing.total ?? records.size };
}

/** Makes the detail calls of the sampled records, if the source has any. */
export async function complete<T>(source: Source<T>, listed: T[], signal: AbortSignal) {
  const requestsMs: number[] = [];
  if (!source.complete || listed.length === 0) return { records: listed, requestsMs };
  const work = source.complete(listed, {
    signal,
    onRequest: ({ durationMs }) => requestsMs.push(durationMs),
  });
  return { records: (await abortable(work, signal)).filter((record) => record !== undefined), requestsMs };
}
