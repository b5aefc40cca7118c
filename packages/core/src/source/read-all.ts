import { z } from 'zod';
import { abortScope } from '../base/abort.ts';
import { type Clock, systemClock } from '../base/clock.ts';
import { SyncError } from '../base/errors.ts';
import { clockOption, parseOptions } from '../base/options.ts';
import { identifier } from './identify.ts';
import type { Page, ReadContext, Source } from './source.ts';

/** Options of {@link readAll}. */
export interface ReadOptions {
  /** Read only what changed from this time on. */
  since?: Date;
  /** Read only what changed up to this time. */
  until?: Date;
  signal?: AbortSignal;
  clock?: Clock;
}

export const rangeShape = {
  since: z.date().optional(),
  until: z.date().optional(),
  signal: z.instanceof(AbortSignal).optional(),
};

/** The range that `since` and `until` ask for, if they ask for one that the source can read. */
export function rangeOf(source: Source<unknown>, { since, until }: ReadOptions): ReadContext['range'] {
  if (!since && !until) return undefined;
  if (!source.incremental) {
    throw new SyncError(
      'INVALID_OPTION',
      `"${source.id}" is always read whole. Leave out "since" and "until".`,
    );
  }
  if (since && until && since > until) {
    throw new SyncError('INVALID_OPTION', '"since" is later than "until". Swap them.');
  }
  return { since, until };
}

/** Reads a source outside any run, with its records completed. */
export async function* readPages<T>(
  source: Source<T>,
  given: Partial<ReadContext> = {},
): AsyncGenerator<Page<T>> {
  const scope = abortScope(given.signal);
  const clock = given.clock ?? systemClock;
  const context = {
    startedAt: clock.now(),
    onRequest() {},
    warn() {},
    ...given,
    clock,
    signal: scope.signal,
  };
  try {
    for await (const page of source.read(context)) {
      scope.signal.throwIfAborted();
      const completed = await source.complete?.(page.records, context);
      yield completed ? { ...page, records: completed.filter((record) => record !== undefined) } : page;
    }
  } finally {
    scope.end();
  }
}

/** Reads a source into memory, with no store: each record once, as it was last read. */
export async function readAll<T>(source: Source<T>, options: ReadOptions = {}): Promise<T[]> {
  const schema = z.strictObject({ ...rangeShape, clock: clockOption.optional() });
  const { signal, clock } = parseOptions('readAll', schema, options);
  const identify = identifier(source);
  const records = new Map<string, T>();
  for await (const page of readPages(source, { range: rangeOf(source, options), signal, clock })) {
    if (page.moved) identify.moved();
    for (const [i, record] of page.records.entries()) {
      records.set(identify.next(record, page.ids?.[i]).origin, record);
    }
  }
  return [...records.values()];
}
