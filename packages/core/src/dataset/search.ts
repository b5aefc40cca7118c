import { z } from 'zod';
import type { Change } from '../sink/sink.ts';
import { oneSlice } from '../store/slices.ts';
import { changeOf } from './change.ts';
import { sealed, unsealed } from './position.ts';
import { type Place, Snapshot } from './snapshot.ts';

/** Options of `dataset.search`. */
export interface SearchOptions {
  /** The most matches to give. Default 20. */
  limit?: number;
  /** The most records to read. Default 50,000. */
  within?: number;
  /** The `next` of a search that did not reach the end. */
  after?: string;
}

/** What a search found. */
export interface Found<T> {
  /** The latest change to each record that matches, which for a deleted one holds its last value. */
  matches: Change<T>[];
  /** How many records it read. */
  read: number;
  /** Where to go on, if it read `within` records before it had `limit` matches. */
  next: string | undefined;
}

export const searchOptions = z.strictObject({
  text: z.string(),
  limit: z.int().positive().default(20),
  within: z.int().positive().default(50_000),
  after: z.string().optional(),
});

/** Text without the differences that people do not mean: of case, and of full-width characters. */
const folded = (text: string) => text.normalize('NFKC').toLowerCase();

/** Whether a value holds some text at any depth. The names of fields do not count. */
export function matcherOf(text: string): (value: unknown) => boolean {
  const wanted = folded(text).trim();
  const holds = (value: unknown): boolean =>
    typeof value === 'object'
      ? Object.values(value ?? {}).some(holds)
      : value !== undefined && folded(String(value)).includes(wanted);
  return holds;
}

export async function search<T>(place: Place, options: z.output<typeof searchOptions>): Promise<Found<T>> {
  const { text, limit, within } = options;
  const { version, uid } = await Snapshot.open(place);
  const holds = matcherOf(text);
  // A quick test on the JSON text, so that most records need no parsing. It looks only for parts of the search text
  // that JSON does not escape.
  const pieces = folded(text)
    .trim()
    .split(/["\\\p{Cc}]/u);
  const mayMatch = (json: string) => pieces.every((piece) => json.includes(piece));

  const matches: Change<T>[] = [];
  let { after } = unsealed(options.after, ['records']);
  let read = 0;
  do {
    const { entries, next } = await oneSlice((slice) => place.stored.changes('records', version, 0, slice), {
      after,
      limit: Math.min(1000, within - read),
    });
    [after, read] = [next, read + entries.length];
    for (const entry of entries) {
      const found = holds(entry.key) || (mayMatch(folded(entry.data)) && holds(JSON.parse(entry.data)));
      if (found && matches.push(changeOf<T>(uid, entry)) === limit) return { matches, read, next: undefined };
    }
    await place.clock.sleep(0);
  } while (after !== undefined && read < within);
  return { matches, read, next: after === undefined ? undefined : sealed('records', after) };
}
